// The evaluator runs compiled CEL. The test adds a file that declares Expressions.
//
// It runs with the library defaults of the oldest Go that generated code supports.
//
//go:debug default=go1.24
package main

import (
	"encoding/gob"
	"fmt"
	"log"
	"os"
	"reflect"
	"testing"

	"github.com/crdwright/crdwright/internal/celgo/celtest/fixture"
)

func main() {
	var request fixture.Request
	if err := gob.NewDecoder(os.Stdin).Decode(&request); err != nil {
		log.Fatal(err)
	}
	updates := fixture.Updates(request.Seed, request.Updates)
	answers := make([][]fixture.Answer, len(Expressions))
	for i, evaluate := range Expressions {
		for _, index := range request.Wanted[i] {
			answers[i] = append(answers[i], evaluate(updates[index], request.Measured[i]))
		}
	}
	if !reflect.DeepEqual(updates, fixture.Updates(request.Seed, request.Updates)) {
		log.Fatal("an expression changed its object")
	}
	if err := gob.NewEncoder(os.Stdout).Encode(answers); err != nil {
		log.Fatal(err)
	}
}

type expression func(update fixture.Update, measure bool) fixture.Answer

type reader[T any] func(*fixture.Sample) (value T, present bool)

func fallibleWithOld[T, R any](read reader[T], compiled func(self, oldSelf T, hasOld bool) (R, error)) expression {
	return func(update fixture.Update, measure bool) (answer fixture.Answer) {
		defer func() {
			if cause := recover(); cause != nil {
				answer.Outcome = fmt.Sprint("panic: ", cause)
			}
		}()
		self, present := read(update.New)
		if !present {
			return fixture.Answer{Outcome: "self is absent"}
		}
		var oldSelf T
		var hasOld bool
		if update.Old != nil {
			oldSelf, hasOld = read(update.Old)
		}
		answer.Outcome = fixture.Outcome(compiled(self, oldSelf, hasOld))
		if measure {
			answer.Allocations = testing.AllocsPerRun(1, func() { _, _ = compiled(self, oldSelf, hasOld) })
		}
		return answer
	}
}

func plainWithOld[T, R any](read reader[T], compiled func(self, oldSelf T, hasOld bool) R) expression {
	return fallibleWithOld(read, func(self, oldSelf T, hasOld bool) (R, error) { return compiled(self, oldSelf, hasOld), nil })
}

func fallible[T, R any](read reader[T], compiled func(self T) (R, error)) expression {
	return fallibleWithOld(read, func(self, _ T, _ bool) (R, error) { return compiled(self) })
}

func plain[T, R any](read reader[T], compiled func(self T) R) expression {
	return fallibleWithOld(read, func(self, _ T, _ bool) (R, error) { return compiled(self), nil })
}
