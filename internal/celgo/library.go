package celgo

import (
	"maps"

	"github.com/google/cel-go/common/types"
)

// library translates the overloads of the server's CEL libraries, by id. Those of
// the authorizer are missing: no rule can get hold of a value to call them on.
var library = mergeOverloads(
	stringOverloads, regexOverloads, timeOverloads(), listOverloads, aggregateOverloads(),
	urlOverloads, networkOverloads, quantityOverloads, semverOverloads, formatOverloads, namedFormatOverloads,
)

// libraryTypes has the Go type of each type that a library defines.
var libraryTypes = map[string]string{
	"net.IP":                 "@netip.Addr",
	"net.CIDR":               "@netip.Prefix",
	"kubernetes.URL":         "@cellib.URL",
	"kubernetes.Quantity":    "*@cellib.Quantity",
	"kubernetes.Semver":      "@cellib.Semver",
	"kubernetes.NamedFormat": "*@cellib.NamedFormat",
}

var listOfStrings = types.NewListType(types.StringType)

func mergeOverloads(tables ...map[string]overload) map[string]overload {
	merged := map[string]overload{}
	for _, table := range tables {
		maps.Copy(merged, table)
	}
	return merged
}

// onBoxed is an emitter that gives all arguments, boxed, to a template that can fail.
func onBoxed(result *types.Type, template string) func(call) value {
	return func(c call) value {
		args := make([]any, c.arity())
		for i := range args {
			args[i] = c.boxed(i)
		}
		return c.try(result, template, args...)
	}
}

func constantString(c call, i int) (string, bool) {
	constant, _ := c.constant(i)
	text, ok := constant.(string)
	return text, ok
}

// typedScalar is c.scalar for a place where Go would give a constant the wrong type.
func typedScalar(c call, i int) (code string, typ *types.Type, ok bool) {
	code, typ, ok = c.scalar(i)
	switch constant, _ := c.constant(i); constant := constant.(type) {
	case int64:
		if constant != int64(int32(constant)) {
			code = "int64(" + code + ")"
		}
	case uint64:
		code = "uint64(" + code + ")"
	case float64:
		code = "float64(" + code + ")"
	}
	return code, typ, ok
}
