package manifest

import (
	"iter"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/contract"
)

// Audit is #Audit.
type Audit struct {
	Query      []string   `json:"query,omitempty"`
	QueryIfSet []string   `json:"queryIfSet,omitempty"`
	Returned   []Returned `json:"returned,omitempty"`
}

// Returned says where a tool's output has references.
type Returned struct {
	ID   string `json:"id"`
	Path string `json:"path,omitempty"`
}

// split returns the path of the struct that holds the id, with its final dot, and the rest.
func (r Returned) split() (holder, id string) {
	at := strings.LastIndex(r.ID, ".") + 1
	return r.ID[:at], r.ID[at:]
}

// In yields the id and the path of each such reference in a reply.
func (r Returned) In(reply *jsontree.Value) iter.Seq2[string, string] {
	holder, field := r.split()
	root := jsontree.NewObject().Set("reply", reply) // so that the reply itself has a path
	return func(yield func(string, string) bool) {
		for _, item := range root.Select(strings.TrimSuffix("reply."+holder, ".")) {
			for _, id := range item.Select(field) {
				if id.Kind == jsontree.String && !yield(id.Text, item.GetString(r.Path)) {
					return
				}
			}
		}
	}
}

// hasString also looks in each kind of item of a list that has several.
func hasString(shape *contract.Shape, path string) bool {
	list, field, _ := strings.Cut(path, "[].")
	inBranch := func(branch *contract.Shape) bool { return hasString(branch, field) }
	item := shape.At(list + "[]")
	return is(shape.At(path), contract.String) || item != nil && slices.ContainsFunc(item.Branches, inBranch)
}

func (v *Vetter) audit(at string, tool Tool) {
	for _, name := range slices.Concat(tool.Audit.Query, tool.Audit.QueryIfSet) {
		v.Require(tool.Input.Field(name) != nil, at+"/audit", "%q is not a field of the input.%s", name, fault.Suggest(name, tool.Input.FieldNames()))
	}
	for _, r := range tool.Audit.Returned {
		holder, _ := r.split()
		v.Require(hasString(tool.Output, r.ID), at+"/audit", "%q is not a string in the output", r.ID)
		v.Require(r.Path == "" || hasString(tool.Output, holder+r.Path), at+"/audit", "%q is not a string in the output", holder+r.Path)
	}
}
