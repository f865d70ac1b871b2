package celgo

import (
	"strings"
	"testing"
)

func TestQuoted(t *testing.T) {
	term := "(has(self.field) && self.field == 'value')"
	long := strings.Repeat("x", 2*lineWidth)
	for _, c := range []struct{ name, source, want string }{
		{"short", "a && b", "a && b"},
		{"least nested", term + " || " + term + " || " + term, term + " || " + term + " ||\n" + term},
		{"own lines", "a &&\n  b", "a &&\n  b"},
		{"no operator", long, long},
		{"late operator", long + " || b", long + " ||\nb"},
	} {
		if got, want := quoted(c.source), "//\n//\t"+strings.ReplaceAll(c.want, "\n", "\n//\t")+"\n"; got != want {
			t.Errorf("%s: got\n%swant\n%s", c.name, got, want)
		}
	}
}
