// Package celtest holds the differential tests of the CEL compiler. Each test
// compiles a batch of expressions into one Go program, runs it on seeded objects
// of the fixture API, and compares every value and error text with what the API
// server's own CEL code gives.
//
// To add a case, add a line to a file in testdata/cases. To try one expression
// and read its Go:
//
//	go test ./internal/celgo/celtest -run Cases -expr 'self.s.size() > 1' -emit /tmp/rules.go
//
// A random expression that fails is shown with its seed, which -seed runs again.
package celtest
