package gofile

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// wellKnownPaths are the imports that Sprintf and Ref know by name.
var wellKnownPaths = map[string]string{
	"base64":   "encoding/base64",
	"bytes":    "bytes",
	"cmp":      "cmp",
	"errors":   "errors",
	"field":    "k8s.io/apimachinery/pkg/util/validation/field",
	"fmt":      "fmt",
	"intstr":   "k8s.io/apimachinery/pkg/util/intstr",
	"json":     "encoding/json",
	"maps":     "maps",
	"math":     "math",
	"metav1":   "k8s.io/apimachinery/pkg/apis/meta/v1",
	"netip":    "net/netip",
	"reflect":  "reflect",
	"regexp":   "regexp",
	"resource": "k8s.io/apimachinery/pkg/api/resource",
	"slices":   "slices",
	"strconv":  "strconv",
	"strings":  "strings",
	"sync":     "sync",
	"time":     "time",
	"url":      "net/url",
	"utf8":     "unicode/utf8",
}

var versionName = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)

// Import returns the name under which the file imports importPath, whose last
// element must be its package name. Imports that stay unused are left out.
func (f *File) Import(importPath string) string {
	return f.importAs(importPath, path.Base(importPath))
}

func (f *File) importAs(importPath, wanted string) string {
	if name, known := f.importNames[importPath]; known {
		return name
	}
	// Kubernetes code says corev1, not v1.
	owner := wellKnownPaths[wanted]
	if versionName.MatchString(wanted) || owner != "" && owner != importPath {
		wanted = strings.ToLower(Name(path.Base(path.Dir(importPath)))) + wanted
	}
	name := f.freeName(wanted)
	f.importNames[importPath], f.importPaths[name] = name, importPath
	return name
}

// importBlock lists the standard library first, as goimports does.
func (f *File) importBlock(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	slices.Sort(paths)
	var standard, others strings.Builder
	for _, importPath := range paths {
		group := &standard
		if host, _, _ := strings.Cut(importPath, "/"); strings.Contains(host, ".") {
			group = &others
		}
		name := f.importNames[importPath] + " "
		if name == path.Base(importPath)+" " {
			name = ""
		}
		fmt.Fprintf(group, "\t%s%q\n", name, importPath)
	}
	separator := ""
	if standard.Len() > 0 && others.Len() > 0 {
		separator = "\n"
	}
	return "import (\n" + standard.String() + separator + others.String() + ")\n"
}
