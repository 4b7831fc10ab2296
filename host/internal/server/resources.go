package server

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/call/content"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
)

func (s surface) listResources(ctx context.Context, params *mcp.ListResourcesParams) (mcp.Result, error) {
	if params == nil {
		params = &mcp.ListResourcesParams{}
	}
	page, next, err := s.ws.ListResources(ctx, params.Cursor)
	if err != nil {
		return nil, protocolError(err, "")
	}
	result := &mcp.ListResourcesResult{Cacheable: uncached, NextCursor: next, Resources: []*mcp.Resource{}}
	for _, r := range page {
		result.Resources = append(result.Resources, &mcp.Resource{
			URI: r.URI, Name: r.Name, Title: r.Title, Description: r.Description, MIMEType: r.MIMEType, Meta: resourceMeta(r.MIMEType),
		})
	}
	return result, nil
}

func (s surface) listTemplates() *mcp.ListResourceTemplatesResult {
	result, guard := &mcp.ListResourceTemplatesResult{Cacheable: uncached, ResourceTemplates: []*mcp.ResourceTemplate{}}, s.ws.Guard()
	for _, p := range s.ws.Plugins {
		for _, t := range p.Templates {
			result.ResourceTemplates = append(result.ResourceTemplates, &mcp.ResourceTemplate{
				URITemplate: t.URITemplate, Name: t.Name, Title: t.Title, MIMEType: t.MIMEType,
				Description: guard.Append(t.Description, t.Title, t.Name, t.URITemplate, t.MIMEType),
			})
		}
	}
	return result
}

func (s surface) readResource(ctx context.Context, r *mcp.ReadResourceRequest) (mcp.Result, error) {
	var parts []content.Resource
	e := exchange{peerOf(r), "resource " + r.Params.URI, nil, r.Params.RequestState, r.Params.InputResponses}
	more, err := s.converse(ctx, e, func(caller client.Caller) (err error) {
		parts, err = s.ws.ReadResource(ctx, caller, r.Params.URI)
		return err
	})
	switch {
	case err != nil:
		return nil, protocolError(err, text.Clip(r.Params.URI, 2000))
	case more != nil:
		return &mcp.ReadResourceResult{Cacheable: uncached, InputRequests: more.requests, RequestState: more.state}, nil
	}
	result := &mcp.ReadResourceResult{Cacheable: uncached, Contents: []*mcp.ResourceContents{}}
	for _, part := range parts {
		contents := resourceContents(part)
		contents.Meta = resourceMeta(part.MIMEType)
		result.Contents = append(result.Contents, contents)
	}
	return result, nil
}
