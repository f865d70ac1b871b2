package manifest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crdwright/crdwright/internal/server"
	"github.com/crdwright/crdwright/internal/support/suggest"
	"github.com/crdwright/crdwright/internal/support/yamlread"
)

// Validator judges the objects in files.
type Validator struct {
	Catalog Catalog
	// Old turns the creation of any object that it holds into an update.
	Old                  Stored
	IgnoreMissingSchemas bool
}

// outcome is the result for one document.
type outcome struct {
	problems []Problem
	counts   Summary
}

// Validate checks all documents in parallel, and reports their problems in
// input order. An error means that no verdict could be reached.
func (v *Validator) Validate(in Input, report func(Problem) error) (Summary, error) {
	var total Summary
	files, err := mapDocuments(in, v.document, func(result outcome) error {
		total.add(result.counts)
		for _, p := range result.problems {
			if err := report(p); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && files == 0 {
		err = fmt.Errorf("no .yaml, .yml or .json file to check in %s", strings.Join(in.Paths, ", "))
	}
	total.Files = files
	return total, err
}

func (v *Validator) document(doc document) (outcome, error) {
	c := parse(doc)
	result := outcome{problems: c.problems}
	if len(c.problems) > 0 {
		result.counts.Invalid++
	}
	for _, o := range c.objects {
		checked, err := v.object(o, &result.counts)
		switch {
		case err != nil:
			return outcome{}, err
		case len(o.problems) > 0:
			result.counts.Invalid++
		case checked:
			result.counts.Valid++
		default:
			result.counts.Skipped++
		}
		for _, p := range o.problems {
			p.File, p.Kind, p.Name = doc.file, o.kind, o.name()
			result.problems = append(result.problems, p)
		}
	}
	result.problems = inReadingOrder(result.problems)
	return result, nil
}

// object adds to o's problems, and reports whether it had a schema to check o with.
func (v *Validator) object(o *object, counts *Summary) (checked bool, err error) {
	if !o.checkTypeMeta() || !o.checkSize() {
		return false, nil
	}
	kind := o.groupVersionKind()
	if d := v.Catalog.definitions[kind.GroupKind()]; d != nil {
		return true, v.customResource(o, d, counts)
	}
	if t := builtinTypes()[kind]; t != nil {
		if message := removal(t); message != "" {
			o.refuse("apiVersion", "%s", message)
		}
		o.problems = append(o.problems, faultProblems(o.node.CheckType(t, nil))...)
		counts.StructureOnly++
		return true, nil
	}
	if !v.IgnoreMissingSchemas {
		o.refuse("kind", "no schema for kind %q in %s; %s", o.kind, o.apiVersion, v.remedyForMissing(kind))
	}
	return false, nil
}

// refuse adds a problem with a field of o.
func (o *object) refuse(field, format string, args ...any) {
	o.problems = append(o.problems, problemAt(o.node.Locate(field).Pos, field, format, args...))
}

// checkTypeMeta reports whether o says what it is.
func (o *object) checkTypeMeta() bool {
	before := len(o.problems)
	for _, f := range [...]struct{ name, value string }{{"apiVersion", o.apiVersion}, {"kind", o.kind}} {
		if f.value != "" {
			continue
		}
		var written []string
		for _, m := range o.node.Members {
			written = append(written, m.Name)
		}
		if slip, ok := suggest.Closest(f.name, written); ok && o.node.Member(f.name) == nil {
			o.problems = append(o.problems, problemAt(o.node.Member(slip).Pos, slip, "%s", yamlread.UnknownFieldMessage(slip, []string{f.name})))
		} else {
			o.refuse(f.name, "Required value: every object needs this string; if the file is no manifest, leave it out with --exclude")
		}
	}
	if _, err := schema.ParseGroupVersion(o.apiVersion); err != nil {
		o.refuse("apiVersion", "Invalid value: %q: must be GROUP/VERSION, or v1", o.apiVersion)
	}
	return len(o.problems) == before
}

// checkSize reports whether the server would read o at all.
func (o *object) checkSize() bool {
	if encodedSizeBound(o.node) <= server.MaxRequestBytes {
		return true
	}
	data, _ := json.Marshal(o.value())
	if len(data) > server.MaxRequestBytes {
		o.refuse("", "the object is %d bytes as JSON, and the server takes at most %d", len(data), server.MaxRequestBytes)
	}
	return len(data) <= server.MaxRequestBytes
}

// encodedSizeBound is a cheap upper bound on the length of n as JSON.
func encodedSizeBound(n *yamlread.Node) int {
	const longestEscape, longestNumber = len(`\u003c`), 32
	text, _ := n.Scalar.(string)
	size := longestNumber + longestEscape*len(text)
	for _, item := range n.Items {
		size += encodedSizeBound(item)
	}
	for _, m := range n.Members {
		size += longestEscape*(len(m.Name)+1) + encodedSizeBound(m.Value)
	}
	return size
}

// remedyForMissing looks for a slip in the kind or the apiVersion.
func (v *Validator) remedyForMissing(kind schema.GroupVersionKind) string {
	var siblings, homes []string
	for known := range v.Catalog.definitions {
		if known.Group == kind.Group {
			siblings = append(siblings, known.Kind)
		} else if known.Kind == kind.Kind {
			homes = append(homes, "the group "+known.Group)
		}
	}
	for known, t := range builtinTypes() {
		if known.GroupVersion() == kind.GroupVersion() {
			siblings = append(siblings, known.Kind)
		} else if known.Kind == kind.Kind && removal(t) == "" {
			homes = append(homes, known.GroupVersion().String())
		}
	}
	remedy := "give its CRD with --crds or --types, or skip it with --ignore-missing-schemas"
	if meant, ok := suggest.Closest(kind.Kind, siblings); ok && len(homes) == 0 {
		return fmt.Sprintf("did you mean %q? If not, %s", meant, remedy)
	}
	if slices.Sort(homes); len(homes) > 0 {
		return fmt.Sprintf("did you mean the one in %s? If not, %s", strings.Join(homes, " or "), remedy)
	}
	return remedy
}
