package server

import (
	"cmp"
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/call/content"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
)

// The protocol versions that brought what older clients must do without.
const (
	sinceAudio     = "2025-03-26"
	sinceLinks     = "2025-06-18"
	sinceStateless = "2026-07-28"
)

// peer is the client of one request.
type peer struct {
	session *mcp.ServerSession
	version string
	able    *mcp.ClientCapabilities
	token   any // for progress
}

func peerOf[P mcp.Params](r *mcp.ServerRequest[P]) peer {
	return peer{r.Session, r.ProtocolVersion(), cmp.Or(r.ClientCapabilities(), &mcp.ClientCapabilities{}), r.Params.GetMeta()["progressToken"]}
}

func (p peer) stateless() bool { return p.version >= sinceStateless }

func (s surface) caller(ctx context.Context, p peer) client.Caller {
	caller := client.Caller{
		Changed: func(changes client.Changes) { s.changed(ctx, changes) },
		Log: func(level, plugin, message string) {
			_ = p.session.Log(ctx, &mcp.LoggingMessageParams{Level: mcp.LoggingLevel(level), Logger: plugin, Data: message})
		},
	}
	forms := p.able.Elicitation
	for kind, able := range map[client.Kind]bool{
		client.Form: forms != nil && (forms.Form != nil || forms.URL == nil), client.Page: forms != nil && forms.URL != nil,
		client.Sampling: p.able.Sampling != nil, client.Roots: p.able.RootsV2 != nil,
	} {
		if able {
			caller.Able = append(caller.Able, kind)
		}
	}
	if p.token != nil {
		reached := -1.0
		caller.Progress = func(done, total float64, message string) {
			if done > reached { // MCP has progress only rise, and a call may run twice
				reached = done
				_ = p.session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: p.token, Progress: done, Total: total, Message: message})
			}
		}
	}
	return caller
}

// block returns content as this client can take it.
func (p peer) block(b content.Block) mcp.Content {
	switch {
	case b.Type == content.TypeImage:
		return &mcp.ImageContent{MIMEType: b.MIMEType, Data: b.Data}
	case b.Type == content.TypeResource:
		return &mcp.EmbeddedResource{Resource: resourceContents(*b.Resource)}
	case b.Type == content.TypeAudio && p.version >= sinceAudio:
		return &mcp.AudioContent{MIMEType: b.MIMEType, Data: b.Data}
	case b.Type == content.TypeAudio:
		b.Text = "Audio was left out, because this client's version of MCP has none."
	case b.Type == content.TypeLink && p.version >= sinceLinks:
		return &mcp.ResourceLink{URI: b.URI, Name: b.Name, Description: b.Description, MIMEType: b.MIMEType}
	case b.Type == content.TypeLink:
		b.Text = "See the resource " + b.URI + ": " + b.Name
	}
	return &mcp.TextContent{Text: b.Text}
}

func resourceContents(r content.Resource) *mcp.ResourceContents {
	return &mcp.ResourceContents{URI: r.URI, MIMEType: r.MIMEType, Text: r.Text, Blob: r.Blob}
}
