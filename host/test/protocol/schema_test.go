package protocol_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestPublishedSchemasSuitEveryClient(t *testing.T) {
	t.Parallel()
	listed, err := hosttest.Connect(t, hosttest.Open(t, hosttest.Config(t.TempDir())), nil).ListTools(t.Context(), nil)
	hosttest.Must(t, err)
	practice := slices.DeleteFunc(slices.Clone(listed.Tools), func(tool *mcp.Tool) bool { return !strings.HasPrefix(tool.Name, "sd_") })
	if len(practice) != 30 || len(listed.Tools) > 40 {
		t.Errorf("there are %d sd_ tools, and %d in all where some clients allow 40", len(practice), len(listed.Tools))
	}
	c := hosttest.Config(t.TempDir())
	c.Plugins = []string{"all"}
	listed, err = hosttest.Connect(t, hosttest.Open(t, c), nil).ListTools(t.Context(), nil)
	hosttest.Must(t, err)
	for _, tool := range listed.Tools {
		for i, published := range []any{tool.InputSchema, tool.OutputSchema} {
			data, _ := json.Marshal(published)
			var schema jsonschema.Schema
			hosttest.Must(t, json.Unmarshal(data, &schema))
			if _, err := schema.Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true}); err != nil || schema.Type != "object" || strings.Contains(string(data), "$ref") {
				t.Errorf("%s: %v: %s", tool.Name, err, data)
			}
			for name, property := range schema.Properties {
				if i == 0 && property.Description == "" {
					t.Errorf("%s.%s has no description", tool.Name, name)
				}
			}
		}
	}
}
