package model

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// encodedStruct is what encoding/json makes of a struct.
type encodedStruct struct {
	// fields are in the order of declaration, one for each JSON name.
	fields []encodedField
	// decls are, by JSON name, all fields that controller-tools merges into that
	// property. It does not know that one field hides another.
	decls map[string][]*Decl
	// inlined are the inlined fields and their types, whose markers apply to the struct.
	inlined []*Decl
}

type encodedField struct {
	name     string
	variable *types.Var
	embedded []*types.Var
	tagged   bool
	options  []string
}

func (s *encodedStruct) field(name string) *encodedField {
	if i := slices.IndexFunc(s.fields, func(f encodedField) bool { return f.name == name }); i >= 0 {
		return &s.fields[i]
	}
	return nil
}

func (x *index) encodedStruct(declared *types.Struct) *encodedStruct {
	if s := x.structs[declared]; s != nil {
		return s
	}
	s := &encodedStruct{decls: map[string][]*Decl{}}
	x.collectDecls(s, declared, []*types.Struct{declared})
	candidates := candidateFields(declared, nil)
	for i, candidate := range candidates {
		hidden := false
		for j, rival := range candidates {
			hidden = hidden || i != j && rival.name == candidate.name && !candidate.beats(rival)
		}
		if !hidden {
			s.fields = append(s.fields, candidate)
		}
	}
	x.structs[declared] = s
	return s
}

// beats applies encoding/json's rule for two fields of one name: the shallower
// wins, then the tagged one, and otherwise neither is encoded.
func (f encodedField) beats(rival encodedField) bool {
	if len(f.embedded) != len(rival.embedded) {
		return len(f.embedded) < len(rival.embedded)
	}
	return f.tagged && !rival.tagged
}

func candidateFields(declared *types.Struct, embedded []*types.Var) []encodedField {
	var fields []encodedField
	for i := range declared.NumFields() {
		variable := declared.Field(i)
		tag := reflect.StructTag(declared.Tag(i)).Get("json")
		inner := structOf(variable.Type())
		if tag == "-" || !variable.Exported() && (!variable.Embedded() || inner == nil) {
			continue
		}
		parts := strings.Split(tag, ",")
		field := encodedField{name: parts[0], variable: variable, embedded: embedded, tagged: isTagName(parts[0]), options: parts[1:]}
		switch {
		case field.tagged:
			fields = append(fields, field)
		case !variable.Embedded() || inner == nil:
			field.name = variable.Name()
			fields = append(fields, field)
		case !slices.Contains(embedded, variable):
			fields = append(fields, candidateFields(inner, append(slices.Clip(embedded), variable))...)
		}
	}
	return fields
}

// isTagName reports whether encoding/json takes name from a tag.
func isTagName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}

// collectDecls reads tags as controller-tools does, for which `inline` counts.
func (x *index) collectDecls(s *encodedStruct, declared *types.Struct, enclosing []*types.Struct) {
	var inlined []*types.Var
	for i := range declared.NumFields() {
		variable := declared.Field(i)
		tag, tagged := reflect.StructTag(declared.Tag(i)).Lookup("json")
		parts, decl := strings.Split(tag, ","), x.fieldDecls[variable.Pos()]
		switch {
		case !tagged || tag == "-" || decl == nil:
		case parts[0] == "" || slices.Contains(parts[1:], "inline"):
			inlined = append(inlined, variable)
		default:
			s.decls[parts[0]] = append(s.decls[parts[0]], decl)
		}
	}
	for _, variable := range inlined {
		s.inlined = append(append(s.inlined, x.fieldDecls[variable.Pos()]), x.declsOf(variable.Type())...)
		if inner := structOf(variable.Type()); inner != nil && !slices.Contains(enclosing, inner) {
			x.collectDecls(s, inner, append(enclosing, inner))
		}
	}
}

// structOf returns the struct that t is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	declared, _ := t.Underlying().(*types.Struct)
	return declared
}
