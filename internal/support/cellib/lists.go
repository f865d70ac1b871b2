package cellib

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/crdwright/crdwright/internal/support/cel"
)

// operandAs unboxes an operand that has to be a T.
func operandAs[T any](v cel.Value) (T, error) {
	operand, ok := v.(T)
	if ok {
		return operand, nil
	}
	return operand, unfitOperand(v)
}

func unfitOperand(v cel.Value) error {
	_, err := cel.Checked(v)
	return cmp.Or(err, cel.ErrNoOverload)
}

// sameItem takes a comparison that fails for a difference.
func sameItem(a, b cel.Value) bool {
	equal, _ := cel.EqualItems(a, b)
	return equal
}

// FirstItemPosition is indexOf() on a boxed list.
func FirstItemPosition(list *cel.List, wanted cel.Value) int64 {
	return FirstPosition(list.Items(), wanted, sameItem)
}

// LastItemPosition is lastIndexOf() on a boxed list.
func LastItemPosition(list *cel.List, wanted cel.Value) int64 {
	return LastPosition(list.Items(), wanted, sameItem)
}

// IncludesValue is includes(), which takes any other value for a list of one.
func IncludesValue(v, wanted cel.Value) bool {
	if list, ok := v.(*cel.List); ok {
		return FirstItemPosition(list, wanted) >= 0
	}
	return sameItem(v, wanted)
}

// HasAllItems is sets.contains() on boxed lists.
func HasAllItems(list, wanted *cel.List) (bool, error) {
	_, _, stored := list.JSON()
	for _, item := range wanted.Items() {
		if _, err := cel.Checked(item); err != nil && stored {
			return false, err
		}
		if found, err := list.Contains(item); !found {
			return false, err
		}
	}
	return true, nil
}

// HasAnyItem is sets.intersects() on boxed lists.
func HasAnyItem(wanted, list *cel.List) bool {
	return slices.ContainsFunc(wanted.Items(), func(item cel.Value) bool {
		found, _ := list.Contains(item)
		return found
	})
}

// SameItems is sets.equivalent() on boxed lists.
func SameItems(a, b *cel.List) (bool, error) {
	if all, err := HasAllItems(a, b); !all {
		return false, err
	}
	return HasAllItems(b, a)
}

// receiverItems unboxes the list that a function is called on. The server picks the
// overload by the first item alone.
func receiverItems(function string, v cel.Value, fits func(cel.Value) bool) ([]cel.Value, error) {
	list, ok := v.(*cel.List)
	if !ok || list.Len() > 0 && !fits(list.At(0)) {
		return nil, cel.NoOverloadFor(function, v)
	}
	return list.Items(), nil
}

// precedes is false also for values that cannot be compared.
func precedes(a, b cel.Value) bool {
	order, err := cel.Compare(a, b)
	return err == nil && order < 0
}

// AscendingItems is isSorted() on a boxed list.
func AscendingItems(v cel.Value) (bool, error) {
	items, err := receiverItems("isSorted", v, cel.Ordered)
	for i, item := range items {
		if !cel.Ordered(item) {
			return false, unfitOperand(item)
		}
		if i > 0 && precedes(item, items[i-1]) {
			return false, nil
		}
	}
	return true, err
}

// LeastItem is min() on a boxed list.
func LeastItem(v cel.Value) (cel.Value, error) {
	return extremeItem("min", v, precedes)
}

// GreatestItem is max() on a boxed list.
func GreatestItem(v cel.Value) (cel.Value, error) {
	return extremeItem("max", v, func(item, best cel.Value) bool { return precedes(best, item) })
}

func extremeItem(function string, v cel.Value, beats func(item, best cel.Value) bool) (cel.Value, error) {
	items, err := receiverItems(function, v, cel.Ordered)
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		if !cel.Ordered(item) {
			return nil, unfitOperand(item)
		}
	}
	return extreme(function, items, beats)
}

