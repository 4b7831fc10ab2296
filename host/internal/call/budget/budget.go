// Package budget shortens a tool's result to a limit.
package budget

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

const (
	// Default is in bytes, because clients count bytes, and cut or drop a reply that is much longer.
	Default = 36_000
	// Min is the lowest budget that can be set, in characters.
	Min = 128
)

// Limit is the most that a reply may have of both.
type Limit struct{ Characters, Bytes int }

// Less returns what is left of the limit after a text.
func (l Limit) Less(text string) Limit {
	return Limit{l.Characters - utf8.RuneCountInString(text), l.Bytes - len(text)}
}

// Admits reports whether a text is within the limit.
func (l Limit) Admits(text []byte) bool {
	return len(text) <= l.Bytes && (len(text) <= l.Characters || utf8.RuneCount(text) <= l.Characters)
}

// Exceeded returns the refusal of a reply that is over the limit.
func (l Limit) Exceeded() error {
	size := fmt.Sprintf("%d characters", l.Characters)
	if l.Bytes <= l.Characters {
		size = fmt.Sprintf("%d bytes", l.Bytes)
	} else if l.Bytes < l.Characters*utf8.UTFMax {
		size += fmt.Sprintf(" and %d bytes", l.Bytes)
	}
	return fault.New(fault.BudgetExceeded, "The reply does not fit in %s. Ask for less, or raise the budget.", size)
}

// Fitted is a result within its budget, with the JSON that was measured.
type Fitted struct {
	*jsontree.Value
	Encoded []byte
}

// Fit returns finish(result), shortened until its JSON is within the limit. Each cut is the dotted
// path of a list, which loses whole items from its end, of a string, or of an object, which goes whole.
// A later one is touched only if emptying the earlier ones was not enough. The result is not changed.
//
// Whatever finish adds is counted and never cut, and it sees only what is kept.
func Fit(result *jsontree.Value, limit Limit, cuts []string, finish func(*jsontree.Value) *jsontree.Value) (*Fitted, error) {
	measure := func(v *jsontree.Value) *Fitted {
		if encoded := v.JSON(); limit.Admits(encoded) {
			return &Fitted{v, encoded}
		}
		return nil
	}
	try := func(v *jsontree.Value) *Fitted {
		fitted := measure(v)
		if fitted == nil {
			return nil
		}
		if finished := finish(v); finished != v {
			return measure(finished)
		}
		return fitted
	}
	if whole := try(result); whole != nil {
		return whole, nil
	}
	for _, cut := range cuts {
		path := strings.Split(cut, ".")
		length := lengthAt(result, path)
		if length == 0 {
			continue
		}
		var best *Fitted
		sort.Search(min(length, limit.Characters), func(keep int) bool {
			fitted := try(marked(shortened(result, path, keep), cut, length-keep))
			if fitted != nil {
				best = fitted
			}
			return fitted == nil
		})
		if best != nil {
			return best, nil
		}
		result = marked(shortened(result, path, 0), cut, length)
	}
	return nil, limit.Exceeded()
}

func lengthAt(v *jsontree.Value, path []string) int {
	for _, name := range path {
		if v = v.Get(name); v == nil {
			return 0
		}
	}
	if v.Kind == jsontree.Object {
		return 1
	}
	return len(v.Items) + utf8.RuneCountInString(v.Text)
}

func shortened(v *jsontree.Value, path []string, keep int) *jsontree.Value {
	if len(path) == 1 && v.Get(path[0]).Kind == jsontree.Object {
		v = v.Copy()
		v.Members = slices.DeleteFunc(v.Members, func(m jsontree.Member) bool { return m.Name == path[0] })
		return v
	}
	if len(path) > 0 {
		return v.Copy().Set(path[0], shortened(v.Get(path[0]), path[1:], keep))
	}
	if v.Kind == jsontree.List {
		return jsontree.NewList(v.Items[:keep]...)
	}
	end := 0
	for range keep {
		_, size := utf8.DecodeRuneInString(v.Text[end:])
		end += size
	}
	return jsontree.NewString(v.Text[:end])
}

// marked says in v that it was cut, adding to what is said there already.
func marked(v *jsontree.Value, cut string, omitted int) *jsontree.Value {
	if earlier := v.Get("omitted"); earlier != nil {
		n, _ := strconv.Atoi(earlier.Text)
		omitted += n
	}
	what := " The end of " + cut + " was cut to fit."
	if v.Get(cut) == nil && !strings.Contains(cut, ".") {
		what = " No room for " + cut + "."
	}
	hint := strings.TrimSpace(v.GetString("hint") + what)
	return v.Set("truncated", jsontree.NewBool(true)).Set("omitted", jsontree.NewInt(omitted)).Set("hint", jsontree.NewString(hint))
}
