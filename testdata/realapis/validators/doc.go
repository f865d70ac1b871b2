// Package validators runs generated validators beside the API server's own
// code, on three real APIs and on the test API in ../features.
//
// The validators are generated for each run. Besides those of go test, these
// flags follow the package's name:
//
//	-apis gateway,features  generate and test only these
//	-seed N -walks N        choose the objects, and how many
//	-keep DIR               keep the generated code
package validators
