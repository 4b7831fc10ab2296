package pseudonym

import (
	"strings"
	"testing"
)

// The people below are fictional.

func TestApply(t *testing.T) {
	p, err := Parse("names.json", `{"Ana Silva": "P1", "Will Silva": "P2", "José de Melo O'Neil": "P3", "田中 太郎": "P4", "Don": "Will"}`)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"ANA SILVA and ana\nsilva’s card":   "P1 and P1’s card",
		"Silva, Ana: Ana's banana":          "P1: P1's banana",
		"Will will ask Mrs Silva.":          "P2 will ask Mrs [name].",
		"I asked Ana. Silva said no.":       "I asked P1. [name] said no.",
		"ana_silva-01.vtt AnaSilva ana2.md": "P1-01.vtt P1 P12.md",
		"Jose O’Neil de Lisboa":             "P3 de Lisboa",
		"田中太郎さんと田中さん":                       "P4さんとP4さん",
		"Don't tell don":                    "Don't tell Will",
	} {
		if got := p.Apply(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if got := (Map{}).Apply("Ana"); got != "Ana" {
		t.Errorf("the zero value gives %q", got)
	}
}

func TestPseudonymTables(t *testing.T) {
	for _, content := range []string{
		"Ana Silva,P1", "Real name;Pseudonym\r\nSilva, Ana;P1\r\n", "code\tname\nP1\tAna Silva\n", "\n\"Silva, Ana\", P1,,\n", "Silva, Ana;P1",
	} {
		p, err := Parse("names.csv", content)
		if got := p.Apply("Name: ana silva"); err != nil || got != "Name: P1" {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
}

func TestPseudonymErrorsNameNobody(t *testing.T) {
	for content, want := range map[string]string{
		"Bo,P2\nAna\n": "line 2: Each entry", "Ana,P1\nANA,P2\n": "line 2: This name", "Bo,P2\n\"Ana,P1\n": "line 2: A quoted cell",
		"{\n\"Ana\": 1}": "line 2: This is not", "{\nAna}": "line 2: This is not", "{\"Ana\": \"P1\",\n\"Ana\": \"P2\"}": "line 2: This name",
		"": "The file lists no names",
	} {
		_, err := Parse("ana.txt", content)
		if err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "Ana") {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}
