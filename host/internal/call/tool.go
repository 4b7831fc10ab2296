package call

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// CallTool runs a tool on JSON arguments, for a caller that can only wait for one JSON object.
// Blocks that are not just that object again are added to it as "content".
func (h *Host) CallTool(ctx context.Context, name string, arguments []byte) (*jsontree.Value, error) {
	reply, err := h.CallToolFor(ctx, client.Caller{}, name, arguments)
	if err != nil {
		return nil, err
	}
	blocks := besides(reply.Structured, reply.Blocks)
	if len(blocks) == 0 && reply.Structured != nil {
		return reply.Structured, nil
	}
	data, err := json.Marshal(blocks)
	if err != nil {
		return nil, err
	}
	listed, err := jsontree.Parse(data)
	if reply.Structured == nil {
		return jsontree.NewObject().Set("content", listed), err
	}
	return jsontree.NewObject().Set("structuredContent", reply.Structured).Set("content", listed), err
}

// CallToolFor runs a tool for a caller that can do more. Here and for resources
// and prompts, the error may be client.Questions: then call again with the answers.
func (h *Host) CallToolFor(ctx context.Context, caller client.Caller, name string, arguments []byte) (Reply, error) {
	owner, served := h.Tools[name]
	if !served {
		return Reply{}, h.turnAway(ctx, manifest.CallTool, name, h.unknownTool(text.Clip(name, 100)))
	}
	c := &toolCall{host: h, owner: owner, tool: owner.Tools[name]}
	op := &operation{
		Handler: c.tool.Handler, schema: c.tool.InputSchema, plugin: h.plugins[owner.Name], caller: caller,
		export: owner.ToolExport(), name: strings.TrimPrefix(name, owner.Prefix),
		budget: func(input *jsontree.Value) int { return h.budgetFor(c.tool.Budget, input) },
		unwrap: c.unwrap, finish: c.finish,
		tool: &c.tool, sent: func() *jsontree.Value { return c.reply.Structured },
	}
	if _, err := h.run(ctx, op, arguments); err != nil {
		return Reply{}, h.refuse(err, name)
	}
	return c.reply, nil
}

func (h *Host) unknownTool(name string) error {
	details := struct {
		Name string `json:"name"`
	}{name}
	if slices.Contains(h.LeftOut, name) {
		return fault.New(fault.Denied, "The tool %s writes or needs the store, and this server is read-only.", name).With(details)
	}
	return fault.New(fault.Invalid, "There is no tool %q.%s", name, fault.Suggest(name, slices.Sorted(maps.Keys(h.Tools)))).With(details)
}
