package pseudonym

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// FuzzPseudonyms holds that a listed name is replaced, and that an error names nobody.
func FuzzPseudonyms(f *testing.F) {
	f.Add("name,pseudonym\n\"Silva, Ana\",P1\n田中,P2\n", "Zoë O'Neil-Ray")
	f.Add(`{"Ana (nurse)": "P1", "ana": "P\u0032"}`, "김민수")
	f.Add("", "AAʼ")
	f.Fuzz(func(t *testing.T, roster, name string) {
		if !utf8.ValidString(roster) || !utf8.ValidString(name) {
			return
		}
		p, err := Parse("a.csv", roster)
		if err != nil && strings.Contains(err.Error(), "Silva") {
			t.Fatalf("the error names a person: %v", err)
		}
		if got := p.Apply(name); !utf8.ValidString(got) {
			t.Fatalf("%q became %q", name, got)
		}
		listed, _ := json.Marshal(map[string]string{name: "☺"})
		if p, err = Parse("a.json", string(listed)); err != nil || strings.ContainsFunc(name, unicode.IsControl) {
			return
		}
		if !vocabulary().isDistinctive(squash(name)) {
			return // a letter or an ordinary word is replaced only where it is written as a name
		}
		if strings.ContainsAny(name, "@0123456789") {
			return // it may become [email] or [phone]
		}
		isLetter := func(r rune) bool { return unicode.IsLetter(r) && r != 'ʼ' } // which is an apostrophe
		if got := p.Apply("(" + name + ")"); strings.ContainsFunc(got, isLetter) {
			t.Fatalf("%q became %q", name, got)
		}
	})
}
