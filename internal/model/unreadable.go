package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// UnreadableDefault returns why the Go type cannot decode the node's default, or
// nil. The server takes "1d" for a duration, where metav1.Duration does not.
func (n *Node) UnreadableDefault() error {
	return n.decode(n.writtenDefault())
}

func (n *Node) decode(value any) (err error) {
	if n == nil || n.Type == nil {
		return nil
	}
	switch value := value.(type) {
	case nil:
		return nil
	case []any:
		for _, item := range value {
			err = cmp.Or(err, n.Elem.decode(item))
		}
		return err
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			err = cmp.Or(err, n.child(key).decode(value[key]))
		}
		return err
	case int64:
		if n.Form == Int && !n.holdsInt(value) {
			return fmt.Errorf("%d is out of range", value)
		}
	}
	target := map[Form]any{
		Time: &metav1.Time{}, MicroTime: &metav1.MicroTime{}, Duration: &metav1.Duration{},
		Quantity: &resource.Quantity{}, IntOrString: &intstr.IntOrString{}, Bytes: new([]byte),
	}[n.Form]
	if target == nil {
		return nil
	}
	text, _ := json.Marshal(value)
	return json.Unmarshal(text, target)
}
