// Package support holds the source of the helpers that generated code carries.
// Each subdirectory is an ordinary, tested package; gofile copies from it the
// declarations that a generated file uses.
package support

import "embed"

// ImportPath is the parent of every support package's import path.
const ImportPath = "github.com/crdwright/crdwright/internal/support"

// Sources has one directory for each support package.
//
//go:embed */*.go
var Sources embed.FS
