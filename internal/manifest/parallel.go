package manifest

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// documentsAhead is how many documents for each worker may wait their turn. It
// keeps memory flat in the number of files.
const documentsAhead = 16

// mapDocuments runs work on the documents of in on all processors, and hands
// the results to use in input order. It returns the number of files.
func mapDocuments[T any](in Input, work func(document) (T, error), use func(T) error) (files int, err error) {
	type job struct {
		doc    document
		result T
		err    error
		done   chan struct{}
	}
	workers := runtime.GOMAXPROCS(0)
	todo, inOrder := make(chan *job, workers*documentsAhead), make(chan *job, workers*documentsAhead)
	group, ctx := errgroup.WithContext(context.Background())

	group.Go(func() (err error) {
		defer close(todo)
		defer close(inOrder)
		files, err = in.each(func(doc document) error {
			j := &job{doc: doc, done: make(chan struct{})}
			select {
			case inOrder <- j:
				todo <- j
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
		return err
	})
	for range workers {
		group.Go(func() error {
			for j := range todo {
				j.result, j.err = work(j.doc)
				j.doc = document{}
				close(j.done)
			}
			return nil
		})
	}
	group.Go(func() error {
		for j := range inOrder {
			if <-j.done; j.err != nil {
				return j.err
			}
			if err := use(j.result); err != nil {
				return err
			}
		}
		return nil
	})
	err = group.Wait()
	return files, err
}
