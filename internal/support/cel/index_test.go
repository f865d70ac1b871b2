package cel

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func members(items []int) map[int]bool {
	set := map[int]bool{}
	for _, item := range items {
		set[item] = true
	}
	return set
}

// The lengths lie on both sides of what the index keeps on the stack.
func TestEqualSets(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, length := range []int{1, 2, 5, 127, 128, 1000} {
		for range 50 {
			a := make([]int, length)
			for i := range a {
				a[i] = random.IntN(4 * length)
			}
			b := slices.Clone(a)
			random.Shuffle(length, func(i, j int) { b[i], b[j] = b[j], b[i] })
			if random.IntN(2) == 0 {
				b[0] = []int{b[length-1], -1}[random.IntN(2)]
			}
			if got, want := EqualSets(a, b), maps.Equal(members(a), members(b)); got != want {
				t.Fatalf("EqualSets(%v, %v) = %t", a, b, got)
			}
		}
	}
}

func TestMatchFindsTheLastOfAKey(t *testing.T) {
	tens := func(item *int) int { return *item / 10 }
	index := IndexItems([]int{10, 21, 12}, tens)
	for _, c := range []struct {
		item, want int
		allMatched bool
	}{{15, 2, false}, {15, 2, false}, {30, -1, false}, {20, 1, true}} {
		if got := index.Match(&c.item, tens); got != c.want || index.AllMatched() != c.allMatched {
			t.Errorf("Match(%d) = %d with AllMatched %t, want %+v", c.item, got, index.AllMatched(), c)
		}
	}
}

func reversedSets(length int) (a, b []string) {
	for i := range length {
		a, b = append(a, fmt.Sprint("item-", i)), append(b, fmt.Sprint("item-", length-1-i))
	}
	return a, b
}

func TestEqualSetsAllocatesNothing(t *testing.T) {
	a, b := reversedSets(127)
	if n := testing.AllocsPerRun(10, func() { EqualSets(a, b) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkEqualSets(b *testing.B) {
	for _, length := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			x, y := reversedSets(length)
			for b.Loop() {
				EqualSets(x, y)
			}
		})
	}
}
