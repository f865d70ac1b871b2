package check

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The lengths cross each point where the search changes its method.
var listLengths = []int{0, 1, 2, shortList, shortList + 1, 128, 129, 1000}

func randomList(random *rand.Rand, length int) []int {
	items := make([]int, length)
	for i := range items {
		items[i] = random.IntN(length)
	}
	return items
}

// keyUnlessZero lets 0 stand for an item that lacks its key.
func keyUnlessZero(item *int) (int, bool) { return *item, *item != 0 }

func TestDuplicatesNamesEachSecondItem(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, length := range slices.Repeat(listLengths, 20) {
		items, seen := randomList(random, length), map[int]int{}
		var want []int
		for i, item := range items {
			if seen[item]++; seen[item] == 2 {
				want = append(want, i)
			}
		}
		if got := Duplicates(items, keyUnlessZero); !slices.Equal(got, want) {
			t.Fatalf("Duplicates(%v) = %v, want %v", items, got, want)
		}
	}
}

func TestMatchFindsTheFirstOldItem(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, length := range slices.Repeat(listLengths, 5) {
		items := randomList(random, length)
		old := IndexOldItems(items, keyUnlessZero)
		for item := range length + 1 {
			want := slices.Index(items, item)
			if got, found := old.Match(&item); found != (want >= 0 && item != 0) || found && got != want {
				t.Fatalf("Match(%d) in %v = %d, %t", item, items, got, found)
			}
		}
	}
}
