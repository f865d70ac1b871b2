package v1alpha1

import (
	"fmt"
	"testing"
)

func TestTypeMeta(t *testing.T) {
	controller := func(data []byte) (string, error) {
		c, err := LoadController(data)
		if c == nil {
			return "", err
		}
		return c.APIVersion + " " + c.Kind + " " + c.Name, err
	}
	stated := func(data []byte) (string, error) {
		s, err := LoadStated(data)
		return fmt.Sprint(s), err
	}
	for _, c := range []struct {
		load       func([]byte) (string, error)
		text, want string
	}{
		{controller, "{apiVersion: config.example.com/v1alpha1, kind: Controller, metadata: {name: a}}", "config.example.com/v1alpha1 Controller a"},
		{controller, "# nothing\n", "config.example.com/v1alpha1 Controller "},
		{controller, "apiVersion: config.example.com/v1\nkind: Widget\nlimits: {burst: 0}",
			`line 1:13: apiVersion: Unsupported value: "config.example.com/v1": supported values: "config.example.com/v1alpha1"
line 2:7: kind: Unsupported value: "Widget": supported values: "Controller"
line 3:17: limits.burst: Invalid value: 0: limits.burst in body should be greater than or equal to 1`},
		{controller, "kind: [a]", "line 1:1: kind: must be a string, not a list"},
		{stated, "{apiVersion: other.example.com/v2, kind: Renamed}", "&{other.example.com/v2 Renamed}"},
		{stated, "kind: Stated", `line 1:1: apiVersion: Required value
line 1:7: kind: Unsupported value: "Stated": supported values: "Renamed"`},
	} {
		got, err := c.load([]byte(c.text))
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.text, got, c.want)
		}
	}
}
