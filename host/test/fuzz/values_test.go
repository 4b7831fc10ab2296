package fuzz_test

import (
	"encoding/json"
	"strings"
	"testing"

	google "github.com/google/jsonschema-go/jsonschema"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser"
	"github.com/proviso-mcp/proviso/host/internal/contract/jsonschema"
)

// These read what an operator or a plugin wrote. They are here to spare each package a test program.

func FuzzGrantsAndOrigins(f *testing.F) {
	for _, seed := range []string{"a:http=b:8080=c", "a:browser", "HTTPS://Example.com:443/", "http://[2001:db8::1]:8080", "http://[2001:db8::1%25a]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		if grant, err := config.ParseGrant(written); err == nil && grant.String() != written {
			t.Fatalf("the grant is shown as %q", grant)
		}
		if origin, err := browser.ParseOrigin(written); err == nil {
			if again, err := browser.ParseOrigin(origin.String()); err != nil || again != origin {
				t.Fatalf("%q reads back as %q, %v", origin, again, err)
			}
		}
	})
}

// FuzzForeignSchemas holds that writing a schema's references out changes no verdict.
func FuzzForeignSchemas(f *testing.F) {
	const defs = `{"type":"object","$defs":{"n":{"type":"integer","minimum":1},"a/b":false},"properties":`
	f.Add(defs+`{"a":{"$ref":"#/$defs/n","description":"d"},"b":{"$ref":"#/$defs/n","maximum":3}},"required":["a"]}`,
		`{"a":2,"b":4}`)
	f.Add(defs+`{"$ref":{"items":{"$ref":"#/$defs/a~1b"}},"c":{"enum":[{"$ref":"#"}]}}}`, `{"$ref":[],"c":{"$ref":"#"}}`)
	f.Add(defs+`{"a":{"$ref":"#"}}}`, `{}`)
	f.Add(`{"type":"object","$REF":"#"}`, `{}`)
	f.Add(`{"type":"object","dependentRequired":{"definitions":["b"]}}`, `{"definitions":1}`)
	f.Fuzz(func(t *testing.T, source, value string) {
		tree, unread := jsontree.Parse([]byte(source))
		v, err := jsontree.Parse([]byte(value))
		if unread != nil || err != nil {
			return
		}
		schema, err := jsonschema.Compile(tree)
		if err != nil {
			return
		}
		got := schema.Check(v)
		var original google.Schema
		var decoded any
		if json.Unmarshal(tree.JSON(), &original) != nil || json.Unmarshal(v.JSON(), &decoded) != nil || strings.Contains(source, "$schema") {
			return
		}
		if resolved, err := original.Resolve(nil); err == nil {
			if want := resolved.Validate(decoded); (got == nil) != (want == nil) {
				t.Fatalf("%s gives %v, and the original %v", schema.JSON(), got, want)
			}
		}
	})
}
