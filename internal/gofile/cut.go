package gofile

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/crdwright/crdwright/internal/support"
)

type supportFile struct {
	name, text string
	syntax     *ast.File
	lines      *token.File
}

// parseSupport returns the declarations of a support package by name.
func parseSupport(pkg string) (map[string]*supportDecl, error) {
	names, err := fs.Glob(support.Sources, pkg+"/*.go")
	if err != nil {
		return nil, err
	}
	var files []supportFile
	topLevel := map[string]bool{}
	fset := token.NewFileSet()
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		text, err := support.Sources.ReadFile(name)
		if err != nil {
			return nil, err
		}
		syntax, err := parser.ParseFile(fset, name, text, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, supportFile{name, string(text), syntax, fset.File(syntax.Pos())})
		for _, decl := range syntax.Decls {
			for _, ident := range DeclaredNames(decl) {
				topLevel[ident.Name] = true
			}
		}
	}

	decls := map[string]*supportDecl{}
	methods := map[string][]*supportDecl{}
	for _, file := range files {
		cutter := newCutter(pkg, file, topLevel)
		for _, decl := range file.syntax.Decls {
			cut := cutter.cut(decl)
			for _, ident := range DeclaredNames(decl) {
				decls[ident.Name] = cut
			}
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv != nil {
				cut.method = fn.Name.Name
				receiver := firstIdent(fn.Recv.List[0].Type)
				methods[receiver] = append(methods[receiver], cut)
			}
		}
	}
	for receiver, list := range methods {
		decls[receiver].methods = append(decls[receiver].methods, list...)
	}
	return decls, nil
}

// DeclaredNames returns the names that decl adds to its package's scope.
func DeclaredNames(decl ast.Decl) []*ast.Ident {
	var names []*ast.Ident
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			names = append(names, decl.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			}
		}
	}
	return slices.DeleteFunc(names, func(name *ast.Ident) bool { return name.Name == "_" })
}

func firstIdent(expr ast.Expr) string {
	for node := range ast.Preorder(expr) {
		if ident, ok := node.(*ast.Ident); ok {
			return ident.Name
		}
	}
	return ""
}

// A cutter splits the declarations of one file into pieces.
type cutter struct {
	pkg      string
	file     supportFile
	topLevel map[string]bool
	imports  map[string]string

	decl *supportDecl
	done int
}

func newCutter(pkg string, file supportFile, topLevel map[string]bool) *cutter {
	imports := map[string]string{}
	for _, spec := range file.syntax.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // The parser checked it.
		name := path.Base(importPath)
		if versionName.MatchString(name) {
			name = path.Base(path.Dir(importPath))
		}
		if spec.Name != nil {
			name = spec.Name.Name
		}
		imports[name] = importPath
	}
	return &cutter{pkg: pkg, file: file, topLevel: topLevel, imports: imports}
}

func (c *cutter) cut(decl ast.Decl) *supportDecl {
	start := decl.Pos()
	if doc := docOf(decl); doc != nil {
		start = doc.Pos()
	}
	c.done = c.file.lines.Offset(start)
	c.decl = &supportDecl{file: c.file.name, offset: c.done}
	c.renameInDoc(decl)
	ast.Inspect(decl, c.visit)
	c.add(decl.End(), decl.End(), piece{})
	return c.decl
}

func docOf(decl ast.Decl) *ast.CommentGroup {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		return decl.Doc
	case *ast.GenDecl:
		return decl.Doc
	}
	return nil
}

// renameInDoc keeps a doc comment's subject in step with the declared name. An
// article goes, as it may not fit the new name.
func (c *cutter) renameInDoc(decl ast.Decl) {
	doc, names := docOf(decl), DeclaredNames(decl)
	if doc == nil || len(names) == 0 {
		return
	}
	name := names[0].Name
	for _, opening := range []string{"// ", "// A ", "// An "} {
		if strings.HasPrefix(doc.List[0].Text, opening+name+" ") {
			c.add(doc.Pos()+token.Pos(len("// ")), doc.Pos()+token.Pos(len(opening+name)), piece{ref: supportRef{c.pkg, name}})
			return
		}
	}
}

func (c *cutter) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.Ident:
		if c.topLevel[node.Name] && !c.isLocal(node) {
			c.add(node.Pos(), node.End(), piece{ref: supportRef{c.pkg, node.Name}})
		}
	case *ast.SelectorExpr:
		c.visitSelector(node)
		return false
	case *ast.FuncDecl:
		if node.Recv != nil { // A method keeps its name.
			c.inspect(node.Recv, node.Type, node.Body)
			return false
		}
	case *ast.Field:
		if _, mayBeMethod := node.Type.(*ast.FuncType); mayBeMethod && len(node.Names) == 1 {
			c.decl.selects = append(c.decl.selects, node.Names[0].Name)
		}
		c.inspect(node.Type)
		return false
	case *ast.CompositeLit:
		c.visitLiteral(node)
		return false
	}
	return true
}

func (c *cutter) visitSelector(node *ast.SelectorExpr) {
	ident, ok := node.X.(*ast.Ident)
	if !ok || c.imports[ident.Name] == "" || c.isLocal(ident) {
		c.decl.selects = append(c.decl.selects, node.Sel.Name)
		c.inspect(node.X)
		return
	}
	importPath := c.imports[ident.Name]
	if pkg, isSupport := strings.CutPrefix(importPath, support.ImportPath+"/"); isSupport {
		c.add(node.Pos(), node.End(), piece{ref: supportRef{pkg, node.Sel.Name}})
	} else {
		c.add(ident.Pos(), ident.End(), piece{importPath: importPath, importName: ident.Name})
	}
}

// visitLiteral takes a bare key for a field name, unless the literal is visibly
// a map or an array.
func (c *cutter) visitLiteral(node *ast.CompositeLit) {
	keysAreValues := false
	switch node.Type.(type) {
	case *ast.MapType, *ast.ArrayType:
		keysAreValues = true
	}
	if node.Type != nil {
		c.inspect(node.Type)
	}
	for _, element := range node.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && !keysAreValues {
			if _, bare := pair.Key.(*ast.Ident); bare {
				element = pair.Value
			}
		}
		c.inspect(element)
	}
}

func (c *cutter) inspect(nodes ...ast.Node) {
	for _, node := range nodes {
		ast.Inspect(node, c.visit)
	}
}

// isLocal relies on the parser's own resolution, which is enough to tell locals
// from the rest and, unlike type checking, needs no imported package.
func (c *cutter) isLocal(ident *ast.Ident) bool {
	return ident.Obj != nil && c.file.syntax.Scope.Lookup(ident.Name) != ident.Obj
}

// add replaces the source from start to end with p.
func (c *cutter) add(start, end token.Pos, p piece) {
	p.text = c.file.text[c.done:c.file.lines.Offset(start)]
	c.decl.pieces = append(c.decl.pieces, p)
	c.done = c.file.lines.Offset(end)
}
