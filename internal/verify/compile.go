package verify

import (
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common"
)

// selfTypeName is the server's name for an object type, which changes with each compilation.
var selfTypeName = regexp.MustCompile(`selfType\d+`)

// compileFinding explains why a server of the given version cannot compile e.
// There is no finding for a failure that follows from a fault reported elsewhere.
func (v verifier) compileFinding(view view, e expression, version KubeVersion) (findings []finding, failed bool) {
	result := view.compile(e, version)
	if result.err == nil {
		return nil, false
	}
	if result.env == nil {
		return []finding{untypedFinding(e)}, true
	}
	text := e.text()
	if written, ok := e.declared(); ok && written.text() != text {
		if own := view.compile(e.withText(written.text()), version); own.err != nil {
			text, result = written.text(), own
		}
	}

	f := finding{pos: e.pos()}
	checked, issues := result.env.Compile(text)
	faults := issues.Errors()
	if len(faults) == 0 {
		f.cause = result.err.Error()
		if strings.Contains(f.cause, "must evaluate to") {
			f.cause, f.remedy = wrongResult(e, checked.OutputType())
		}
		f.details = []string{"| " + strings.ReplaceAll(text, "\n", "\n| ")}
		return []finding{f}, true
	}

	if first, ok := firstVersion(view, e.withText(text), version); ok {
		// The fault to show is the one that lasts longest.
		if _, last := view.compile(e.withText(text), first-1).env.Compile(text); len(last.Errors()) > 0 {
			faults = last.Errors()
		}
		f.cause = v.needs(e.name(), first) + ": " + faultText(faults[0])
		f.details = caret(text, faults[0].Location)
		return []finding{f}, true
	}
	advisor := newAdvisor(result.env, e.withText(text))
	var seen []string
	for _, fault := range faults {
		if v.incomplete && advisor.isGap(fault) {
			return nil, true
		}
		problem := faultText(fault)
		if slices.Contains(seen, problem) {
			continue
		}
		seen = append(seen, problem)
		remedy := advisor.remedy(fault)
		if unescaped := advisor.unescapedName(); unescaped != "" && !e.isHandWritten() {
			remedy = "this marker does not escape names, so write its rule with XValidation: " + unescaped
		}
		if f.cause == "" {
			f.cause, f.remedy = e.name()+" does not compile: "+problem, remedy
		} else {
			f.details = append(f.details, strings.TrimSuffix(problem+"; "+remedy, "; "))
		}
		f.details = append(f.details, caret(text, fault.Location)...)
		if advisor.misleadsChecker(fault) {
			break
		}
	}
	return []finding{f}, true
}

func wrongResult(e expression, result *cel.Type) (cause, remedy string) {
	found := selfTypeName.ReplaceAllString(result.String(), "self")
	if e.message {
		return "messageExpression must evaluate to a string, not " + found, "format the value, as in 'got %s'.format([...])"
	}
	if result == cel.DynType {
		return "rule must evaluate to a bool, not dyn", "compare the value with true"
	}
	return "rule must evaluate to a bool, not " + found, "write the condition that a valid value meets"
}

// firstVersion returns the first server after version that compiles e. The
// linked libraries also know what the next server will take.
func firstVersion(view view, e expression, version KubeVersion) (KubeVersion, bool) {
	newest := linkedVersion() + 1
	if view.compile(e, newest).err != nil {
		return 0, false
	}
	for version++; version < newest && view.compile(e, version).err != nil; {
		version++
	}
	return version, true
}

func faultText(fault *cel.Error) string {
	text := strings.TrimSuffix(fault.Message, " (in container '')")
	if syntax, _, ok := strings.Cut(text, " expecting {"); ok {
		text = syntax
	}
	return selfTypeName.ReplaceAllString(text, "self")
}

// caret shows a line of text, and points at a place in it.
func caret(text string, at common.Location) []string {
	lines := strings.Split(strings.ReplaceAll(text, "\t", " "), "\n")
	line := lines[min(max(at.Line(), 1), len(lines))-1]
	return []string{"| " + line, "| " + strings.Repeat(".", max(at.Column(), 0)) + "^"}
}
