package cellib

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crdwright/crdwright/internal/support/cel"
)

// errUndescribedKey is the panic that the server recovers from when it formats an
// object with a key that no schema describes.
var errUndescribedKey = errors.New("internal error: runtime error: invalid memory address or nil pointer dereference")

// Clause is one directive in the template of format(), such as %.2f.
type Clause struct {
	Verb      byte
	Precision int
}

// CutLiteral returns the text before the template's first clause, with %% read as %,
// and the template from that clause on.
func CutLiteral(template string) (literal, rest string) {
	var text []byte
	for template != "" && (template[0] != '%' || strings.HasPrefix(template, "%%")) {
		template = strings.TrimPrefix(template, "%")
		text, template = append(text, template[0]), template[1:]
	}
	return string(text), template
}

// CutClause reads the clause that template starts with.
func CutClause(template string) (clause Clause, rest string, err error) {
	const unparsed = "could not parse formatting clause: "
	clause, rest = Clause{Precision: 6}, template[1:]
	if rest == "" {
		return clause, "", errors.New("unexpected end of string")
	}
	if digits, hasPrecision := strings.CutPrefix(rest, "."); hasPrecision {
		if rest = strings.TrimLeft(digits, "0123456789"); rest == "" {
			return clause, "", errors.New(unparsed + "error while parsing precision: could not find end of precision specifier")
		}
		if clause.Precision, err = strconv.Atoi(strings.TrimSuffix(digits, rest)); err != nil {
			return clause, "", fmt.Errorf(unparsed+"error while parsing precision: error while converting precision to integer: %w", err)
		}
	}
	if clause.Verb = rest[0]; strings.IndexByte("sdfebxXo", clause.Verb) < 0 {
		return clause, "", fmt.Errorf(unparsed+`unrecognized formatting clause "%c"`, clause.Verb)
	}
	return clause, rest[1:], nil
}

// Interpolate is format().
func Interpolate(template string, args *cel.List) (string, error) {
	var text strings.Builder
	for i := 0; ; i++ {
		literal, rest := CutLiteral(template)
		text.WriteString(literal)
		if rest == "" {
			return text.String(), nil
		}
		if i == args.Len() {
			return "", fmt.Errorf("index %d out of range", i)
		}
		clause, rest, err := CutClause(rest)
		if err != nil {
			return "", err
		}
		formatted, err := clause.format(args.At(i))
		if errors.Is(err, errUndescribedKey) {
			return "", err
		}
		if err != nil {
			return "", fmt.Errorf("error during formatting: %w", err)
		}
		text.WriteString(formatted)
		template = rest
	}
}

func (c Clause) format(v cel.Value) (string, error) {
	if c.Verb == 's' {
		return plainText(v)
	}
	if v == "NaN" || v == "Infinity" || v == "-Infinity" {
		if c.Verb == 'f' || c.Verb == 'e' {
			v, _ = strconv.ParseFloat(v.(string), 64)
		}
	}
	switch v := v.(type) {
	case int64, uint64:
		if c.Verb != 'f' && c.Verb != 'e' {
			return fmt.Sprintf("%"+string(c.Verb), v), nil
		}
	case string, []byte:
		if c.Verb == 'x' || c.Verb == 'X' {
			return fmt.Sprintf("%"+string(c.Verb), v), nil
		}
	case bool:
		if c.Verb == 'b' {
			return strconv.Itoa(cel.Rank(v)), nil
		}
	case float64:
		switch c.Verb {
		case 'f':
			return FormatFixed(v, c.Precision), nil
		case 'e':
			return FormatScientific(v, c.Precision), nil
		}
	}
	return "", clauseError(c.Verb, v)
}

func clauseError(verb byte, v cel.Value) error {
	var demand string
	switch verb {
	case 's':
		demand = "string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, types, durations, and timestamps"
	case 'd':
		demand = "decimal clause can only be used on integers"
	case 'o':
		demand = "octal clause can only be used on integers"
	case 'f':
		demand = "fixed-point clause can only be used on doubles"
	case 'e':
		demand = "scientific clause can only be used on doubles"
	case 'b':
		demand = "only integers and bools can be formatted as binary"
	default:
		demand = "only integers, byte buffers, and strings can be formatted as hex"
	}
	return errors.New(demand + ", was given " + cel.TypeName(v))
}

// plainText is the %s clause.
func plainText(v cel.Value) (string, error) {
	switch v := v.(type) {
	case nil:
		return "null", nil
	case string, cel.Type, bool, int64, uint64:
		return fmt.Sprint(v), nil
	case float64:
		return fmt.Sprintf("%g", v), nil
	case time.Time:
		return v.Format(time.RFC3339Nano), nil
	case time.Duration:
		return cel.DurationToString(v), nil
	case []byte:
		text, err := cel.BytesToString(v)
		if err != nil {
			return "", fmt.Errorf("could not convert argument %q to string", err.Error())
		}
		return text, nil
	case *cel.List:
		return listText(v)
	case *cel.Map:
		return mapText(v)
	}
	return "", clauseError('s', v)
}

// literalText shows a member of a list or map much as CEL source would.
func literalText(v cel.Value) (string, error) {
	text, err := plainText(v)
	switch v := v.(type) {
	case string:
		return strconv.Quote(text), nil
	case []byte:
		return "b" + strconv.Quote(text), err
	case time.Time:
		return `timestamp("` + text + `")`, nil
	case time.Duration:
		return `duration("` + text + `")`, nil
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return strconv.Quote(text), nil
		}
		return strconv.FormatFloat(v, 'f', 6, 64), nil
	case *cel.List, *cel.Map:
		return text, err
	}
	if err != nil {
		return "", errors.New("no formatting function for " + cel.TypeName(v))
	}
	return text, nil
}

func listText(list *cel.List) (_ string, err error) {
	members := make([]string, list.Len())
	for i := 0; i < len(members) && err == nil; i++ {
		members[i], err = literalText(list.At(i))
	}
	return "[" + strings.Join(members, ", ") + "]", err
}

func mapText(entries *cel.Map) (string, error) {
	var pairs [][2]string
	_, stored := entries.JSON()
	for _, key := range entries.Keys() {
		if key == nil && stored {
			return "", errUndescribedKey
		}
		if !cel.Is[string](key) && !cel.Is[bool](key) && !cel.Is[int64](key) && !cel.Is[uint64](key) {
			return "", errors.New("no formatting function for map key of type " + cel.TypeName(key))
		}
		item, found := entries.Find(key)
		if !found {
			return "", fmt.Errorf("could not find key: %q", key)
		}
		itemText, err := literalText(item)
		if err != nil {
			return "", err
		}
		keyText, _ := literalText(key)
		pairs = append(pairs, [2]string{keyText, itemText})
	}
	slices.SortStableFunc(pairs, func(a, b [2]string) int { return strings.Compare(a[0], b[0]) })
	members := make([]string, len(pairs))
	for i, pair := range pairs {
		members[i] = pair[0] + ":" + pair[1]
	}
	return "{" + strings.Join(members, ", ") + "}", nil
}
