package contract

import (
	"encoding/json"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

const preamble = `import ("list", "strings", "time", "struct")
_imports: [list.MinItems, strings.MinRunes, time.Time, struct.MinFields]
#Phase: "discover" | "define"
// Some words.
#Words: string & =~"\\S" & strings.MaxRunes(5)
#Claim: {
	@claim()
	kind!: "claim"
	limitation!: string
}
#Note: {kind!: "note", text!: string}
#Tree: {kids?: [...#Tree]}
#Open: {a?: int, ...}
`

func compileSource(source string) (*Shape, error) {
	v := cuecontext.New().CompileString(preamble+"contract: "+source, cue.Filename("plugin.cue"))
	return Compile(v.LookupPath(cue.ParsePath("contract")))
}

// mustCompile passes the shape through JSON, as every shape in a manifest goes.
func mustCompile(t *testing.T, source string) *Shape {
	t.Helper()
	compiled, err := compileSource(source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	data, err := json.Marshal(compiled)
	var shape Shape
	if err != nil || json.Unmarshal(data, &shape) != nil {
		t.Fatalf("%s does not survive JSON: %v", source, err)
	}
	return &shape
}

func parse(t *testing.T, source string) *jsontree.Value {
	t.Helper()
	v, err := jsontree.Parse([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestSchema(t *testing.T) {
	for source, want := range map[string]string{
		`{n: *10 | int & >0 & <=100}`: `"n":{"type":"integer","exclusiveMinimum":0,"maximum":100,"default":10}`,
		`{p: *"define" | #Phase}`:     `"p":{"type":"string","enum":["define","discover"],"default":"define"}`,
		`{w!: #Words}`:                `"w":{"type":"string","maxLength":5,"pattern":"\\S","description":"Some words."}},"required":["w"]`,
		`{at?: time.Time}`:            `"at":{"type":"string","format":"date-time"}`,
		`{l: *[] | [...string]}`:      `"l":{"type":"array","items":{"type":"string"},"default":[]}`,
		`{m?: [string]: int}`:         `"additionalProperties":{"type":"integer"}`,
		`{s?: string | null}`:         `"s":{"anyOf":[{"type":"string"},{"type":"null"}]}`,
		`{n?: uint8 & <=9}`:           `"n":{"type":"integer","minimum":0,"maximum":9}`,
		`{s?: =~"(?i)a"}`:             `"s":{"type":"string"}`,
		`{o?: or(["x", "y"])}`:        `"o":{"type":"string","enum":["x","y"]}`,
		`{p?: #Phase & !="define"}`:   `"p":{"type":"string","enum":["discover"]}`,

		`{l!: [...int] & list.MinItems(2)}`: `"l":{"type":"array","minItems":2,"items":{"type":"integer"}}`,
	} {
		if got := mustCompile(t, source).Schema().String(); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestArgumentsAsModelsSendThem(t *testing.T) {
	shape := mustCompile(t, `{n: *7 | int, on?: bool, tags?: [...string], name?: string, x?: number, o?: {a!: int}, u?: int | null}`)
	for sent, want := range map[string]string{
		`{"n":"5"}`:                 `{"n":5}`,
		`{"n":5.0}`:                 `{"n":5}`,
		`{"n":"5.0"}`:               `{"n":5}`,
		`{"n":null,"on":null}`:      `{"n":7}`,
		`{"on":1}`:                  `{"on":true,"n":7}`,
		`{"on":"0"}`:                `{"on":false,"n":7}`,
		`{"on":"Y"}`:                `{"on":true,"n":7}`,
		`{"on":"off"}`:              `{"on":false,"n":7}`,
		`{"on":"True"}`:             `{"on":true,"n":7}`,
		`{"tags":"[\"a\",\"b\"]"}`:  `{"tags":["a","b"],"n":7}`,
		`{"name":17,"x":"1.5"}`:     `{"name":"17","x":1.5,"n":7}`,
		`{"o":"{\"a\":\"1\"}"}`:     `{"o":{"a":1},"n":7}`,
		`{"u":"3"}`:                 `{"u":3,"n":7}`,
		`{"u":null,"name":"[true"}`: `{"u":null,"name":"[true","n":7}`,
	} {
		if report := shape.CheckArguments(parse(t, sent)); !report.OK() || report.Value.String() != want {
			t.Errorf("%s: got %s %v, want %s", sent, report.Value, report.Violations, want)
		}
	}
	for _, sent := range []string{`{"n":5.5}`, `{"n":"many"}`, `{"n":1e400}`, `{"n":99999999999999999999}`, `{"on":2}`, `{"on":""}`, `{"on":"maybe"}`, `{"on":[]}`, `{"tags":"a"}`} {
		if shape.CheckArguments(parse(t, sent)).OK() {
			t.Errorf("%s was accepted", sent)
		}
	}
}

func TestMessages(t *testing.T) {
	shape := mustCompile(t, `{projectId?: #Words, phase?: #Phase, nodes?: [...{n!: int & >=1}], item?: #Claim | #Note}`)
	for sent, want := range map[string]string{
		`{"project_id":"p"}`:                `project_id is not a known field; the fields are projectId, phase, nodes, item. Did you mean "projectId"?`,
		`{"phase":"defin"}`:                 `phase must be one of "discover", "define"; got "defin". Did you mean "define"?`,
		`{"projectId":"toolong"}`:           `projectId must be text (at most 5 characters, not blank); got 7 characters.`,
		`{"nodes":[{"n":1},{"n":0}]}`:       `nodes[1].n must be a whole number (at least 1); got 0.`,
		`{"nodes":[{}]}`:                    `nodes[0].n is required: a whole number (at least 1).`,
		`{"item":{"kind":"note"}}`:          `item.text is required: text.`,
		`[]`:                                `The value must be an object (with projectId, phase, nodes, item); got a list of 0 items.`,
		`{"item":{"kind":"note","text":1}}`: `item.text must be text; got 1.`,
	} {
		report := shape.Check(parse(t, sent))
		if len(report.Violations) != 1 || report.Violations[0].String() != want {
			t.Errorf("%s\n got %v\nwant %s", sent, report.Violations, want)
		}
	}
}

func TestClaimsAreFoundWhereverTheTypeGoes(t *testing.T) {
	const claim = `{"kind":"claim","limitation":"x"}`
	for source, value := range map[string]string{
		`{a!: #Claim}`:                                `{"a":` + claim + `}`,
		`{a!: [...#Note | #Claim]}`:                   `{"a":[{"kind":"note","text":""},` + claim + `]}`,
		`{a!: {#Claim, extra?: int}}`:                 `{"a":` + claim + `}`,
		`{a!: #Claim & {limitation!: "x"}}`:           `{"a":` + claim + `}`,
		`{a!: {...} | #Claim}`:                        `{"a":` + claim + `}`,
		`{a: *null | #Claim}`:                         `{"a":` + claim + `}`,
		`{[string]: #Claim}`:                          `{"a":` + claim + `}`,
		"{\n@claim()\nkind!: _, limitation!: string}": claim,
	} {
		if report := mustCompile(t, source).Check(parse(t, value)); !report.OK() || len(report.Claims) != 1 {
			t.Errorf("%s: %d claims, violations %v", source, len(report.Claims), report.Violations)
		}
	}
}

func TestStructsAreClosedUnlessTheySayOtherwise(t *testing.T) {
	for source, open := range map[string]bool{
		`{a?: int}`: false, `{a?: int, ...}`: true, `{[string]: int}`: true, `{}`: false,
		`#Open`: true, `{#Open, b?: int}`: true, `{a?: int} | null`: false, `{#Open, b?: int, ...}`: true,
	} {
		if got := mustCompile(t, source).Check(parse(t, `{"z":1}`)).OK(); got != open {
			t.Errorf("%s: open is %v", source, got)
		}
	}
}

func TestCostlyOrUnclearContractsAreRefusedWithAPosition(t *testing.T) {
	for source, want := range map[string]string{
		`#Tree`:                                "recursive",
		`{l?: [...int] & list.UniqueItems()}`:  "UniqueItems",
		`{a: int, b: >a}`:                      "cannot use",
		`{a: string, b: a}`:                    "one field's value in another",
		`{m?: [=~"^a"]: int}`:                  "a pattern other than [string]",
		`{m?: struct.MinFields(1)}`:            "cannot use",
		`{l?: [int, string]}`:                  "[...T]",
		`{b?: bytes}`:                          "the type bytes",
		`{n?: int & string}`:                   "conflicting values",
		"{\n@claim()\ntext!: string}":          "needs the field limitation",
		`{c?: {limitation!: string} @claim()}`: "inside the braces",
		`{k: *1 | int, if k == 1 {x!: int}}`:   "if or for",
	} {
		_, err := compileSource(source)
		if err == nil {
			t.Errorf("%s was accepted", source)
		} else if got := errors.Details(err, nil); !strings.Contains(got, want) || !strings.Contains(got, "plugin.cue:") {
			t.Errorf("%s: got %q, want %q and a position", source, got, want)
		}
	}
}

func TestACostlyContractCannotMakeAValueCostly(t *testing.T) {
	for source, value := range map[string]string{
		`{s!: !~"a{1000}a{1000}a{1000}b"}`:                                `{"s":"` + strings.Repeat("a", 200_000) + `"}`,
		`{l!: [...{d: *"` + strings.Repeat("a", 50_000) + `" | string}]}`: `{"l":[` + strings.Repeat("{},", 3000) + `{}]}`,
	} {
		if got := mustCompile(t, source).Check(parse(t, value)).Violations; len(got) != 1 || !strings.Contains(got[0].Problem, "too much work") {
			t.Errorf("%.40s: got %v", source, got)
		}
	}
}
