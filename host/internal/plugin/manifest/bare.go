package manifest

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/contract/cueload"
	"github.com/proviso-mcp/proviso/host/internal/contract/jsonschema"
	"github.com/proviso-mcp/proviso/registry"
)

// PrefixSetting is the one setting that a bare module has.
const PrefixSetting = "prefix"

// bare returns the manifest of a module that has not run yet: it offers nothing, and asks for nothing.
func bare(pkg registry.Package) *Manifest {
	prefix := &contract.Shape{Type: contract.String, Patterns: []contract.Pattern{{Regexp: regexp.MustCompile(`^[\w-]{0,24}$`)}}}
	return &Manifest{
		Name: pkg.Name, Version: "unversioned", Bare: true, Positions: cueload.Positions{"": pkg.Folder},
		Description: "A hyper-mcp module, which says what it offers when it is mounted",
		Settings:    map[string]Setting{PrefixSetting: {Description: "put before the names of its tools and prompts", Type: prefix}},
	}
}

// Description is what a bare module's exports say, in MCP's terms.
type Description struct {
	Tools []struct {
		Name, Title, Description  string
		InputSchema, OutputSchema *jsontree.Value
		Annotations               struct {
			ReadOnlyHint                    bool
			DestructiveHint, IdempotentHint *bool
		}
	}
	Prompts []struct {
		Name string
		Prompt
	}
	Resources         []Resource
	ResourceTemplates []Template
}

// Describers returns those of a bare module's exports that describe it.
func Describers(exports []string) []string {
	if slices.Contains(exports, DescribeV1) && slices.Contains(exports, CallV1) {
		return []string{DescribeV1}
	}
	return slices.DeleteFunc([]string{ListTools, ListPrompts, ListResources, ListTemplates}, func(name string) bool { return !slices.Contains(exports, name) })
}

var (
	bareName = regexp.MustCompile(`^[\w./-]{1,128}$`)
	scheme   = regexp.MustCompile(`^[a-z][a-z0-9+.-]*:`)
)

// Described returns a bare module's manifest with what it offers now. The notes say what was left out.
func (m *Manifest) Described(d Description, exports []string, prefix string) (described *Manifest, notes []string) {
	described = new(*m)
	described.Prefix, described.v1 = prefix, slices.Contains(Describers(exports), DescribeV1)
	described.Tools, described.Prompts, described.Resources, described.Templates = map[string]Tool{}, map[string]Prompt{}, nil, nil
	leaveOut := func(name, reason string) {
		notes = append(notes, fmt.Sprintf("%s: %.100q is left out, because %s", m.Name, name, reason))
	}
	open := &contract.Shape{Type: contract.Object, Rest: &contract.Shape{}}
	for _, t := range d.Tools {
		tool := Tool{
			Handler: Handler{Description: t.Description, Input: open, Output: open, ReadOnly: t.Annotations.ReadOnlyHint},
			Title:   t.Title, Destructive: t.Annotations.DestructiveHint, Idempotent: t.Annotations.IdempotentHint,
			Budget: Budget{Characters: math.MaxInt32}, // it was not written with one
		}
		var err error
		if tool.InputSchema, err = jsonschema.Compile(t.InputSchema); err == nil && t.OutputSchema != nil {
			tool.OutputSchema, err = jsonschema.Compile(t.OutputSchema)
		}
		switch {
		case err != nil:
			leaveOut(t.Name, "its schema cannot be enforced: "+err.Error())
		case !bareName.MatchString(t.Name):
			leaveOut(t.Name, "it is not a tool's name")
		default:
			described.Tools[prefix+t.Name] = tool
		}
	}
	completed := slices.Contains(exports, Complete)
	for _, p := range d.Prompts {
		described.Prompts[prefix+p.Name] = Prompt{Title: p.Title, Description: p.Description, Arguments: p.Arguments, Completed: completed}
	}
	maps.DeleteFunc(described.Prompts, func(name string, _ Prompt) bool { return !bareName.MatchString(name) })
	described.Resources = slices.DeleteFunc(d.Resources, func(r Resource) bool { return !scheme.MatchString(r.URI) })
	for _, t := range d.ResourceTemplates {
		if t.Listed, t.Completed = false, completed; scheme.MatchString(t.URITemplate) && strings.Contains(t.URITemplate, "{") {
			described.Templates = append(described.Templates, t)
		} else {
			leaveOut(t.URITemplate, "a template needs a scheme and a variable")
		}
	}
	return described, notes
}
