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
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
)

// ReadResource returns a resource whole. Limitations that it owes come as one more part.
func (p *Pipeline) ReadResource(ctx context.Context, caller client.Caller, uri string) ([]content.Resource, error) {
	owner, mimeType := p.Route(uri)
	if owner == nil {
		return nil, p.RefuseAndAudit(ctx, KindResource, "", unknownResource(uri))
	}
	var read abi.ReadResourceResult
	_, err := p.Run(ctx, &Operation{
		Handler: readOnly(AnyObject, AnyObject), Plugin: p.Loaded[owner.Name], Export: abi.ReadResource, client: caller,
		Kind: KindResource, Query: Query("uri", uri),
		Finish: func(_, result *jsontree.Value, guard *pairing.Guard) error {
			err := decodeInto(result, &read)
			blocks := make([]content.Block, len(read.Contents))
			for i := range read.Contents {
				part := &read.Contents[i]
				part.MIMEType, blocks[i] = cmp.Or(part.MIMEType, mimeType), content.Block{Type: content.TypeResource, Resource: part}
			}
			if err = cmp.Or(err, p.checkBlocks(owner, blocks)); err != nil {
				return err
			}
			if note := content.Owed(guard, blocks); note != "" {
				read.Contents = append(read.Contents, content.Resource{URI: uri + "#limitations", MIMEType: "text/plain", Text: note})
			}
			return nil
		},
	}, jsontree.NewObject().Set("uri", jsontree.NewString(uri)).JSON())
	return read.Contents, p.Refuse(err, owner.Name)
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
func (p *Pipeline) ListResources(ctx context.Context, cursor string) (page []manifest.Resource, next string, err error) {
	at, plugins, err := p.resume(cursor)
	if err = cmp.Or(require(p.caller(ctx), identity.Read), err); err != nil {
		return nil, "", p.RefuseAndAudit(ctx, KindListing, "", err)
	}
	for _, plugin := range plugins {
		if at.Plugin != plugin.Name {
			at = position{Plugin: plugin.Name}
		}
		fixed := plugin.Resources[min(at.Fixed, len(plugin.Resources)):]
		taken := fixed[:min(len(fixed), pageSize-len(page))]
		page, at.Fixed = append(page, taken...), at.Fixed+len(taken)
		more := len(taken) < len(fixed)
		if !more && slices.Contains(plugin.Exports(), abi.ListResources) {
			if more = len(page) == pageSize; !more {
				var listed []manifest.Resource
				listed, at.Cursor = p.listLive(ctx, plugin, at.Cursor, pageSize-len(page))
				page, more = append(page, listed...), at.Cursor != ""
			}
		}
		if more {
			encoded, _ := json.Marshal(at)
			next = base64.RawURLEncoding.EncodeToString(encoded)
			break
		}
	}
	guard := p.Guard()
	for i, r := range page {
		page[i].Description = guard.Append(r.Description, r.Title, r.Name, r.URI, r.MIMEType)
	}
	return page, next, p.Refuse(ctx.Err(), "")
}

// resume returns where a cursor points, and the plugins from there on.
func (p *Pipeline) resume(cursor string) (at position, rest []*mount.Plugin, err error) {
	if cursor == "" {
		return at, p.Plugins, nil
	}
	data, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || json.Unmarshal(data, &at) != nil || at.Fixed < 0 || p.Plugin(at.Plugin) == nil {
		return at, nil, fault.New(fault.Invalid, "The cursor is not one that this server gave.")
	}
	return at, p.Plugins[slices.Index(p.Plugins, p.Plugin(at.Plugin)):], nil
}

func (p *Pipeline) listLive(ctx context.Context, plugin *mount.Plugin, cursor string, limit int) ([]manifest.Resource, string) {
	var listed struct {
		Resources  []manifest.Resource
		NextCursor string
	}
	_, err := p.Run(ctx, &Operation{
		Handler: readOnly(AnyObject, abi.ListResourcesContract), Plugin: p.Loaded[plugin.Name], Export: abi.ListResources, Kind: KindListing,
		Finish: func(_, result *jsontree.Value, _ *pairing.Guard) error {
			return json.Unmarshal(result.JSON(), &listed)
		},
	}, jsontree.NewObject().Set("cursor", jsontree.NewString(cursor)).Set("limit", jsontree.NewInt(limit)).JSON())
	if err == nil && (len(listed.Resources) > limit || listed.NextCursor != "" && listed.NextCursor == cursor) {
		err = fault.New(fault.BadResult, "It ignored the limit or the cursor.")
	}
	if err != nil {
		p.Log.Printf("%s did not list its resources: %s", plugin.Name, p.publicError(err, plugin.Name))
		return nil, ""
	}
	return slices.DeleteFunc(listed.Resources, func(r manifest.Resource) bool {
		owner, _ := p.Route(r.URI)
		return owner != plugin // it may not describe another plugin's resources
	}), listed.NextCursor
}
