package cellib

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	celgo "github.com/google/cel-go/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/crdwright/crdwright/internal/support/cel"
)

// The variables of an expression.
type inputs struct {
	s, t string
	i, j int64
	f    float64
}

// A property says that a Go function gives what the interpreter gives for an
// expression, on strings made of pieces that matter to it.
type property struct {
	expression string
	pieces     []string
	function   func(in inputs) (any, error)
}

var (
	textPieces   = []string{"a", "b", "a", "Z", ",", "é", "日", "😀", "\ufffd", "\xff", "\xe6\x97", "\"", "\n", "\a", "\\"}
	urlPieces    = []string{"https://", "http://a", "://", "/", "/", "a", "B", ".", ":", "80", "~", "?", "k=v", "&", "#", "%41", "%", "@", " ", "[::1]", "*", "_", ":1:2", "HTTP://", "ftp://", "\t", ";"}
	amountPieces = []string{"1", "0", "5", "999", "9223372036854775807", ".", "-", "+", "m", "n", "Ki", "E", "Ei", "e3", "e-2", " "}
	ipPieces     = []string{"1.", "10.0.", "0.", "1.2.3.4", "4", "256", "::", ":", "ffff:", "A", "%z", "/8", "/", "/128"}
	semverPieces = []string{"1.", "1.", "0.", "1.0.0", "1.0.0-", "1.0.0-", "0", "2", "10", "v", "-", "+", ".", "a", "B", "é", "18446744073709551616"}
	zonePieces   = []string{"+", "-", "0", "8", "30", "99999999999", ":", ":", "UTC", "Asia/Tokyo", "/", "."}
	namePieces   = []string{"a", "a", "1", "-", ".", "/", "A", "_", "=", "aGk=", "2024-02-29", "T10:00:00Z", strings.Repeat("a", 61)}
	clausePieces = []string{"%", "%", "%%", ".", "0", "3", "17", "300", "f", "f", "e", "s", "d", "x", "é", "%f", "%e", "%.1f"}
)

func unfailing[T any](result T) (any, error) { return result, nil }

func properties() []property {
	instant := time.Date(2024, 2, 29, 23, 30, 15, 0, time.UTC)
	all := []property{
		{"s.charAt(i)", textPieces, func(in inputs) (any, error) { return CharAt(in.s, in.i) }},
		{"s.substring(i)", textPieces, func(in inputs) (any, error) { return SubstringFrom(in.s, in.i) }},
		{"s.substring(i, j)", textPieces, func(in inputs) (any, error) { return Substring(in.s, in.i, in.j) }},
		{"s.indexOf(t)", textPieces, func(in inputs) (any, error) { return unfailing(StringIndex(in.s, in.t)) }},
		{"s.indexOf(t, i)", textPieces, func(in inputs) (any, error) { return StringIndexFrom(in.s, in.t, in.i) }},
		{"s.lastIndexOf(t)", textPieces, func(in inputs) (any, error) { return unfailing(StringLastIndex(in.s, in.t)) }},
		{"s.lastIndexOf(t, i)", textPieces, func(in inputs) (any, error) { return StringLastIndexFrom(in.s, in.t, in.i) }},
		{"s.lowerAscii()", textPieces, func(in inputs) (any, error) { return unfailing(LowerASCII(in.s)) }},
		{"s.upperAscii()", textPieces, func(in inputs) (any, error) { return unfailing(UpperASCII(in.s)) }},
		{"s.split(t).join('|')", textPieces, func(in inputs) (any, error) { return unfailing(JoinStrings(Split(in.s, in.t), "|")) }},
		{"s.split(t, i)", textPieces, func(in inputs) (any, error) { return unfailing(SplitN(in.s, in.t, in.i)) }},
		{"strings.quote(s)", textPieces, func(in inputs) (any, error) { return unfailing(QuoteString(in.s)) }},
		{"s.format([f, f])", clausePieces, func(in inputs) (any, error) { return Interpolate(in.s, cel.NewList(in.f, in.f)) }},
		{"'%.0f %.3f %.300f %e %.20e'.format([f, f, f, f, f])", textPieces, func(in inputs) (any, error) {
			return Interpolate("%.0f %.3f %.300f %e %.20e", cel.NewList(in.f, in.f, in.f, in.f, in.f))
		}},

		{"timestamp('2024-02-29T23:30:15Z').getHours(s)", zonePieces, func(in inputs) (any, error) { return InZone(HourOfDay, instant, in.s) }},
		{"timestamp('2024-02-29T23:30:15Z').getDayOfYear(s)", zonePieces, func(in inputs) (any, error) { return InZone(DayOfYear, instant, in.s) }},

		{"isURL(s)", urlPieces, func(in inputs) (any, error) { return unfailing(IsURL(in.s)) }},
		{"[url(s)].map(u, [u.getScheme(), u.getHost(), u.getHostname(), u.getPort(), u.getEscapedPath(), string(u == url(s + '#'))].join(' '))[0]", urlPieces,
			func(in inputs) (any, error) {
				u, err := ParseURL(in.s)
				if err != nil {
					return nil, err
				}
				other, err := ParseURL(in.s + "#")
				equal, _ := u.EqualValue(other)
				return strings.Join([]string{u.Scheme, u.Host, u.Hostname(), u.Port(), u.EscapedPath, fmt.Sprint(equal)}, " "), err
			}},

		{"'%s'.format([url('/?' + s).getQuery()])", urlPieces, func(in inputs) (any, error) {
			u, err := ParseURL("/?" + in.s)
			if err != nil {
				return nil, err
			}
			return Interpolate("%s", cel.NewList(u.Query()))
		}},

		{"isIP(s)", ipPieces, func(in inputs) (any, error) { return unfailing(IsIPAddress(in.s)) }},
		{"ip.isCanonical(s)", ipPieces, func(in inputs) (any, error) { return IsCanonicalIP(in.s) }},
		{"isCIDR(s)", ipPieces, func(in inputs) (any, error) { return unfailing(IsCIDRBlock(in.s)) }},
		{"cidr(s)", ipPieces, func(in inputs) (any, error) { return ParseCIDR(in.s) }},

		{"[quantity(s).sub(i)].map(q, '%s %d %s'.format([q.isInteger(), q.compareTo(quantity('1k')), q.asApproximateFloat()]))[0]", amountPieces,
			func(in inputs) (any, error) {
				q, err := ParseQuantity(in.s)
				q = q.Sub(IntQuantity(in.i))
				return fmt.Sprintf("%t %d %g", q.IsInteger(), q.Compare(IntQuantity(1000)), q.Float()), err
			}},

		{"isSemver(s, i > 1)", semverPieces, func(in inputs) (any, error) { return unfailing(IsSemver(in.s, in.i > 1)) }},
		{"semver(s, i > 1).compareTo(semver('1.0.0-' + t))", semverPieces, func(in inputs) (any, error) {
			a, err := ParseSemver(in.s, in.i > 1)
			if err != nil {
				return nil, err
			}
			b, err := ParseSemver("1.0.0-"+in.t, false)
			return a.Compare(b), err
		}},
	}
	for _, name := range slices.Sorted(maps.Keys(formatsByName)) {
		all = append(all, property{"format." + name + "().validate(s).orValue([]).join('|')", namePieces, func(in inputs) (any, error) {
			if faults := formatsByName[name].Validate(in.s).(cel.Optional); faults.Present {
				return JoinItems(faults.Value.(*cel.List), "|")
			}
			return "", nil
		}})
	}
	return all
}

