// Command gen generates verified CRDs, validators and the rest of what
// controller-gen generates from marked Go types.
package main

import (
	"os"

	"github.com/crdwright/crdwright/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
