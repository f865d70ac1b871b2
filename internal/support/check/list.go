package check

import (
	"hash/maphash"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// shortList is the length up to which comparing items beats hashing them.
const shortList = 8

var hashSeed = maphash.MakeSeed()

// An OptionalKey is a key, or part of one, that an item may lack.
type OptionalKey[T comparable] struct {
	Value T
	Set   bool
}

// IntOrStringKey drops the half of value that is not sent.
func IntOrStringKey(value intstr.IntOrString) intstr.IntOrString {
	if value.Type == intstr.String {
		return intstr.FromString(value.StrVal)
	}
	return intstr.FromInt32(value.IntVal)
}

// IntOrStringValue returns the string or the int64 that value is sent as.
func IntOrStringValue(value intstr.IntOrString) any {
	if value.Type == intstr.String {
		return value.StrVal
	}
	return int64(value.IntVal)
}

// Duplicates returns the index of the second item with each repeated key. Up to
// 128 items, it allocates only for the result.
func Duplicates[T any, K comparable](items []T, keyOf func(*T) (K, bool)) []int {
	if len(items) <= shortList {
		return shortListDuplicates(items, keyOf)
	}
	// A slot holds an item's index plus one, negated once the item has a duplicate.
	var onStack [256]int32
	slots := onStack[:]
	if 2*len(items) > len(slots) {
		slots = make([]int32, 2*len(items))
	}
	var duplicates []int
	for i := range items {
		key, _ := keyOf(&items[i])
		for at := maphash.Comparable(hashSeed, key) % uint64(len(slots)); ; at = (at + 1) % uint64(len(slots)) {
			slot := slots[at]
			if slot == 0 {
				slots[at] = int32(i + 1) //nolint:gosec // No list that fits in a request is that long.
				break
			}
			if other, _ := keyOf(&items[max(slot, -slot)-1]); other == key {
				if slot > 0 {
					duplicates, slots[at] = append(duplicates, i), -slot
				}
				break
			}
		}
	}
	return duplicates
}

func shortListDuplicates[T any, K comparable](items []T, keyOf func(*T) (K, bool)) []int {
	var keys [shortList]K
	var duplicates []int
	for i := range items {
		keys[i], _ = keyOf(&items[i])
		earlier := 0
		for _, key := range keys[:i] {
			if key == keys[i] {
				earlier++
			}
		}
		if earlier == 1 {
			duplicates = append(duplicates, i)
		}
	}
	return duplicates
}

// Duplicate reports the item at p, whose key an earlier item has.
func (v *Report) Duplicate(p *Path, key any) {
	at := p.steps()
	v.add(finding{err: field.Duplicate(at.fieldPath(), key), stage: duplicateStage, at: at})
}

// AllKeyed reports whether each item of a decoded map list is an object or null.
// The first that is not is an error, in place of any duplicates.
func (v *Report) AllKeyed(p *Path, items []any) bool {
	for i, item := range items {
		if _, isObject := item.(map[string]any); !isObject && item != nil {
			at := append(p.steps(), pathStep{position: i + 1})
			err := field.Invalid(at.fieldPath(), item, "must be an object for an array of list-type map")
			v.add(finding{err: err, stage: duplicateStage, at: at})
			return false
		}
	}
	return true
}

// OldItems finds the old item that belongs to an item of a map list.
type OldItems[T any, K comparable] struct {
	items []T
	// keyOf also reports whether the item has all its keys. If not, it matches none.
	keyOf func(*T) (K, bool)
	first map[K]int
}

// IndexOldItems prepares the search of an old list.
func IndexOldItems[T any, K comparable](items []T, keyOf func(*T) (K, bool)) OldItems[T, K] {
	old := OldItems[T, K]{items: items, keyOf: keyOf}
	if len(items) > shortList {
		old.first = make(map[K]int, len(items))
		for i := len(items) - 1; i >= 0; i-- {
			if key, complete := keyOf(&items[i]); complete {
				old.first[key] = i
			}
		}
	}
	return old
}

// Match returns the index of the first old item with the keys of item.
func (old *OldItems[T, K]) Match(item *T) (index int, found bool) {
	if len(old.items) == 0 {
		return 0, false
	}
	key, complete := old.keyOf(item)
	if !complete || old.first != nil {
		index, found = old.first[key]
		return index, found && complete
	}
	for i := range old.items {
		if other, complete := old.keyOf(&old.items[i]); complete && other == key {
			return i, true
		}
	}
	return 0, false
}
