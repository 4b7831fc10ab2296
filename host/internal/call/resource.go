package call

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/call/content"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
)

// ReadResource returns a resource whole. Limitations that it owes come as one more part.
func (h *Host) ReadResource(ctx context.Context, caller client.Caller, uri string) ([]content.Resource, error) {
	owner, mimeType := h.Route(uri)
	if owner == nil {
		return nil, h.turnAway(ctx, manifest.ReadResource, "", unknownResource(uri))
	}
	var read struct{ Contents []content.Resource }
	_, err := h.run(ctx, &operation{
		Handler: reading(anObject, anObject), plugin: h.plugins[owner.Name], export: manifest.ReadResource, caller: caller,
		finish: func(_, result *jsontree.Value, guard *pairing.Guard) (*jsontree.Value, error) {
			err := decodeInto(result, &read)
			blocks := make([]content.Block, len(read.Contents))
			for i := range read.Contents {
				part := &read.Contents[i]
				part.MIMEType, blocks[i] = cmp.Or(part.MIMEType, mimeType), content.Block{Type: content.TypeResource, Resource: part}
			}
			if err = cmp.Or(err, h.checkBlocks(owner, blocks)); err != nil {
				return nil, err
			}
			if note := content.Owed(guard, blocks); note != "" {
				read.Contents = append(read.Contents, content.Resource{URI: uri + "#limitations", MIMEType: "text/plain", Text: note})
			}
			return result, nil
		},
	}, jsontree.NewObject().Set("uri", jsontree.NewString(uri)).JSON())
	return read.Contents, h.refuse(err, owner.Name)
}

func unknownResource(uri string) error {
	shown := text.Clip(uri, 200)
	return fault.Missing("MCP resource", shown, "No mounted plugin serves %q.", shown)
}

const pageSize = 100

// position is a place in the listing of all resources: in one plugin's fixed
// resources, or else in those that its module lists.
type position struct {
	Plugin string `json:"p"`
	Fixed  int    `json:"f,omitempty"` // how many have been listed
	Cursor string `json:"c,omitempty"` // the module's own
}

// ListResources returns a page of resources as they are now, and the cursor of
// the next page if there is one. A plugin that fails to list its own is logged and passed over.
func (h *Host) ListResources(ctx context.Context, cursor string) (page []manifest.Resource, next string, err error) {
	at, plugins, err := h.resume(cursor)
	if err = cmp.Or(require(h.caller(ctx), identity.Read), err); err != nil {
		return nil, "", h.turnAway(ctx, manifest.ListResources, "", err)
	}
	for _, p := range plugins {
		if at.Plugin != p.Name {
			at = position{Plugin: p.Name}
		}
		fixed := p.Resources[min(at.Fixed, len(p.Resources)):]
		taken := fixed[:min(len(fixed), pageSize-len(page))]
		page, at.Fixed = append(page, taken...), at.Fixed+len(taken)
		more := len(taken) < len(fixed)
		if !more && slices.Contains(p.Exports(), manifest.ListResources) {
			if more = len(page) == pageSize; !more {
				var listed []manifest.Resource
				listed, at.Cursor = h.listLive(ctx, p, at.Cursor, pageSize-len(page))
				page, more = append(page, listed...), at.Cursor != ""
			}
		}
		if more {
			encoded, _ := json.Marshal(at)
			next = base64.RawURLEncoding.EncodeToString(encoded)
			break
		}
	}
	guard := h.Guard()
	for i, r := range page {
		page[i].Description = guard.Append(r.Description, r.Title, r.Name, r.URI, r.MIMEType)
	}
	return page, next, h.refuse(ctx.Err(), "")
}

// resume returns where a cursor points, and the plugins from there on.
func (h *Host) resume(cursor string) (at position, rest []*mount.Plugin, err error) {
	if cursor == "" {
		return at, h.Plugins, nil
	}
	data, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || json.Unmarshal(data, &at) != nil || at.Fixed < 0 || h.Plugin(at.Plugin) == nil {
		return at, nil, fault.New(fault.Invalid, "The cursor is not one that this server gave.")
	}
	return at, h.Plugins[slices.Index(h.Plugins, h.Plugin(at.Plugin)):], nil
}

func (h *Host) listLive(ctx context.Context, p *mount.Plugin, cursor string, limit int) ([]manifest.Resource, string) {
	var listed struct {
		Resources  []manifest.Resource
		NextCursor string
	}
	_, err := h.run(ctx, &operation{
		Handler: reading(anObject, resourceList), plugin: h.plugins[p.Name], export: manifest.ListResources,
		finish: func(_, result *jsontree.Value, _ *pairing.Guard) (*jsontree.Value, error) {
			return result, json.Unmarshal(result.JSON(), &listed)
		},
	}, jsontree.NewObject().Set("cursor", jsontree.NewString(cursor)).Set("limit", jsontree.NewInt(limit)).JSON())
	if err == nil && (len(listed.Resources) > limit || listed.NextCursor != "" && listed.NextCursor == cursor) {
		err = fault.New(fault.BadResult, "It ignored the limit or the cursor.")
	}
	if err != nil {
		h.log.Printf("%s did not list its resources: %s", p.Name, h.refusalFor(err, p.Name))
		return nil, ""
	}
	return slices.DeleteFunc(listed.Resources, func(r manifest.Resource) bool {
		owner, _ := h.Route(r.URI)
		return owner != p // it may not describe another plugin's resources
	}), listed.NextCursor
}
