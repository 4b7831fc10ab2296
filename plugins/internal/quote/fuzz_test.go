package quote

import (
	"errors"
	"testing"
)

// FuzzQuotations holds that each quotation is where it is said to be, and that what a refusal offers is in the source.
func FuzzQuotations(f *testing.F) {
	f.Add(`P1 said "it's 5' tall", and 'the users' needs' „so“ 「はい」 (P2)`, "it's … tall")
	f.Add("> «I did not… trust it» 'tis '90s\nP1: no", "trust it")
	f.Add(" >>A", "a")
	f.Fuzz(func(t *testing.T, text, quotation string) {
		for _, q := range Quotations(text, NewCast([]string{"P1"})) {
			if q.Words != q.Of(text) {
				t.Fatalf("%q is not at %v", q.Words, q.Span)
			}
		}
		_, err := NewSource(text).Find(quotation)
		if cut, refused := errors.AsType[*CutError](err); refused && !Contains(text, cut.Instead) {
			t.Fatalf("%q is not in the source", cut.Instead)
		}
	})
}
