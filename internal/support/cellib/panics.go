package cellib

import (
	"errors"
	"fmt"
	"time"

	"github.com/crdwright/crdwright/internal/support/cel"
)

// ErrFailedList is the server's answer when the list of distinct(), sort() or sortBy() has no value.
var ErrFailedList = errors.New("internal error: interface conversion: *types.Err is not traits.Lister: missing method Add")

// ErrFailedDepth is the server's answer when the depth of flatten() has no value.
var ErrFailedDepth = errors.New("internal error: interface conversion: ref.Val is *types.Err, not types.Int")

// ListPanic is the server's answer when it takes v for a list, or nil if v is one.
func ListPanic(v cel.Value) error {
	missing := "Add"
	switch v.(type) {
	case *cel.List:
		return nil
	case int64, uint64, float64, string, []byte, time.Time, time.Duration:
		missing = "Contains"
	}
	return fmt.Errorf("internal error: interface conversion: %s is not traits.Lister: missing method %s", cel.InterpreterType(v), missing)
}

// DepthPanic is the server's answer when it takes v for an int, or nil if v is one.
func DepthPanic(v cel.Value) error {
	if cel.Is[int64](v) {
		return nil
	}
	return fmt.Errorf("internal error: interface conversion: ref.Val is %s, not types.Int", cel.InterpreterType(v))
}
