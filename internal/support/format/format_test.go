package format

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
)

// Each format has ordinary values, which must not allocate, and odd ones.
var formats = map[string]struct {
	name          string
	check         func(string) bool
	ordinary, odd []string
}{
	"bsonobjectid":   {"IsBSONObjectID", IsBSONObjectID, []string{"507f1f77bcf86cd79943901A"}, nil},
	"byte":           {"IsBase64", IsBase64, []string{"YQ==", "YWI=", "+/+/YWJj"}, nil},
	"cidr":           {"IsCIDR", IsCIDR, []string{"10.0.0.0/32", "fd00::/128", "::1.2.3.4/33"}, []string{"010.0.0.00/0032", "000001::/0"}},
	"creditcard":     {"IsCreditCard", IsCreditCard, nil, []string{"4111 1111 1111 1111"}},
	"date":           {"IsDate", IsDate, []string{"2024-02-29"}, nil},
	"date-time":      {"IsDateTime", IsDateTime, []string{"2024-02-29T23:59:59Z", "2024-01-01t00:00:00.123+99:00"}, []string{"2024-01-01T00:00:00é1zT"}},
	"duration":       {"IsDuration", IsDuration, []string{"1h30m"}, []string{"3 days"}},
	"email":          {"IsEmail", IsEmail, []string{"a.b+c@example.com", "a@b"}, []string{"A <a@b>"}},
	"hexcolor":       {"IsHexColor", IsHexColor, []string{"#fA0", "00ff00"}, nil},
	"hostname":       {"IsHostname", IsHostname, []string{"localhost", "a-b.1.example.io"}, []string{"a-", "é.fr", strings.Repeat("a", 63) + ".io"}},
	"ipv4":           {"IsIPv4", IsIPv4, []string{"10.0.255.1", "::ffff:1.2.3.4"}, []string{"00010.0.00.01", "0:0:00000:0:0:0000f:01.2.3.4"}},
	"ipv6":           {"IsIPv6", IsIPv6, []string{"::", "fe80::1", "1:2:3:4:5:6:7:8", "::1.2.3.4"}, nil},
	"isbn":           {"IsISBN", IsISBN, nil, []string{"0321751043", "978-0321751041"}},
	"isbn10":         {"IsISBN10", IsISBN10, nil, []string{"0321751043"}},
	"isbn13":         {"IsISBN13", IsISBN13, nil, []string{"978-0321751041"}},
	"k8s-long-name":  {"IsLongName", IsLongName, []string{"a-b.c0", strings.Repeat("a", 253)}, nil},
	"k8s-short-name": {"IsShortName", IsShortName, []string{"a--0", strings.Repeat("a", 63)}, nil},
	"mac":            {"IsMAC", IsMAC, []string{"00:1a:2B:3c:4d:5e"}, []string{"001a.2b3c.4d5e"}},
	"rgbcolor":       {"IsRGBColor", IsRGBColor, nil, []string{"rgb(0, 25,255)"}},
	"ssn":            {"IsSSN", IsSSN, nil, []string{"123-45 6789"}},
	"uri":            {"IsURI", IsURI, []string{"https://example.com:80/a%20b?c=d#e", "/a", "s3://b", "a://?"}, []string{"*", "a:b", "a://u@[::1]/"}},
	"uuid":           {"IsUUID", IsUUID, []string{"123e4567-e89b-12d3-a456-42661417400F", "123e4567e89b12d3a456426614174000"}, nil},
	"uuid3":          {"IsUUID3", IsUUID3, []string{"123e4567-e89b-32d3-0456-426614174000"}, nil},
	"uuid4":          {"IsUUID4", IsUUID4, []string{"123e4567-e89b-42d3-B456-426614174000"}, nil},
	"uuid5":          {"IsUUID5", IsUUID5, []string{"123e4567-e89b-52d3-8456-426614174000"}, nil},
}

func mutate(rng *rand.Rand, s string) string {
	for range 1 + rng.IntN(3) {
		insertions := []string{
			"", "", "0", ".", ":", "/", "%", "é", "\u212a", "\xff", "\n", string(rune(rng.IntN(128))), string(rune(rng.IntN(128))),
			s[rng.IntN(len(s)+1):],
		}
		start := rng.IntN(len(s) + 1)
		s = s[:start] + insertions[rng.IntN(len(insertions))] + s[min(len(s), start+rng.IntN(3)):]
	}
	return s
}

// serverAccepts judges s as it arrives: JSON gives U+FFFD for each invalid byte.
func serverAccepts(format, s string) bool {
	return strfmt.Default.Validates(format, string([]rune(s)))
}

func TestAgreesWithServer(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, name := range slices.Sorted(maps.Keys(formats)) {
		format := formats[name]
		for _, seed := range slices.Concat(format.ordinary, format.odd) {
			if !format.check(seed) {
				t.Errorf("%s refuses %q", name, seed)
			}
			for range 5000 {
				if s := mutate(rng, seed); format.check(s) != serverAccepts(name, s) {
					t.Fatalf("%s on %q: got %t", name, s, format.check(s))
				}
			}
		}
	}
}

func FuzzFormats(f *testing.F) {
	for _, format := range formats {
		f.Add(slices.Concat(format.ordinary, format.odd)[0])
	}
	f.Fuzz(func(t *testing.T, s string) {
		for name, format := range formats {
			if format.check(s) != serverAccepts(name, s) {
				t.Errorf("%s on %q: got %t", name, s, format.check(s))
			}
		}
	})
}

func TestOrdinaryValuesAllocateNothing(t *testing.T) {
	for name, format := range formats {
		for _, s := range format.ordinary {
			if n := testing.AllocsPerRun(5, func() { format.check(s) }); n != 0 {
				t.Errorf("%s allocates %v times on %q", name, n, s)
			}
		}
	}
}

func TestFuncName(t *testing.T) {
	if len(funcNames) != len(formats) {
		t.Errorf("%d formats have a function, and %d a test", len(funcNames), len(formats))
	}
	for name, format := range formats {
		schema := &spec.Schema{SchemaProps: spec.SchemaProps{Format: name}}
		if unknown := validation.GetUnrecognizedFormats(schema, version.MajorMinor(1, 37)); len(unknown) > 0 {
			t.Errorf("the server ignores %s", name)
		}
		if got, _ := FuncName(name); got != format.name {
			t.Errorf("FuncName(%q) = %q, want %q", name, got, format.name)
		}
	}
	for _, name := range []string{"", "password", "int32", "Date", "url"} {
		if got, ok := FuncName(name); ok {
			t.Errorf("FuncName(%q) = %q, want none", name, got)
		}
	}
}
