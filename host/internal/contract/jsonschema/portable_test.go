package jsonschema

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

func parse(t *testing.T, source string) *jsontree.Value {
	t.Helper()
	v, err := jsontree.Parse([]byte(source))
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return v
}

// checkPortable also holds that the published schema admits a value which the original does.
func checkPortable(t *testing.T, source, want, value string) {
	t.Helper()
	original := parse(t, source)
	got := Portable(original)
	if got.String() != want || original.String() != source {
		t.Errorf("%s\n got %s\nwant %s", original, got, want)
	}
	for _, schema := range []*jsontree.Value{original, got} {
		compiled, err := Compile(schema)
		if err == nil {
			err = compiled.Check(parse(t, value))
		}
		if err != nil {
			t.Errorf("%s does not admit %s: %v", schema, value, err)
		}
	}
}

func TestPortableProperties(t *testing.T) {
	for _, c := range []struct{ source, want, value string }{
		{`{"type":"string","maxLength":200,"pattern":"\\S"}`, `{"type":"string","maxLength":200}`, `"a"`},
		{`{"type":"string","maxLength":2000,"pattern":"^\\d+$","description":"A code."}`,
			`{"type":"string","description":"A code. Pattern: ^\\d+$"}`, `"1"`},
		{`{"type":"string","format":"uri"}`, `{"type":"string","description":"Format: uri."}`, `"a:b"`},
		{`{"type":"string","enum":["","a"]}`, `{"type":"string","description":"One of: \"\", \"a\"."}`, `""`},
		{`{"type":"integer","enum":[1,2]}`, `{"type":"integer","description":"One of: 1, 2."}`, `2`},
		{`{"const":"a"}`, `{"enum":["a"]}`, `"a"`},
		{`{"type":"integer","format":"uint64","exclusiveMinimum":0.0,"maximum":18446744073709551615}`,
			`{"type":"integer","minimum":1}`, `1`},
		{`{"type":"integer","exclusiveMaximum":2.5}`, `{"type":"integer","maximum":2}`, `2`},
		{`{"type":"number","exclusiveMinimum":0.5}`, `{"type":"number","minimum":0.5}`, `0.6`},
		{`{"anyOf":[{"type":"string","enum":[""]},{"type":"string","pattern":"^a"}],"description":"A.","default":""}`,
			`{"type":"string","description":"A. Pattern: ^a","default":""}`, `""`},
		{`{"anyOf":[{"enum":[""]},{"type":"string","minLength":3}]}`,
			`{"anyOf":[{"description":"One of: \"\"."},{"type":"string","minLength":3}]}`, `""`},
		{`{"oneOf":[{"maxLength":900},{"minLength":901}]}`, `{"anyOf":[{},{}]}`, `"a"`},
		{`{"type":"array","maxItems":1000,"items":{"not":{"const":"b"}}}`, `{"type":"array","items":{}}`, `["a"]`},
		{`{"type":"array","prefixItems":[{"type":"integer"}],"items":{"type":"string"}}`,
			`{"type":"array","items":{}}`, `[1,"a"]`},
		{`{"type":"object","patternProperties":{"^a":true},"additionalProperties":false}`, `{"type":"object"}`, `{"a":1}`},
		{`{"type":"object","properties":{},"additionalProperties":{"pattern":"\\S"}}`,
			`{"type":"object","additionalProperties":{}}`, `{"a":"b"}`},
		{`{"properties":{"pattern":true},"default":{"pattern":"\\S"}}`,
			`{"properties":{"pattern":{}},"default":{"pattern":"\\S"}}`, `{"pattern":1}`},
	} {
		const before, after = `{"type":"object","properties":{"p":`, `}}`
		checkPortable(t, before+c.source+after, before+c.want+after, `{"p":`+c.value+`}`)
	}
}

func TestPortableTopIsAPlainObject(t *testing.T) {
	checkPortable(t, `{"type":"object"}`, `{"type":"object","properties":{}}`, `{}`)
	checkPortable(t,
		`{"type":"object","oneOf":[{"properties":{"op":{"const":"add"},"n":{}},"required":["n"]},`+
			`{"properties":{"op":{"const":"clear"}}}]}`,
		`{"type":"object","properties":{"op":{"anyOf":[{"enum":["add"]},{"enum":["clear"]}]},"n":{}}}`, `{"op":"clear"}`)
}
