package cel

import (
	"hash/maphash"
	"slices"
)

var indexSeed = maphash.MakeSeed()

// ItemIndex pairs the items of a set or a map list with those of another list.
// Up to 127 items, it allocates nothing.
type ItemIndex[E any, K comparable] struct {
	items []E
	// A slot holds the position of an item plus one, negated once it is matched.
	onStack   [256]int32
	onHeap    []int32
	unmatched int
}

// IndexItems indexes items. Of those with one key, the last counts.
func IndexItems[E any, K comparable](items []E, keyOf func(*E) K) (x ItemIndex[E, K]) {
	x.items = items
	if size := 2*len(items) + 1; size > len(x.onStack) {
		x.onHeap = make([]int32, size)
	}
	for i := range items {
		slot := x.slotOf(&items[i], keyOf)
		if *slot == 0 {
			x.unmatched++
		}
		*slot = int32(i + 1) //nolint:gosec // No list that fits in a request is that long.
	}
	return x
}

func (x *ItemIndex[E, K]) slotOf(item *E, keyOf func(*E) K) *int32 {
	key, slots := keyOf(item), x.onHeap
	if slots == nil {
		slots = x.onStack[:]
	}
	for at := maphash.Comparable(indexSeed, key); ; at++ {
		slot := &slots[at%uint64(len(slots))]
		if *slot == 0 || keyOf(&x.items[max(*slot, -*slot)-1]) == key {
			return slot
		}
	}
}

// Match is the position of the indexed item that has the key of item, or -1.
// It takes keyOf again, because a function kept in the index would move to the heap.
func (x *ItemIndex[E, K]) Match(item *E, keyOf func(*E) K) int {
	slot := x.slotOf(item, keyOf)
	if *slot > 0 {
		*slot = -*slot
		x.unmatched--
	}
	return int(-*slot) - 1
}

// AllMatched reports whether Match has found each key.
func (x *ItemIndex[E, K]) AllMatched() bool { return x.unmatched == 0 }

// EqualSets compares two lists of type set, whose order does not matter.
func EqualSets[S ~[]E, E comparable](a, b S) bool {
	if len(a) != len(b) {
		return false
	}
	if slices.Equal(a, b) {
		return true
	}
	itself := func(item *E) E { return *item }
	index := IndexItems(a, itself)
	for i := range b {
		if index.Match(&b[i], itself) < 0 {
			return false
		}
	}
	return index.AllMatched()
}
