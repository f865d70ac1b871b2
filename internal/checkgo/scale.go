package checkgo

import (
	"fmt"
	"strings"

	"github.com/crdwright/crdwright/internal/access"
	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/model"
)

// scaleChecks returns the checks of the values that the scale subresource reads.
func (c *Compiler) scaleChecks(root subject, statusOnly bool) string {
	scale := root.node.Kind.Subresources().Scale
	if scale == nil {
		return ""
	}
	code := ""
	if !statusOnly {
		code = c.scaleCheck(root, scale.SpecReplicasPath, model.Int)
	}
	code += c.scaleCheck(root, scale.StatusReplicasPath, model.Int)
	if scale.LabelSelectorPath != nil {
		code += c.scaleCheck(root, *scale.LabelSelectorPath, model.String)
	}
	return code
}

// scaleCheck follows a path through typed structs, and falls back on decoded
// JSON where the value may not be of the wanted form.
func (c *Compiler) scaleCheck(root subject, jsonPath string, wanted model.Form) string {
	method := map[model.Form]string{model.Int: "DecodedReplicas", model.String: "DecodedSelector"}[wanted]
	decoded := func() string {
		return fmt.Sprintf("%s.%s(%s, %s)\n", c.v, method, gofile.Quote(jsonPath), c.reader.Decoded(root.expr, root.node))
	}
	n, expr, present := root.node, root.expr, access.Always
	for name := range strings.SplitSeq(strings.TrimPrefix(jsonPath, "."), ".") {
		if n.Encoded || n.Form != model.Struct {
			return decoded()
		}
		if n = n.Property(name); n == nil {
			return ""
		}
		value := c.reader.Property(expr, n)
		expr, present = value.Expr, present.And(value.Present)
	}
	switch {
	case n.Encoded || n.Form != wanted || n.Schema.Nullable || wanted == model.Int && isUnsigned64(n):
		return decoded()
	case wanted == model.String:
		return ""
	}
	return access.When(present, fmt.Sprintf("%s.Replicas(%s, %s)\n", c.v, gofile.Quote(jsonPath), expr))
}
