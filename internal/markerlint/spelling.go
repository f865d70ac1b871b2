package markerlint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crdwright/crdwright/internal/support/suggest"
)

var (
	// checkedNamespaces are read by no other tool, so an unknown name in one is a mistake.
	checkedNamespaces = []string{"kubebuilder", "expand", "config"}
	// kubebuilderOwn are the comments that the kubebuilder command and its book read.
	kubebuilderOwn = []string{"kubebuilder:scaffold:", "kubebuilder:docs-gen:"}

	markerName = regexp.MustCompile(`^[\w:-]*`)
	nameWord   = regexp.MustCompile(`[A-Za-z\d]+`)

	// synonyms are the last words of markers that people expect, and what does their job.
	synonyms = map[string][]string{
		"immutable": {"k8s:immutable"},
		"regex":     {validationPrefix + "Pattern"},
		"regexp":    {validationPrefix + "Pattern"},
		"max":       {validationPrefix + "Maximum", validationPrefix + "MaxLength", validationPrefix + "MaxItems"},
		"min":       {validationPrefix + "Minimum", validationPrefix + "MinLength", validationPrefix + "MinItems"},
	}
)

func isChecked(name string) bool {
	namespace, _, ok := strings.Cut(name, ":")
	return ok && slices.Contains(checkedNamespaces, namespace) &&
		!slices.ContainsFunc(kubebuilderOwn, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// misspelling describes an unknown marker, or returns "" if it is another tool's.
func (l *Linter) misspelling(marker string) string {
	text := strings.TrimSpace(marker[len("+"):])
	name := strings.TrimRight(markerName.FindString(text), ":")
	if !isChecked(name) {
		return l.misspeltNamespace(text)
	}
	if slices.Contains(l.names, name) {
		return l.malformed(name, text)
	}
	// What follows the last colon may be the first argument, or a value.
	stem := name[:strings.LastIndex(name, ":")]
	meant := l.nearest(name)
	if slices.Contains(l.names, stem) && (len(meant) == 0 || slices.Contains(meant, stem)) {
		return l.malformed(stem, text)
	}
	if len(meant) == 0 && !l.isPrefix(stem) {
		meant = l.nearest(stem)
	}
	if len(meant) == 0 {
		return fmt.Sprintf("unknown marker +%s is ignored: `gen crd -w` lists the markers", name)
	}
	return fmt.Sprintf("unknown marker +%s is ignored: did you mean +%s?", name, strings.Join(meant, " or +"))
}

// isPrefix reports whether known names continue stem, as they do kubebuilder:validation.
func (l *Linter) isPrefix(stem string) bool {
	return slices.ContainsFunc(l.names, func(known string) bool { return strings.HasPrefix(known, stem+":") })
}

// misspeltNamespace describes a marker that is ours but for its first word or
// its separators. Anything less alike may be another tool's.
func (l *Linter) misspeltNamespace(text string) string {
	head, value := text, ""
	if i := strings.IndexByte(text, '='); i >= 0 {
		head, value = text[:i], text[i:]
	}
	words := nameWord.FindAllString(head, -1)
	if len(words) < 2 {
		return ""
	}
	if !slices.Contains(checkedNamespaces, words[0]) {
		words[0], _ = suggest.Closest(words[0], checkedNamespaces)
	}
	name := strings.Join(words, ":")
	if !isChecked(name) {
		return ""
	}
	meant, ok := l.wellFormed("+" + name + value)
	// No other tool's name is a slip away from this one, so the rest may be misspelt too.
	if near := l.nearest(name); !ok && words[0] == "kubebuilder" && len(near) == 1 {
		meant, ok = l.wellFormed("+" + near[0] + value)
	}
	if !ok {
		return ""
	}
	return fmt.Sprintf("unknown marker +%s is ignored: did you mean +%s?", strings.TrimSuffix(head, ":"), meant)
}

// malformed describes text, which starts with the known name.
func (l *Linter) malformed(name, text string) string {
	form := "+" + name + ":ARGUMENT=VALUE"
	definition := l.definitions("+" + name)[0]
	mended := "+" + name + "=" + strings.TrimLeft(strings.TrimPrefix(text, name), " \t:=")
	switch _, parses := l.wellFormed(mended); {
	case definition.Empty():
		form = "+" + name + ", with nothing after it"
	case definition.AnonymousField() && parses && !strings.HasSuffix(mended, "="):
		form = mended
	case definition.AnonymousField():
		form = "+" + name + "=VALUE"
	}
	return "malformed marker is ignored: write " + form
}

// nearest returns the known names that name may stand for.
func (l *Linter) nearest(name string) []string {
	// Only the part that differs counts, or a long common prefix would make all names alike.
	for cut := strings.LastIndex(name, ":"); cut >= 0; cut = strings.LastIndex(name[:cut], ":") {
		prefix := name[:cut+1]
		var endings []string
		for _, known := range l.names {
			if ending, ok := strings.CutPrefix(known, prefix); ok {
				endings = append(endings, ending)
			}
		}
		if ending, ok := suggest.Closest(name[cut+1:], endings); ok {
			return []string{prefix + ending}
		}
		if len(endings) > 0 {
			break
		}
	}

	// The last word may be right, and under the wrong prefix or cut short.
	word := strings.ToLower(name[strings.LastIndex(name, ":")+1:])
	if meant, ok := synonyms[word]; ok {
		return meant
	}
	var same, longer []string
	for _, known := range l.names {
		last := strings.ToLower(known[strings.LastIndex(known, ":")+1:])
		switch {
		case strings.HasPrefix(known, "k8s:"), strings.Contains(known, ":items:") != strings.Contains(name, ":items:"):
		case last == word:
			same = append(same, known)
		case len(word) >= minPartialWord && (strings.HasSuffix(last, word) || strings.HasPrefix(last, word)):
			longer = append(longer, known)
		}
	}
	if i := slices.IndexFunc(same, isChecked); i >= 0 {
		return same[i : i+1]
	}
	if len(same) > 0 {
		return same
	}
	return longer
}

// minPartialWord keeps a word such as "max" from matching half of the markers.
const minPartialWord = 5