func randomInputs(random *rand.Rand, pieces []string) inputs {
	text := func(most int) (s string) {
		for range random.IntN(most + 1) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	doubles := []float64{
		math.Float64frombits(random.Uint64()), random.NormFloat64() * 1e4, float64(random.IntN(4000)-2000) / 16,
		math.Inf(random.IntN(2) - 1), math.NaN(), math.Copysign(0, -1), 999.9999995,
	}
	return inputs{text(5), text(2), random.Int64N(7) - 1, random.Int64N(7) - 1, doubles[random.IntN(len(doubles))]}
}

func outcome(result any, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	if parts, ok := result.([]string); ok {
		return fmt.Sprintf("%q", parts)
	}
	return fmt.Sprint(result)
}

// interpreted returns the outcome of an expression on the server.
func interpreted(tb testing.TB, expression string) func(inputs) string {
	env, err := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()).StoredExpressionsEnv().Extend(
		celgo.Variable("s", celgo.StringType), celgo.Variable("t", celgo.StringType),
		celgo.Variable("i", celgo.IntType), celgo.Variable("j", celgo.IntType), celgo.Variable("f", celgo.DoubleType))
	if err != nil {
		tb.Fatal(err)
	}
	checked, issues := env.Compile(expression)
	if issues.Err() != nil {
		tb.Fatal(issues.Err())
	}
	program, err := env.Program(checked)
	if err != nil {
		tb.Fatal(err)
	}
	return func(in inputs) string {
		result, _, err := program.Eval(map[string]any{"s": in.s, "t": in.t, "i": in.i, "j": in.j, "f": in.f})
		if err != nil {
			return outcome(nil, err)
		}
		return outcome(result.Value(), nil)
	}
}

func (p property) check(t *testing.T, in inputs, want string) {
	if got := outcome(p.function(in)); got != want {
		t.Fatalf("%s with %#v\n got %s\nwant %s", p.expression, in, got, want)
	}
}

func TestAgreesWithInterpreter(t *testing.T) {
	for _, p := range properties() {
		t.Run(p.expression, func(t *testing.T) {
			onServer, random := interpreted(t, p.expression), rand.New(rand.NewPCG(1, 1))
			wanted := make([]string, 4000)
			tried := make([]inputs, len(wanted))
			for i := range tried {
				tried[i] = randomInputs(random, p.pieces)
				wanted[i] = onServer(tried[i])
			}
			// The default of a program whose go.mod is older than the server's.
			t.Setenv("GODEBUG", "urlstrictcolons=0")
			for i, in := range tried {
				p.check(t, in, wanted[i])
			}
		})
	}
}

func FuzzAgreesWithInterpreter(f *testing.F) {
	all, random := properties(), rand.New(rand.NewPCG(2, 2))
	onServer := make([]func(inputs) string, len(all))
	for i, p := range all {
		onServer[i] = interpreted(f, p.expression)
		for range 3 {
			in := randomInputs(random, p.pieces)
			f.Add(uint8(i), in.s, in.t, in.i, in.j, in.f)
		}
	}
	// An exponent or a precision in the millions takes both sides seconds.
	slow := regexp.MustCompile(`[eE.][-+]?\d{6}`)
	f.Fuzz(func(t *testing.T, which uint8, first, second string, i, j int64, x float64) {
		if len(first)+len(second) > 1000 || slow.MatchString(first) {
			t.Skip()
		}
		index, in := int(which)%len(all), inputs{first, second, i, j, x}
		all[index].check(t, in, onServer[index](in))
	})
}
