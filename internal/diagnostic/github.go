package diagnostic

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
)

var (
	messageEscaper  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Annotation formats d as a workflow command of GitHub Actions.
func (d Diagnostic) Annotation() string {
	place := ""
	if d.Pos.Filename != "" {
		place = " file=" + propertyEscaper.Replace(d.Pos.Filename)
		if d.Pos.Line > 0 {
			place += fmt.Sprintf(",line=%d", d.Pos.Line)
		}
		if d.Pos.Column > 0 {
			place += fmt.Sprintf(",col=%d", d.Pos.Column)
		}
	}
	return fmt.Sprintf("::%s%s::%s", d.Severity, place, messageEscaper.Replace(d.text()))
}

var workflowCommand = regexp.MustCompile(`::|##\[`)

// Inert returns lines of text in a form in which GitHub Actions finds no
// workflow command.
func Inert(lines string) string {
	if !workflowCommand.MatchString(lines) {
		return lines
	}
	resume := rand.Text()
	return "::stop-commands::" + resume + "\n" + lines + "::" + resume + "::\n"
}
