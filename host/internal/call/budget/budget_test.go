package budget

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

func TestFitKeepsTheLongestStartThatFits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	word := func(most int) *jsontree.Value { return jsontree.NewString(strings.Repeat("é\"", random.IntN(most))) }
	// As pairing does, it adds more the more is kept.
	finish := func(v *jsontree.Value) *jsontree.Value {
		return v.Copy().Set("added", jsontree.NewString(strings.Repeat("x", 5*len(v.GetList("items")))))
	}
	for range 500 {
		items := jsontree.NewList()
		for range random.IntN(20) {
			items.Items = append(items.Items, word(10))
		}
		result := jsontree.NewObject().Set("items", items).Set("inner", jsontree.NewObject().Set("text", word(100)))
		before, limit := result.String(), Limit{180 + random.IntN(400), 180 + random.IntN(600)}
		got, err := Fit(result, limit, []string{"items", "inner.text"}, finish)
		if err != nil || result.String() != before {
			t.Fatalf("%s in %v: %v", before, limit, err)
		}
		kept, text, whole := got.GetList("items"), got.Get("inner").GetString("text"), result.Get("inner").GetString("text")
		omitted := len(items.Items) - len(kept) + utf8.RuneCountInString(whole[len(text):])
		left := limit.Less(string(got.Encoded))
		room := min(left.Characters, left.Bytes)
		switch {
		case room < 0, !strings.HasPrefix(whole, text), text != whole && len(kept) > 0,
			jsontree.NewList(kept...).String() != jsontree.NewList(items.Items[:len(kept)]...).String():
			t.Fatalf("%s in %v gave %s", before, limit, got)
		case omitted == 0 && got.Get("truncated") != nil, omitted > 0 && got.Get("omitted").Text != jsontree.NewInt(omitted).Text:
			t.Fatalf("%d were omitted from %s", omitted, got)
		case omitted > 0 && room > 40:
			t.Fatalf("%d characters to spare in %s", room, got)
		}
	}
}

func TestWhatCannotBeCutIsRefused(t *testing.T) {
	result := jsontree.NewObject().Set("limitation", jsontree.NewString(strings.Repeat("a", 200)))
	if _, err := Fit(result, Limit{Min, Default}, []string{"absent"}, func(v *jsontree.Value) *jsontree.Value { return v }); !fault.Is(err, fault.BudgetExceeded) {
		t.Errorf("got %v", err)
	}
}
