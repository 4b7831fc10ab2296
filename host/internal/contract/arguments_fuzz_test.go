package contract

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// FuzzArguments holds that whatever a model's spelling is turned into satisfies the contract as it is written.
func FuzzArguments(f *testing.F) {
	shape, err := compileSource(`{
		count: *10 | int & >0 & <=100, ratio?: number & <1.5, on?: bool, phase?: #Phase, words?: [...#Words] & list.MaxItems(3)
		at?: time.Time, item?: #Claim | #Note, id?: int | string | null, open?: #Open, sizes?: [string]: int
	}`)
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range []string{
		`{"count":"5","on":"true","phase":null,"words":"[\"a\"]"}`, `{"count":5.0,"ratio":"1e-400","id":1e2,"sizes":{"a":"-0"}}`,
		`{"item":"{\"kind\":\"note\",\"text\":5}","at":"2020-01-02T03:04:05Z","open":{"a":1e999999999,"b":[]}}`, `{"cuont":1}`, `"{}"`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arguments string) {
		v, err := jsontree.Parse([]byte(arguments))
		if err != nil {
			return
		}
		before := v.String()
		exact, loose := shape.Check(v), shape.CheckArguments(v)
		switch {
		case v.String() != before:
			t.Fatalf("checking changed it to %s", v)
		case exact.OK() && (!loose.OK() || loose.Value.String() != exact.Value.String()):
			t.Fatalf("valid arguments became %s: %v", loose.Value, loose.Violations)
		case loose.OK():
			if again := shape.Check(parse(t, loose.Value.String())); !again.OK() {
				t.Fatalf("it became %s: %v", loose.Value, again.Violations)
			}
		}
	})
}
