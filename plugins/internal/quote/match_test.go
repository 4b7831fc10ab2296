package quote

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// The remarks below are fictional.

func TestContains(t *testing.T) {
	const text = "Well — I can’t pay\n1.5% on a £50 check-in, at the Café. It was -3 out. 手数料が高すぎる"
	for quote, want := range map[string]bool{
		"well, i CAN'T pay": true, "check in at the cafe\u0301": true, "I can't … £50": true, "pay [...] the café...": true, "料が高": true,
		"pay....50": true,
		"I can":     false, "pay 15": false, "pay 1": false, "5": false, "a $50": false, "was 3": false, "ell": false,
		"pay on": false, "café ... pay": false, "手料": false, "": false, "… %": false,
	} {
		if got := Contains(text, quote); got != want {
			t.Errorf("%q: got %v", quote, got)
		}
	}
}

var talk = []Turn{
	{Text: "So the fees are too high? Tell me.", Interviewer: true},
	{Text: "Yes, the fees are too high."},
	{Text: "I left the bank", Continues: true},
	{Text: "in March, after the second letter arrived late.", Continues: true},
	{Text: "Me too."},
	{Text: "Slow app"},
	{Text: "Great staff"},
}

func TestLocate(t *testing.T) {
	for quote, want := range map[string]int{
		"fees are too high": 1, "tell me": 0, "left the bank in March": 2, "high. I left the bank in": 1,
		"late. Me too": -1, "tell me yes": -1, "I left ... March": -1, "slow app great staff": -1, "?": -1,
	} {
		if got, found := Locate(talk, quote); got != want || found != (want >= 0) {
			t.Errorf("%q: got %d, %v, want %d", quote, got, found, want)
		}
	}
}

func TestNearest(t *testing.T) {
	for _, c := range []struct {
		quote, passage string
		turn           int
	}{
		{"the fees are very high", "the fees are too high", 1},
		{"second letter came late", "second letter arrived late", 3},
		{"the weather improved", "", -1},
		{"", "", -1},
	} {
		if turn, passage := Nearest(talk, c.quote); turn != c.turn || passage != c.passage {
			t.Errorf("%q: got %d, %q", c.quote, turn, passage)
		}
	}
	long := strings.Repeat("fees ", 100)
	if _, passage := Nearest([]Turn{{Text: long}}, long); passage != long[:299] {
		t.Errorf("a long passage is cut to %q", passage)
	}
}

func TestQuoted(t *testing.T) {
	for text, want := range map[string][]string{
		`"a b", “c”, « d », „e“, »f« and 「高い」`:            {"a b", "c", "d", "e", "f", "高い"},
		`She said 'I can't pay' and ‘too many steps’ too`: {"I can't pay", "too many steps"},
		`'the users' needs', she said`:                    {"the users' needs"},
		`“he said 'no' twice”`:                            {"he said 'no' twice"},
		`Ana's and the users' '90s rock 'n' roll`:         nil,
		`a 5" or 7" screen, "unclosed`:                    nil,
	} {
		if got := Quoted(text); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestAnyRunOfWordsIsFound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	vocabulary := strings.Fields("fee can't 1.5 Café late the card 50 高")
	gaps := []string{" ", ", ", "\n", " — ", "! "}
	for range 500 {
		var spoken []string
		for range 12 {
			spoken = append(spoken, vocabulary[random.IntN(len(vocabulary))])
		}
		text, from := strings.Join(spoken, " "), random.IntN(8)
		quote := strings.ToUpper(strings.Join(spoken[from:from+4+random.IntN(9-from)], gaps[random.IntN(len(gaps))]))
		if !Contains(text, quote) || Contains(text, quote+" never") {
			t.Fatalf("%q is misjudged in %q", quote, text)
		}
	}
}

func TestAnEllipsisCannotHideANegation(t *testing.T) {
	const said = "I did not trust the page, and I haven't ever used it, so in the end I rang."
	for quote, want := range map[string]bool{"I did ... trust the page": false, "and I … used it": false, "I did not trust … I rang": true} {
		if Contains(said, quote) != want {
			t.Errorf("%q: want %v", quote, want)
		}
	}
}
