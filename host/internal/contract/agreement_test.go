package contract

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
)

// sample is a CUE type, with a way to make JSON that often satisfies it.
type sample struct {
	cue   string
	value func() string
}

type sampler struct{ *rand.Rand }

func (r sampler) pick(options ...string) string { return options[r.IntN(len(options))] }

func (r sampler) scalar() sample {
	numbers := func() string { return r.pick("-1", "0", "1", "2", "3", "10", "11", "0.5", "2.5") }
	words := func() string {
		return r.pick(`""`, `" "`, `"a"`, `"ab"`, `"define"`, `"héé"`, `"2026-01-31T09:00:00Z"`)
	}
	switch r.IntN(3) {
	case 0:
		return sample{r.pick("int", "number", "int & >0 & <=10", "number & >=0.5 & <3", "uint8", "1 | 2 | 3", "int & !=2"), numbers}
	case 1:
		return sample{r.pick("string", "#Words", "#Phase", `=~"^a" & !~"b"`, "strings.MinRunes(2) & strings.MaxRunes(3)",
			"time.Time", `string & !=""`, `"a"`, `#Phase | "a"`), words}
	}
	return sample{r.pick("bool", "true", "null", "bool | null", "_"), func() string { return r.pick("true", "false", "null") }}
}

func (r sampler) sample(depth int) sample {
	s := r.scalar()
	switch choice := r.IntN(5); {
	case depth == 0:
	case choice == 0:
		s = r.list(depth)
	case choice == 1:
		s = r.object(depth)
	case choice == 2:
		a, b := s, r.object(depth)
		if a.cue != "_" {
			s = sample{"(" + a.cue + ") | " + b.cue, func() string { return r.pick(a.value(), b.value()) }}
		}
	}
	return sample{s.cue, func() string {
		if r.IntN(12) == 0 {
			return r.pick("7", `"x"`, "null", "[]", "{}", "true")
		}
		return s.value()
	}}
}

func (r sampler) list(depth int) sample {
	item := r.sample(depth - 1)
	return sample{"[...(" + item.cue + ")]" + r.pick("", " & list.MinItems(1)", " & list.MaxItems(2)"), func() string {
		items := make([]string, r.IntN(4))
		for i := range items {
			items[i] = item.value()
		}
		return "[" + strings.Join(items, ",") + "]"
	}}
}

func (r sampler) object(depth int) sample {
	a, b := r.sample(depth-1), r.sample(depth-1)
	source := fmt.Sprintf("{a!: %s, b?: %s, c: %s%s}", a.cue, b.cue, r.pick("*1 | int & >0", "int", "1"), r.pick("", ", ..."))
	return sample{source, func() string {
		var members []string
		for _, m := range []string{`"a":` + a.value(), `"b":` + b.value(), `"c":` + r.pick("1", "1", "2", "0")} {
			if r.IntN(8) > 0 {
				members = append(members, m)
			}
		}
		if r.IntN(8) == 0 {
			members = append(members, `"z":1`)
		}
		return "{" + strings.Join(members, ",") + "}"
	}}
}

// CUE is the authority on what a contract means.
func TestShapesAgreeWithCUE(t *testing.T) {
	r := sampler{rand.New(rand.NewPCG(1, 2))}
	verdicts, contracts := map[bool]int{}, 300
	if testing.Short() {
		contracts = 45
	}
	for range contracts {
		s := r.object(3)
		shape := mustCompile(t, s.cue)
		for range 10 {
			value := s.value()
			// The definition closes the structs, as a contract's are closed.
			source := preamble + "#C: " + s.cue + "\nout: #C & " + value
			want := cuecontext.New().CompileString(source).LookupPath(cue.ParsePath("out")).Validate(cue.Concrete(true))
			got := shape.Check(parse(t, value))
			if got.OK() != (want == nil) {
				t.Fatalf("contract %s\nvalue %s\nshape: %v\nCUE: %v", s.cue, value, got.Violations, want)
			}
			verdicts[got.OK()]++
		}
	}
	if min(verdicts[true], verdicts[false]) < contracts*2/3 {
		t.Errorf("the samples are lopsided: %v", verdicts)
	}
}
