package quote

import (
	"errors"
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
		if got, _, err := Locate(talk, quote); got != want || (err == nil) != (want >= 0) {
			t.Errorf("%q: got %d, %v, want %d", quote, got, err, want)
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

func TestSignsCount(t *testing.T) {
	const text = "It was -0.4 ± 0.1 (p > 0.05, n ≥ 9), in C++ and C#, if role == admin && !locked, for -$5 or 10²."
	for quote, want := range map[string]bool{
		"-0.4 ± 0.1 (p>0.05, n >= 9)": true, "in c++ and c#": true, "role == admin && !locked": true, "for -$5": true,
		"p < 0.05": false, "p 0.05": false, "p >= 0.05": false, "was 0.4": false, "-0.4 + 0.1": false, "in C and": false, "and C++": false,
		"role != admin": false, "admin || !locked": false, "admin && locked": false, "for $5": false, "for -€5": false, "or 102": false,
	} {
		if got := Contains(text, quote); got != want {
			t.Errorf("%q: got %v", quote, got)
		}
	}
}

func TestAMatchIsTheSourcesOwnText(t *testing.T) {
	const text = "Well, I waited 40 minutes at the Gate. It rained. Was it worth it? The gap was small (p > 0.05)."
	for quotation, want := range map[string][]string{
		"i WAITED...at the gate":          {"I waited", "at the Gate"},
		"at the gate [...] it rained!":    {"at the Gate. It rained."},
		"at the gate ... was it worth it": {"at the Gate.", "Was it worth it?"},
		"the gap was small, p>0.05.":      {"The gap was small (p > 0.05)."},
	} {
		m, err := NewSource(text).Find(quotation)
		var got []string
		for _, span := range m.Spans {
			got = append(got, span.Of(text))
		}
		if err != nil || !slices.Equal(got, want) || m.Text != strings.Join(want, " … ") {
			t.Errorf("%q: got %q, %q, %v", quotation, got, m.Text, err)
		}
	}
}

func TestANegationInTheCaptionBeforeCounts(t *testing.T) {
	turns := []Turn{{Text: "I would not"}, {Text: "take the ferry again.", Continues: true}}
	_, _, err := Locate(turns, "take the ferry again")
	if cut, _ := errors.AsType[*CutError](err); cut == nil || cut.Instead != "I would not take the ferry again." {
		t.Errorf("got %v", err)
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

func BenchmarkLocate(b *testing.B) {
	for name, remark := range map[string]string{"ASCII": "I waited at the gate for an hour. ", "Cyrillic": "Я ждал у ворот целый час. "} {
		turns := slices.Repeat([]Turn{{Text: strings.Repeat(remark, 10)}}, 1000)
		turns = append(turns, Turn{Text: "Well, I would take the ferry again."})
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, _, err := Locate(turns, "I would take the ferry"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestACaptionsChangeOfSpeakerIsNoPartOfAQuotation(t *testing.T) {
	for _, text := range []string{">>Yes, it works.", "Does it work? >>Yes, it works.", "Does it work?\n>> Yes, it works."} {
		if _, err := NewSource(text).Find("Yes, it works."); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
}
