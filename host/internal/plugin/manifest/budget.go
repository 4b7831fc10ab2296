package manifest

import (
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/budget"
	"github.com/proviso-mcp/proviso/host/internal/contract"
)

// Budget is #Budget.
type Budget struct {
	Characters int             `json:"characters,omitempty"`
	Argument   string          `json:"argument,omitempty"`
	Cut        []string        `json:"cut,omitempty"`
	Otherwise  *jsontree.Value `json:"otherwise,omitempty"`
}

func (v *Vetter) budget(at string, tool Tool) {
	v.Require(tool.Budget.Argument == "" || is(tool.Input.At(tool.Budget.Argument), contract.Integer),
		at+"/budget", "the argument %q is not an integer in the input", tool.Budget.Argument)
	if reply := tool.Budget.Otherwise; reply != nil {
		report := tool.Output.Check(reply)
		v.Require(report.OK() && len(report.Claims) == 0 && tool.ReadOnly && utf8.RuneCount(reply.JSON()) <= budget.Min,
			at+"/budget", "otherwise is for a readOnly tool, and must fit its output, hold no claim and have at most %d characters", budget.Min)
	}
	for _, cut := range tool.Budget.Cut {
		shape := tool.Output.At(cut)
		if field := tool.Output.Field(cut); field != nil && !field.Required && is(shape, contract.Object) {
			continue
		}
		if !v.Require(is(shape, contract.List, contract.String) && !strings.Contains(cut, "[]"),
			at+"/budget", "%q is not the dotted path of a list or string in the output, nor an optional struct at its top", cut) {
			continue
		}
		v.Require(!strings.HasPrefix(cut[strings.LastIndex(cut, ".")+1:], contract.LimitationField), at+"/budget", "a limitation cannot be cut")
		v.Require(shape.MinLength == 0 && shape.Patterns == nil && shape.Enum == nil && !shape.DateTime,
			at+"/budget", "cutting %q could break its own type", cut)
	}
}
