package celgo

import (
	"fmt"

	"github.com/google/cel-go/common/types"
)

var listOverloads = map[string]overload{
	"list_a_index_of_int":      {code: "@cellib.FirstItemPosition(%s, %s)", special: searchSlice(types.IntType, "@cellib.FirstPosition(%s, %s, %s)")},
	"list_a_last_index_of_int": {code: "@cellib.LastItemPosition(%s, %s)", special: searchSlice(types.IntType, "@cellib.LastPosition(%s, %s, %s)")},
	"list_includes_dyn_dyn":    {code: "@cellib.IncludesValue(%s, %s)", special: searchSlice(types.BoolType, "@cellib.FirstPosition(%s, %s, %s) >= 0")},

	"list_sets_contains_list":   {code: "@cellib.HasAllItems(%s, %s)", fallible: true, special: compareSlices("@cellib.HasAll")},
	"list_sets_intersects_list": {code: "@cellib.HasAnyItem(%s, %s)", special: compareSlices("@cellib.HasAny")},
	"list_sets_equivalent_list": {code: "@cellib.SameItems(%s, %s)", fallible: true, special: compareSlices("@cellib.SameMembers")},

	"list_slice":       {code: "@cellib.SliceItems(%s, %s, %s)", fallible: true, special: sublist},
	"list_reverse":     {code: "@cellib.ReversedItems(%s)", special: reversedSlice},
	"list_distinct":    {code: "@cellib.DistinctItems(%s)", special: distinctSlice},
	"list_flatten":     {dynamic: onBoxed(types.DynType, "@cellib.FlattenOnce(%s)")},
	"list_flatten_int": {dynamic: onBoxed(types.DynType, "@cellib.FlattenLevels(%s, %s)")},
	"lists_range":      {code: "@cellib.IntRange(%s)", fallible: true},
}

// aggregateOverloads has the functions that are declared once for each type of item.
func aggregateOverloads() map[string]overload {
	table := map[string]overload{}
	for _, item := range []struct{ name, typeName, zeroSum string }{
		{"int", "int", "int64(0)"},
		{"uint", "uint", "uint64(0)"},
		{"double", "double", "0.0"},
		{"duration", "google.protobuf.Duration", "@time.Duration(0)"},
		{"timestamp", "google.protobuf.Timestamp", ""},
		{"bool", "bool", ""},
		{"string", "string", ""},
		{"bytes", "bytes", ""},
	} {
		id := func(template string) string { return fmt.Sprintf(template, item.name) }
		table[id("list_%s_is_sorted_bool")] = overload{special: ascendingSlice, dynamic: onBoxed(types.BoolType, "@cellib.AscendingItems(%s)")}
		table[id("list_%[1]s_min_%[1]s")] = overload{special: extremeOfSlice("@cellib.Least"), dynamic: onBoxed(types.DynType, "@cellib.LeastItem(%s)")}
		table[id("list_%[1]s_max_%[1]s")] = overload{special: extremeOfSlice("@cellib.Greatest"), dynamic: onBoxed(types.DynType, "@cellib.GreatestItem(%s)")}
		if item.zeroSum != "" {
			table[id("list_%[1]s_sum_%[1]s")] = overload{special: sumOfSlice, dynamic: onBoxed(types.DynType, "@cellib.SumItems(%s, "+item.zeroSum+")")}
		}
		table["list_"+item.typeName+"_sort"] = overload{special: sortedSlice, dynamic: onBoxed(types.DynType, "@cellib.SortItems(%s)")}
		table["list_"+item.typeName+"_sortByAssociatedKeys"] = overload{dynamic: onBoxed(types.DynType, "@cellib.SortItemsBy(%s, %s)")}
	}
	return table
}

// sameFunction is the template of the Go function that is CEL's == on two unboxed
// types, if a plain one is.
func sameFunction(a, b *types.Type) (template string, ok bool) {
	if a.Kind() != b.Kind() {
		return "", false
	}
	switch a.Kind() {
	case types.StringKind:
		return "@cellib.SameString", true
	case types.IntKind:
		return "@cellib.SameInt", true
	case types.UintKind, types.DoubleKind, types.BoolKind:
		return "@cellib.SameScalar", true
	}
	return "", false
}

