package cel

import (
	"bytes"
	"maps"
	"net/netip"
	"slices"
	"time"
)

// Equal is CEL's ==. The operator != is true wherever this is not, errors included.
func Equal(a, b Value) (bool, error) {
	if a == nil || b == nil {
		return a == nil && b == nil, nil
	}
	return EqualItems(a, b)
}

// Surely takes a comparison that failed for false, as != and `in` do.
func Surely(equal bool, _ error) bool { return equal }

// IsExactly reports whether v is the number d, with no rounding.
func IsExactly(v Value, d float64) bool {
	signed, signedErr := DoubleToInt(d)
	unsigned, unsignedErr := DoubleToUint(d)
	return v == d || signedErr == nil && v == signed || unsignedErr == nil && v == unsigned
}

// EqualItems compares as the items of lists and maps are compared: a decides
// the rules, even if b is null.
func EqualItems(a, b Value) (bool, error) {
	switch a := a.(type) {
	case int64, uint64, float64:
		order, err := Compare(a, b)
		return err == nil && order == 0, nil
	case []byte:
		other, ok := b.([]byte)
		return ok && bytes.Equal(a, other), nil
	case time.Time:
		other, ok := b.(time.Time)
		return ok && a.Equal(other), nil
	case Optional:
		other, ok := b.(Optional)
		if !ok || !a.Present || !other.Present {
			return ok && a.Present == other.Present, nil
		}
		return EqualItems(a.Value, other.Value)
	case *List:
		return a.equal(b)
	case *Map:
		return a.equal(b)
	case Preserved:
		if other, ok := b.(Preserved); ok {
			b = other.json
		}
		return sameJSON(a.json, b), nil
	case netip.Addr, netip.Prefix:
		if TypeName(a) != TypeName(b) {
			return false, mismatch(b)
		}
	case Opaque:
		return a.EqualValue(b)
	case error:
		return false, a
	}
	return a == b, nil
}

// mismatch is the error for an operand of the wrong type, unless it is an error itself.
func mismatch(operand Value) error {
	if err, failed := operand.(error); failed {
		return err
	}
	return ErrNoOverload
}

func (l *List) equal(v Value) (bool, error) {
	made := l.schema == nil && (l.kind == plainList || l.kind == joinedList)
	other, ok := v.(*List)
	switch {
	case !ok && !made:
		return false, mismatch(v)
	case !ok || l.Len() != other.Len():
		return false, nil
	case l.kind == setList:
		return l.equalSet(other)
	case l.kind == keyedList:
		return l.equalKeyed(other)
	case made:
		return l.equalMade(other)
	}
	for i := range l.items {
		if equal, err := EqualItems(l.At(i), other.At(i)); !equal {
			return false, err
		}
	}
	return true, nil
}

// equalMade compares a list that a rule made. Items whose comparison fails do
// not make it unequal, and only the result of + reports the failure.
func (l *List) equalMade(other *List) (bool, error) {
	var first error
	for i, item := range l.items {
		equal, err := Equal(item, other.At(i))
		if !equal && err == nil {
			return false, nil
		}
		if first == nil && l.kind == joinedList {
			first = err
		}
	}
	return first == nil, first
}

func (l *List) equalSet(other *List) (bool, error) {
	members, err := l.members()
	if err != nil {
		return false, err
	}
	seen := make(map[any]bool, len(members))
	for i := range other.items {
		key, err := memberKey(other.At(i))
		if err != nil || !members[key] {
			return false, err
		}
		seen[key] = true
	}
	return len(seen) == len(members), nil
}

func (l *List) equalKeyed(other *List) (bool, error) {
	keyOf := l.storedKeyOf
	if l.schema == nil {
		keyOf = func(item Value) (any, bool) { return l.keyOf(item), true }
	}
	byKey := make(map[any]Value, l.Len())
	for _, item := range l.Items() {
		key, ok := keyOf(item)
		if !ok {
			return false, nil
		}
		byKey[key] = item
	}
	seen := make(map[any]bool, len(byKey))
	for _, item := range other.Items() {
		key, ok := keyOf(item)
		own, found := byKey[key]
		if !ok || !found {
			return false, nil
		}
		if equal, err := EqualItems(own, item); !equal {
			return false, err
		}
		seen[key] = true
	}
	return len(seen) == len(byKey), nil
}

func (m *Map) equal(v Value) (bool, error) {
	other, ok := v.(*Map)
	switch {
	case !ok && m.schema != nil:
		return false, mismatch(v)
	case !ok || m.Len() != other.Len():
		return false, nil
	case m.schema != nil:
		return m.equalStored(other)
	}
	for _, key := range m.keys {
		item, found := other.Find(key)
		if !found {
			return false, nil
		}
		if equal, err := Equal(m.At(key), item); !equal && err == nil {
			return false, nil
		}
	}
	return true, nil
}

func (m *Map) equalStored(other *Map) (bool, error) {
	for _, name := range slices.Sorted(maps.Keys(m.json)) {
		if m.fieldSchema(name) == nil {
			if other.schema == nil {
				return false, ErrNoOverload
			}
			if data, found := other.json[name]; found && !sameJSON(m.json[name], data) {
				return false, nil
			}
			continue
		}
		a, inA := m.Find(name)
		b, inB := other.Find(name)
		if inA != inB {
			return false, nil
		}
		if equal, err := EqualItems(a, b); !equal {
			return false, err
		}
	}
	return true, nil
}

func sameJSON(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		other, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, other, sameJSON)
	case []any:
		other, ok := b.([]any)
		return ok && slices.EqualFunc(a, other, sameJSON)
	}
	return a == b
}
