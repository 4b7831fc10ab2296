package sdk

import (
	"maps"
	"math"
	"slices"
	"strings"
)

// ResourceRequest names the resource to read.
type ResourceRequest struct {
	URI string `json:"uri"`
	// Vars holds the template's variables, decoded.
	Vars map[string]string `json:"-"`
}

var resources = map[string]func(*Call, ResourceRequest) (Content, error){}

// Resource registers the reader of a resource or template, by its uri or
// uriTemplate in the manifest. It runs read-only. In a template, {name} matches
// no slash, {+name} matches any text, and a last {?a,b} matches a query.
func Resource(uri string, read func(*Call, ResourceRequest) (Content, error)) {
	resources[uri] = read
	register(readResource, "", routeResource)
}

// routeResource prefers a fixed URI, and then the template that leaves least to its variables.
func routeResource(call *Call, asked readResourceRequest) (readResourceResult, error) {
	request := ResourceRequest{URI: asked.URI}
	best, least := "", math.MaxInt
	for _, template := range slices.Sorted(maps.Keys(resources)) {
		if vars, ok := match(template, request.URI); ok {
			if size := len(strings.Join(slices.Collect(maps.Values(vars)), " ")); size < least {
				best, least, request.Vars = template, size, vars
			}
		}
	}
	if best == "" {
		return readResourceResult{}, NotFound("MCP resource", request.URI,
			"%q has none of the forms %q.", request.URI, slices.Sorted(maps.Keys(resources)))
	}
	content, err := resources[best](call, request)
	return readResourceResult{Contents: []Embedded{{request.URI, content}}}, err
}

// ListResources registers what lists the resources of every template marked listed.
func ListResources(list func(*Call, ListRequest) (ResourcePage, error)) {
	register(listResources, "", list)
}