func searchSlice(result *types.Type, template string) func(call) (value, bool) {
	return func(c call) (value, bool) {
		list, elem, isSlice := c.slice(0, false)
		wanted, typ, isScalar := typedScalar(c, 1)
		if !isSlice || !isScalar {
			return value{}, false
		}
		same, ok := sameFunction(elem, typ)
		if !ok {
			return value{}, false
		}
		return c.result(result, fmt.Sprintf(template, "%s", "%s", same), list, wanted), true
	}
}

func compareSlices(function string) func(call) (value, bool) {
	return func(c call) (value, bool) {
		left, leftElem, leftIsSlice := c.slice(0, false)
		right, rightElem, rightIsSlice := c.slice(1, false)
		if !leftIsSlice || !rightIsSlice {
			return value{}, false
		}
		same, ok := sameFunction(leftElem, rightElem)
		if !ok {
			return value{}, false
		}
		return c.result(types.BoolType, function+"(%s, %s, "+same+")", left, right), true
	}
}

func sublist(c call) (value, bool) {
	list, elem, ok := c.slice(0, true)
	if !ok {
		return value{}, false
	}
	start, _, _ := c.scalar(1)
	end, _, _ := c.scalar(2)
	return c.try(types.NewListType(elem), "@cellib.Sublist(%s, %s, %s)", list, start, end), true
}

func reversedSlice(c call) (value, bool) {
	list, elem, ok := c.slice(0, true)
	if !ok {
		return value{}, false
	}
	return c.result(types.NewListType(elem), "@cellib.Reversed(%s)", list), true
}

// distinctSlice boxes a list of the object, since distinct() returns an empty one as it
// is, with its own rules for == and +. The size, which most rules are after, needs no box.
func distinctSlice(c call) (value, bool) {
	list, elem, ok := c.slice(0, false)
	if !ok {
		return value{}, false
	}
	same, ok := sameFunction(elem, elem)
	if !ok {
		return value{}, false
	}
	distinct := c.result(types.NewListType(elem), "@cellib.WithoutRepeats(%s, "+same+")", list)
	if c.isMade(0) {
		return distinct, true
	}
	boxed := c.result(types.DynType, "@cellib.DistinctItems(%s)", c.boxed(0))
	boxed.length = "len(" + distinct.code + ")"
	return boxed, true
}

// sortedSlice declines a list of the object, for the reason of distinctSlice, and
// doubles, where the place of NaN and -0 depends on the algorithm.
func sortedSlice(c call) (value, bool) {
	if !c.isMade(0) {
		return value{}, false
	}
	list, elem, ok := orderedSlice(c)
	if !ok || elem.Kind() == types.DoubleKind {
		return value{}, false
	}
	return c.result(types.NewListType(elem), "@slices.Sorted(@slices.Values(%s))", list), true
}

// orderedSlice is the receiver as a slice, if Go's < orders its items as CEL does.
func orderedSlice(c call) (code string, elem *types.Type, ok bool) {
	if code, elem, ok = c.slice(0, false); !ok {
		return "", nil, false
	}
	switch elem.Kind() {
	case types.IntKind, types.UintKind, types.DoubleKind, types.StringKind, types.DurationKind:
		return code, elem, true
	}
	return "", nil, false
}

func ascendingSlice(c call) (value, bool) {
	list, _, ok := orderedSlice(c)
	if !ok {
		return value{}, false
	}
	return c.result(types.BoolType, "@cellib.Ascending(%s)", list), true
}

func extremeOfSlice(function string) func(call) (value, bool) {
	return func(c call) (value, bool) {
		list, elem, ok := orderedSlice(c)
		switch {
		case !ok:
			return value{}, false
		case elem.Kind() == types.IntKind:
			return c.try(elem, "@cellib.AsInt64("+function+"(%s))", list), true
		}
		list, _, _ = c.slice(0, true)
		return c.try(elem, function+"(%s)", list), true
	}
}

func sumOfSlice(c call) (value, bool) {
	list, elem, ok := c.slice(0, false)
	switch {
	case !ok:
	case elem.Kind() == types.IntKind:
		return c.try(elem, "@cellib.SumInts(%s)", list), true
	case elem.Kind() == types.DurationKind:
		return c.try(elem, "@cellib.SumDurations(%s)", list), true
	case elem.Kind() == types.DoubleKind:
		return c.result(elem, "@cellib.SumDoubles(%s)", list), true
	}
	return value{}, false
}
