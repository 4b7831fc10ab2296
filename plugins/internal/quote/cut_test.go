package quote

import (
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode"
)

// Each source in testdata/cuts.txt is followed by quotations of it: "+" for a faithful one, "-" for one that is not.
func TestCuts(t *testing.T) {
	cases, err := os.ReadFile("testdata/cuts.txt")
	if err != nil {
		t.Fatal(err)
	}
	var source string
	for line := range strings.Lines(string(cases)) {
		line = strings.TrimSpace(line)
		sign, quotation, _ := strings.Cut(line, " ")
		if sign != "+" && sign != "-" {
			source = line
			continue
		}
		_, err := NewSource(source).Find(quotation)
		cut, refused := errors.AsType[*CutError](err)
		if sign == "+" && err != nil || sign == "-" && !refused {
			t.Errorf("%s %q in %q: %v", sign, quotation, source, err)
		}
		if refused {
			if _, err := NewSource(source).Find(cut.Instead); err != nil {
				t.Errorf("%q was offered for %q, and is refused: %v", cut.Instead, quotation, err)
			}
		}
	}
}

func TestARefusalNamesTheCauseAndTheWordsToQuote(t *testing.T) {
	_, err := NewSource("It rained. Well, I would not take the ferry again, to be honest.").Find("take the ferry")
	cut, _ := errors.AsType[*CutError](err)
	if cut == nil || !strings.Contains(cut.Reason, "“not”") || cut.Instead != "I would not take the ferry again" {
		t.Errorf("got %v", err)
	}
}

func TestAnExcerptCannotLaunderACut(t *testing.T) {
	for _, c := range []struct{ source, excerpt, second string }{
		{"They said it would be quick, but I queued all day.", "They said it would be quick", "it would be quick"},
		{"My son says the ferry is dirty, but he is wrong.", "My son says the ferry is dirty", "the ferry is dirty"},
		{"I would not, as I told them, take the ferry.", "I would not … take the ferry", "take the ferry"},
		{"The crew were kind. It rained. The food was awful.", "The crew were kind … The food was awful", "The crew were … awful"},
		{"I waited an hour at the gate.", "I waited … at the gate", "I waited at the gate"},
	} {
		if _, stored, err := Locate([]Turn{{Text: c.source}}, c.excerpt); err == nil {
			if _, err := NewSource(stored).Find(c.second); err == nil {
				t.Errorf("%q passes by way of %q", c.second, stored)
			}
		}
	}
}

func TestAnyCutIsAcceptedOrGetsAnOfferThatIs(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	vocabulary := strings.Fields(`I not no, think the boat was is late. if would but and she said, wrong. um, 不 ない nicht 5 % > un- “ ” ' P1 : ( )`)
	for range 2000 {
		var spoken, kept []string
		for range 16 {
			word := vocabulary[random.IntN(len(vocabulary))]
			if spoken = append(spoken, word); random.IntN(3) == 0 {
				word = "…"
			}
			kept = append(kept, word)
		}
		text := strings.Join(spoken, " ")
		_, err := NewSource(text).Find(strings.Join(kept, " "))
		if cut, refused := errors.AsType[*CutError](err); refused {
			if _, err := NewSource(text).Find(cut.Instead); err != nil {
				t.Fatalf("%q was offered from %q, and is refused: %v", cut.Instead, text, err)
			}
		}
		for _, q := range Quotations(strings.ReplaceAll(text, " >", "\n>"), NewCast([]string{"P1"})) {
			if !Contains(text, q.Words) && strings.ContainsFunc(q.Words, unicode.IsLetter) && !strings.Contains(q.Words, ">") {
				t.Fatalf("%q is not in %q", q.Words, text)
			}
		}
	}
}
