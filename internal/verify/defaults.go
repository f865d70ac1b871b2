package verify

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/model"
	"github.com/crdwright/crdwright/internal/support/suggest"
)

func (d *diagnosis) explainDefault(r refusal) {
	// The server runs rules on a default before it reports that they do not compile.
	if strings.Contains(r.Detail, "rule compile") && d.explainRulesBelow(r.node) {
		return
	}
	d.mend(r.node, func(s *schema) { s.Default = nil })
	if strings.Contains(r.Detail, `" must validate `) {
		return // This sums up the refusals of a junctor's branches.
	}
	for node := range r.node.All() {
		if d.replaced[node] {
			return // The default cannot be judged until that schema is right.
		}
	}

	f := finding{pos: defaultPos(r.node), cause: "the default is not valid: ", remedy: "change the default, or the constraint"}
	if r.rest != "" && r.rest != "<nil>" {
		f.cause += r.rest + ": "
	}
	f.cause += strings.Replace(serverText(r.Error), ": "+strings.TrimPrefix(r.rest, "<nil>")+" in body ", ": ", 1)
	if r.Type == field.ErrorTypeTypeInvalid || r.Type == field.ErrorTypeNotSupported {
		f.fault = "default at " + r.rest // A value of the wrong type is in no enum either.
	}
	switch value := fmt.Sprint(r.BadValue); {
	case r.Type == field.ErrorTypeForbidden && strings.HasPrefix(r.Detail, "must not be set"):
		f.cause, f.remedy = "a default "+r.Detail, "remove this marker"
	case r.Type == field.ErrorTypeTypeInvalid && strings.Contains(r.Detail, "must be of type string"):
		f.remedy = `quote it, as in +kubebuilder:default="text"`
	case r.Type == field.ErrorTypeTypeInvalid && strings.Contains(r.Detail, "must be of type array"):
		f.remedy = "write a list as {a,b}"
	case r.Type == field.ErrorTypeTypeInvalid:
		f.remedy = cmp.Or(textDefaultRemedy(r.node), f.remedy)
	case r.Type == field.ErrorTypeRequired:
		f.remedy = "a default is checked before the defaults inside it are applied: give the field a value here, or make it optional"
	case r.Type == field.ErrorTypeNotSupported:
		if meant, ok := suggest.Closest(value, supportedValues(r.Detail)); ok {
			f.remedy = "did you mean " + meant + "?"
		}
	case strings.Contains(r.Detail, "unknown fields"):
		if remedy := unknownField(r.node, r.BadValue); remedy != "" {
			f.remedy = remedy
		}
	}
	d.add(f)
}

// textDefaultRemedy is for a default that is text, on a field that is not.
func textDefaultRemedy(node *model.Node) string {
	text, isText := node.Default().(string)
	if !isText {
		return ""
	}
	var unquoted any
	_ = utiljson.Unmarshal([]byte(text), &unquoted) // Other text leaves it nil.
	var fitting []string
	switch unquoted.(type) {
	case int64:
		fitting = []string{"integer", "number"}
	case float64:
		fitting = []string{"number"}
	case bool:
		fitting = []string{"boolean"}
	}
	switch {
	case slices.Contains(fitting, node.Schema.Type):
		return "drop the quotes"
	case node.Type != nil && types.Unalias(node.Base()).String() == "time.Duration":
		return `a time.Duration is a number of nanoseconds; use metav1.Duration for text such as "5s"`
	}
	return ""
}

// defaultPos finds, of several default markers, the one that prevailed.
func defaultPos(node *model.Node) token.Position {
	if marker, ok := findMarker(node, func(m model.Marker) bool {
		return named("default")(m) && reflect.DeepEqual(effect(m).Default, node.Schema.Default)
	}); ok {
		return marker.Pos
	}
	return markerPos(node, named("default"))
}

// explainRulesBelow reports whether a rule at or below node does not compile.
func (d *diagnosis) explainRulesBelow(node *model.Node) (found bool) {
	view := newView(d.kind, d.mended)
	for _, e := range expressionsBelow(node) {
		if f, failed := d.compileFinding(view, e, linkedVersion()); failed && !e.message {
			d.add(f...)
			d.silence(e)
			found = true
		}
	}
	return found
}

// supportedValues returns the strings that a refusal lists.
func supportedValues(detail string) []string {
	var values []string
	for _, quoted := range doubleQuoted.FindAllString(detail, -1) {
		if value, err := strconv.Unquote(quoted); err == nil {
			values = append(values, value)
		}
	}
	return values
}

// unknownField describes the first field of a decoded value that node lacks.
func unknownField(node *model.Node, value any) string {
	var problems []string
	switch typed := value.(type) {
	case []any:
		for _, item := range typed {
			if node.Elem != nil {
				problems = append(problems, unknownField(node.Elem, item))
			}
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(typed)) {
			switch {
			case node.Elem != nil:
				problems = append(problems, unknownField(node.Elem, typed[name]))
			case node.Property(name) != nil:
				problems = append(problems, unknownField(node.Property(name), typed[name]))
			case node.Schema.XPreserveUnknownFields == nil:
				problems = append(problems, name+" is unknown: "+fieldRemedy(node, name, asWritten))
			}
		}
	}
	return cmp.Or(problems...)
}
