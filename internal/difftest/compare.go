package difftest

import (
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdwright/crdwright/internal/server"
)

// Outcome is what came of one request.
type Outcome struct {
	Call
	// Errors are the server's.
	Errors field.ErrorList
	// RunServer repeats the server's validation, without its decoding.
	RunServer func() field.ErrorList
	// Difference is empty if the generated code did as the server.
	Difference string

	// judged is the object that the server validated.
	judged Object
}

// Compare gives r to the server and to the generated code. It fails if the Go
// type cannot hold r, or if no server could be asked it.
func (k *Kind) Compare(r Request) (Outcome, error) {
	resource, err := k.Server()
	if err != nil {
		return Outcome{}, err
	}
	if generation, _, _ := unstructured.NestedInt64(r.Old, "metadata", "generation"); generation < 0 {
		return Outcome{}, errors.New("the server stores no negative generation")
	}
	call, err := k.Call(r)
	if err != nil {
		return Outcome{}, err
	}
	if r.Operation == Default {
		return k.compareDefaults(resource, call)
	}
	prepared, err := prepare(resource, call.Sent)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Call: call, Errors: prepared.Validate(), RunServer: prepared.Validate, judged: prepared.Object}
	outcome.Difference = guard(func() string {
		got := call.Run()
		switch {
		case !k.holds(call.Old, r.Old, oldSpelling) || !k.holds(call.New, r.New, newSpelling):
			return "an argument was changed"
		case !slices.EqualFunc(got, call.Run(), func(a, b *field.Error) bool { return a.Error() == b.Error() }):
			return "a second call gave other errors, or another order"
		}
		return differenceFromServer(got, outcome.Errors, func() field.ErrorList {
			again, _ := prepare(resource, call.Sent) // It has not failed before.
			return again.Validate()
		})
	})
	return outcome, nil
}

// prepare does all that the server does with r before it validates.
func prepare(resource *server.Resource, r Request) (server.Prepared, error) {
	switch r.Operation {
	case Update:
		return resource.PrepareUpdate(r.Old, r.New)
	case StatusUpdate:
		return resource.PrepareStatusUpdate(r.Old, r.New)
	default:
		return resource.PrepareCreate(r.New)
	}
}

func guard(compare func() string) (difference string) {
	defer func() {
		if cause := recover(); cause != nil {
			difference = fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return compare()
}

func (k *Kind) holds(typed any, obj Object, s spelling) bool {
	fresh, err := k.typed(obj, s)
	return err == nil && reflect.DeepEqual(typed, fresh)
}

// differenceFromServer allows for the two things that generated code does not
// copy: the limit on run-time cost, and the random order in which a rule walks a map.
func differenceFromServer(got, want field.ErrorList, askAgain func() field.ErrorList) string {
	first := difference(got, want)
	if first == "" || mentions(want, "cost limit") || mentions(want, "cost budget") {
		return ""
	}
	for range 50 {
		if difference(got, askAgain()) == "" {
			return ""
		}
	}
	return first
}

func mentions(errs field.ErrorList, text string) bool {
	return slices.ContainsFunc(errs, func(err *field.Error) bool { return strings.Contains(err.Detail, text) })
}

// difference lists the (Field, Type, Detail) that only one side has.
func difference(generated, reference field.ErrorList) string {
	got, want := errorSet(generated), errorSet(reference)
	var lines []string
	for _, line := range sets.List(want.Difference(got)) {
		lines = append(lines, "server only:    "+line)
	}
	for _, line := range sets.List(got.Difference(want)) {
		lines = append(lines, "generated only: "+line)
	}
	return strings.Join(lines, "\n")
}

// asEncoded allows for a message that quotes invalid UTF-8 as Go holds it,
// where the server has been sent the replacement character.
var asEncoded = strings.NewReplacer("\xff", "\ufffd", `\xff`, "\ufffd")

func errorSet(errs field.ErrorList) sets.Set[string] {
	set := sets.New[string]()
	for _, err := range errs {
		set.Insert(fmt.Sprintf("%s | %s | %q", err.Field, string(err.Type), asEncoded.Replace(err.Detail)))
	}
	return set
}

// compareDefaults compares what Default leaves in the Go type with what a typed
// client would read back from the server.
func (k *Kind) compareDefaults(resource *server.Resource, call Call) (Outcome, error) {
	defaulted, err := resource.Decode(call.Sent.New)
	if err != nil {
		return Outcome{}, err
	}
	want, err := k.readBack(resource, defaulted)
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Call: call, Difference: guard(func() string {
		call.Run()
		got, err := k.readBack(resource, call.New)
		if err != nil {
			return "the defaulted object does not encode: " + err.Error()
		}
		if reflect.DeepEqual(want, got) {
			return ""
		}
		return "defaults differ (-server +generated):\n" + cmp.Diff(want, got)
	})}, nil
}

// readBack passes value through the Go type, and removes what the server would
// prune, which is no job of Default.
func (k *Kind) readBack(resource *server.Resource, value any) (Object, error) {
	var obj Object
	if err := convert(value, &obj); err != nil {
		return nil, err
	}
	pruning.Prune(obj, resource.Structural(), true)
	defaulting.PruneNonNullableNullsWithoutDefaults(obj, resource.Structural())
	if err := objectmeta.Coerce(nil, obj, resource.Structural(), true, false); err != nil {
		return nil, err
	}
	_, sent, err := k.send(obj, newSpelling)
	return sent, err
}
