package celgo

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/crdwright/crdwright/internal/gofile"
)

// literal is the value of a constant.
func (fn *function) literal(constant ref.Val) value {
	var v value
	switch c := constant.(type) {
	case types.Bool:
		v = boolRep.of(truth(bool(c)))
	case types.Int:
		v = intConstant(int64(c))
	case types.Uint:
		v = value{rep: uintRep, code: strconv.FormatUint(uint64(c), 10), loose: true}
	case types.Double:
		v = fn.doubleLiteral(float64(c))
	case types.String:
		v = stringRep.of(gofile.Quote(string(c)))
	case types.Bytes:
		v = bytesRep.of("[]byte(" + strconv.Quote(string(c)) + ")")
	case types.Duration:
		v = fn.durationLiteral(c.Duration)
	case types.Timestamp:
		v = fn.timestampLiteral(c.Time)
	case types.Null:
		v = looseBox("nil")
	case *types.Type:
		v = value{rep: typeRep, code: strconv.Quote(c.TypeName()), loose: true}
	case *types.Err:
		return fn.failWith(c.Error())
	default:
		return fn.refuse("a value of type %s has no translation to Go", constant.Type().TypeName())
	}
	v.constant = constant
	return v
}

func intConstant(i int64) value {
	return value{rep: intRep, code: strconv.FormatInt(i, 10), loose: true, constant: types.Int(i)}.within(span{i, i})
}

func (fn *function) doubleLiteral(d float64) value {
	v := value{rep: doubleRep, code: strconv.FormatFloat(d, 'g', -1, 64), finite: !math.IsNaN(d)}
	switch {
	case math.IsNaN(d):
		v.code = fn.sprintf("@math.NaN()")
	case math.IsInf(d, 0):
		v.code = fn.sprintf("@math.Inf(%d)", int(math.Copysign(1, d)))
	case d == 0 && math.Signbit(d):
		v.code = fn.sprintf("@math.Copysign(0, -1)")
	case !strings.ContainsAny(v.code, ".e"):
		v.code += ".0"
	}
	return v
}

func (fn *function) durationLiteral(d time.Duration) value {
	if d == 0 {
		return value{rep: durationRep, code: "0", loose: true}
	}
	units := []time.Duration{time.Hour, time.Minute, time.Second, time.Millisecond, time.Nanosecond}
	i := slices.IndexFunc(units, func(unit time.Duration) bool { return d%unit == 0 })
	name := []string{"Hour", "Minute", "Second", "Millisecond", "Nanosecond"}[i]
	return durationRep.of(fn.sprintf("%d * @time."+name, int64(d/units[i])))
}

func (fn *function) timestampLiteral(t time.Time) value {
	zone := fn.sprintf("@time.UTC")
	if _, offset := t.Zone(); offset != 0 {
		zone = fn.sprintf(`@time.FixedZone("", %d)`, offset)
	}
	return timestampRep.of(fn.global("timestamp", fn.sprintf("@time.Date(%d, %d, %d, %d, %d, %d, %d, %s)",
		t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), zone)))
}

// global declares a package-level variable, once for each initial value.
func (fn *function) global(hint, initial string) string {
	return fn.file.Declare(gofile.Name(hint, "of", fn.label), "var "+gofile.Self+" = "+initial)
}

// fold evaluates a function of the language on constants, with the server's own
// code. Go would compute them exactly, and refuse to compile an overflow.
func (fn *function) fold(name string, args []value) (result value, folded bool) {
	constants := make([]ref.Val, len(args))
	for i, arg := range args {
		if constants[i] = arg.constant; arg.constant == nil {
			return value{}, false
		}
	}
	bindings, _ := declarations()[name].Bindings() // The environment has validated them.
	i := slices.IndexFunc(bindings, func(b *functions.Overload) bool { return b.Operator == name })
	if i < 0 {
		return value{}, false
	}
	switch binding := bindings[i]; {
	case binding.OperandTrait != 0 && !constants[0].Type().HasTrait(binding.OperandTrait):
		return value{}, false
	case binding.Function != nil:
		return fn.literal(binding.Function(constants...)), true
	case len(constants) == 1:
		return fn.literal(binding.Unary(constants[0])), true
	default:
		return fn.literal(binding.Binary(constants[0], constants[1])), true
	}
}

func commas(codes []string) string { return strings.Join(codes, ", ") }
