package quote

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzQuoted holds that a quote is found in its source.
func FuzzQuoted(f *testing.F) {
	f.Add(`She said "it's 5' tall", and 'the users' needs' „so“ 「はい」`)
	f.Add("«I did not… trust it» 'tis '90s")
	f.Fuzz(func(t *testing.T, text string) {
		rest := text
		for _, quote := range Quoted(text) {
			var found bool
			if _, rest, found = strings.Cut(rest, quote); !found || utf8.ValidString(text) && !Contains(quote, quote) {
				t.Fatalf("%q is not there", quote)
			}
		}
	})
}
