package cellib

import (
	"errors"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/crdwright/crdwright/internal/support/cel"
)

// Quantity is a resource quantity. It is handled by pointer, as in the server, where
// a comparison can change its representation and with it the answer of IsInteger.
// The functions that make one are small enough to be inlined, which keeps it on the stack.
type Quantity struct {
	amount resource.Quantity
	// computed marks a sum or a difference, which the server does not take on the right of ==.
	computed bool
}

// ParseQuantity is CEL's quantity().
func ParseQuantity(s string) (*Quantity, error) {
	return new(Quantity).parse(s)
}

func (q *Quantity) parse(s string) (_ *Quantity, err error) {
	q.amount, err = resource.ParseQuantity(s)
	return q, err
}

// IsQuantity is CEL's isQuantity().
func IsQuantity(s string) bool {
	_, err := resource.ParseQuantity(s)
	return err == nil
}

// QuantityOf makes a fresh quantity of a constant, which calls on several goroutines share.
func QuantityOf(amount resource.Quantity) *Quantity {
	return &Quantity{amount: amount}
}

// IntQuantity makes a quantity of the integer operand of add() or sub().
func IntQuantity(n int64) *Quantity {
	return &Quantity{amount: *resource.NewQuantity(n, resource.DecimalExponent)}
}

// Add returns q + other.
func (q *Quantity) Add(other *Quantity) *Quantity {
	return new(Quantity).compute(q, other, false)
}

// Sub returns q - other.
func (q *Quantity) Sub(other *Quantity) *Quantity {
	return new(Quantity).compute(q, other, true)
}

func (q *Quantity) compute(left, right *Quantity, subtract bool) *Quantity {
	q.amount, q.computed = left.amount.DeepCopy(), true
	if subtract {
		q.amount.Sub(right.amount)
	} else {
		q.amount.Add(right.amount)
	}
	return q
}

// Compare returns -1, 0 or 1.
func (q *Quantity) Compare(other *Quantity) int64 {
	return int64(q.amount.Cmp(other.amount))
}

// Sign returns -1, 0 or 1.
func (q *Quantity) Sign() int64 {
	return int64(q.amount.Sign())
}

// Float returns the nearest double, roughly.
func (q *Quantity) Float() float64 {
	return q.amount.AsApproximateFloat64()
}

// IsInteger reports whether Integer succeeds.
func (q *Quantity) IsInteger() bool {
	_, ok := q.amount.AsInt64()
	return ok
}

// Integer returns q as an integer.
func (q *Quantity) Integer() (int64, error) {
	n, ok := q.amount.AsInt64()
	if !ok {
		return 0, errors.New("cannot convert value to integer")
	}
	return n, nil
}

// EqualValue reports whether both quantities are the same amount.
func (q *Quantity) EqualValue(other cel.Value) (bool, error) {
	right, err := operandAs[*Quantity](other)
	if err != nil {
		return false, err
	}
	if right.computed {
		return false, cel.ErrNoOverload
	}
	return q.amount.Equal(right.amount), nil
}

// InterpreterType names the Go type that holds q in the server.
func (q *Quantity) InterpreterType() string {
	if q.computed {
		return "*cel.Quantity"
	}
	return "cel.Quantity"
}

// TypeName returns the name of the type in CEL.
func (*Quantity) TypeName() string { return "kubernetes.Quantity" }
