package cli

import "runtime"

// heapRoom is how much more garbage may pile up between collections.
const heapRoom = 96 << 20

// withHeapRoom runs f with fewer collections. A run starts with a small heap
// and keeps most of what it parses, so at its usual pace the collector takes a
// third of the time. Memory that is never touched counts towards that pace but
// is not resident; a higher GOGC would instead multiply the peak of a large API.
func withHeapRoom(f func() error) error {
	defer runtime.KeepAlive(make([]byte, heapRoom))
	return f()
}