// SumItems is sum() on a boxed list, which is empty's if it has no items.
func SumItems(v, empty cel.Value) (cel.Value, error) {
	items, err := receiverItems("sum", v, func(first cel.Value) bool { return zeroOfSum(first) != nil })
	if len(items) == 0 {
		return empty, err
	}
	total := zeroOfSum(items[0])
	for i := 0; i < len(items) && err == nil; i++ {
		total, err = cel.Add(total, items[i])
	}
	return total, err
}

func zeroOfSum(item cel.Value) cel.Value {
	switch item.(type) {
	case int64:
		return int64(0)
	case uint64:
		return uint64(0)
	case float64:
		return 0.0
	case time.Duration:
		return time.Duration(0)
	}
	return nil
}

// SliceItems is slice() on a boxed list.
func SliceItems(list *cel.List, start, end int64) (cel.Value, error) {
	items, err := Sublist(list.Items(), start, end)
	return cel.NewList(items...), err
}

// ReversedItems is reverse() on a boxed list.
func ReversedItems(list *cel.List) cel.Value {
	return cel.NewList(Reversed(list.Items())...)
}

// DistinctItems is distinct() on a boxed list. An empty set stays a set.
func DistinctItems(v cel.Value) cel.Value {
	list := v.(*cel.List)
	if list.Len() == 0 {
		return list
	}
	return cel.NewList(WithoutRepeats(list.Items(), sameItem)...)
}

// SortItems is sort().
func SortItems(v cel.Value) (cel.Value, error) {
	if !cel.Is[*cel.List](v) {
		return nil, cel.Unsupported("sort", v)
	}
	return SortItemsBy(v, v)
}

// SortItemsBy is sortBy(), given the list of its keys.
func SortItemsBy(v, keyList cel.Value) (cel.Value, error) {
	list, ok := v.(*cel.List)
	if !ok {
		return nil, cel.Unsupported("@sortByAssociatedKeys", v)
	}
	if list.Len() == 0 {
		return list, nil
	}
	keys := keyList.(*cel.List).Items()
	if !cel.Ordered(keys[0]) {
		return nil, errors.New("list elements must be comparable")
	}
	order := make([]int, len(keys))
	for i, key := range keys {
		if cel.TypeName(key) != cel.TypeName(keys[0]) {
			return nil, errors.New("list elements must have the same type")
		}
		order[i] = i
	}
	// Equal keys end up as in the server only with its own, unstable, algorithm.
	sort.Slice(order, func(i, j int) bool { return precedes(keys[order[i]], keys[order[j]]) })
	sorted := make([]cel.Value, len(order))
	for i, from := range order {
		sorted[i] = list.At(from)
	}
	return cel.NewList(sorted...), nil
}

// FlattenOnce is flatten().
func FlattenOnce(v cel.Value) (cel.Value, error) {
	if !cel.Is[*cel.List](v) {
		return nil, fmt.Errorf("no such overload: %s.flatten()", typeWithParameters(v))
	}
	return FlattenLevels(v, int64(1))
}

// FlattenLevels is flatten() with a depth.
func FlattenLevels(v, depth cel.Value) (cel.Value, error) {
	list, isList := v.(*cel.List)
	levels, isInt := depth.(int64)
	switch {
	case !isList || !isInt:
		return nil, fmt.Errorf("no such overload: %s.flatten(%s)", typeWithParameters(v), typeWithParameters(depth))
	case levels < 0:
		return nil, errors.New("level must be non-negative")
	}
	return cel.NewList(appendFlattened(nil, list, levels)...), nil
}

func appendFlattened(flat []cel.Value, list *cel.List, levels int64) []cel.Value {
	for _, item := range list.Items() {
		if inner, ok := item.(*cel.List); ok && levels > 0 {
			flat = appendFlattened(flat, inner, levels-1)
		} else {
			flat = append(flat, item)
		}
	}
	return flat
}

func typeWithParameters(v cel.Value) string {
	switch v.(type) {
	case *cel.List:
		return "list(dyn)"
	case *cel.Map:
		return "map(dyn, dyn)"
	case cel.Optional:
		return "optional_type(dyn)"
	}
	return cel.TypeName(v)
}
