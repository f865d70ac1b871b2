package access

import (
	"encoding/base64"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// Literal returns a Go expression of the node's base type for a decoded default.
// The node must not be Encoded, which means that such a value exists. Scalars
// are untyped constants, and fields that have their own default are left out.
func (r *Reader) Literal(n *model.Node, value any) string {
	switch value := value.(type) {
	case string:
		return r.textLiteral(n, value)
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = r.elementLiteral(n.Elem, item)
		}
		return r.composite(n.Base(), items)
	case map[string]any:
		if n.Form == model.Struct {
			return r.structLiteral(n.Base(), n.Properties, 0, value)
		}
		var entries []string
		for _, key := range slices.Sorted(maps.Keys(value)) {
			entries = append(entries, gofile.Quote(key)+": "+r.elementLiteral(n.Elem, value[key]))
		}
		return r.composite(n.Base(), entries)
	}
	if n.Form == model.IntOrString {
		return r.file.Sprintf("@intstr.FromInt32(%v)", value)
	}
	return fmt.Sprint(value)
}

// Assignable is like Literal, but for the node's type with its pointer.
func (r *Reader) Assignable(n *model.Node, value any) string {
	literal := r.Literal(n, value)
	switch {
	case !n.IsPointer():
		return literal
	case n.Form == model.Struct || n.Form == model.List || n.Form == model.Map:
		return "&" + literal
	}
	return r.file.Sprintf("@check.PointerTo[%s](%s)", r.file.Type(n.Base()), literal)
}

// elementLiteral leaves out the type, as gofmt -s would.
func (r *Reader) elementLiteral(n *model.Node, value any) string {
	if n.Form == model.Struct || n.Form == model.List || n.Form == model.Map {
		return strings.TrimPrefix(r.Literal(n, value), r.file.Type(n.Base()))
	}
	return r.Assignable(n, value)
}

// structLiteral sets properties that all lie behind the same depth inlined fields.
func (r *Reader) structLiteral(t types.Type, properties []*model.Node, depth int, value map[string]any) string {
	properties = slices.DeleteFunc(slices.Clone(properties), func(p *model.Node) bool {
		entry, present := value[p.Name]
		return !present || p.LeftToDefault(entry)
	})
	var fields []string
	for len(properties) > 0 {
		first := properties[0]
		if len(first.Field.Embedded) == depth {
			fields = append(fields, first.Field.Var.Name()+": "+r.Assignable(first, value[first.Name]))
			properties = properties[1:]
			continue
		}
		embedded, count := first.Field.Embedded[depth], 1
		for count < len(properties) && slices.Contains(properties[count].Field.Embedded, embedded) {
			count++
		}
		fields = append(fields, embedded.Name()+": "+r.structLiteral(embedded.Type(), properties[:count], depth+1, value))
		properties = properties[count:]
	}
	return r.composite(t, fields)
}

func (r *Reader) composite(t types.Type, elements []string) string {
	if len(elements) < 2 {
		return r.file.Type(t) + "{" + strings.Join(elements, "") + "}"
	}
	return r.file.Type(t) + "{\n" + strings.Join(elements, ",\n") + ",\n}"
}

// textLiteral parses text that the model has already seen to be well formed.
func (r *Reader) textLiteral(n *model.Node, text string) string {
	switch n.Form {
	case model.Time, model.MicroTime:
		t, _ := time.Parse(time.RFC3339, text)
		return r.file.Sprintf("%s{Time: @time.Date(%d, %d, %d, %d, %d, %d, %d, @time.UTC)}",
			r.file.Type(n.Base()), t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond())
	case model.Duration:
		duration, _ := time.ParseDuration(text)
		if duration%time.Second != 0 {
			return r.file.Sprintf("%s{Duration: %d}", r.file.Type(n.Base()), duration)
		}
		return r.file.Sprintf("%s{Duration: %d * @time.Second}", r.file.Type(n.Base()), duration/time.Second)
	case model.Quantity:
		return r.file.Sprintf("@resource.MustParse(%q)", text)
	case model.Bytes:
		data, _ := base64.StdEncoding.DecodeString(text)
		return r.file.Type(n.Base()) + "(" + strconv.Quote(string(data)) + ")"
	case model.IntOrString:
		return r.file.Sprintf("@intstr.FromString(%s)", gofile.Quote(text))
	}
	return gofile.Quote(text)
}
