package record

import (
	"cmp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// readStatus settles the record's own status.
func (r *reader) readStatus() {
	written := clip(first(r.lines("status")).Text, 300)
	switch {
	case r.Ordinary:
		var named survey
		named.readTitle("the file's name", r.stem)
		r.Own = r.survey().verdict(slices.Concat(named.signs, r.folders.signs(), r.inherited)...)
		if r.Own.Standing == status.Unstated && r.mayStateStatus() {
			r.Own.Standing = status.Unfound
		}
	case r.Type != Unknown:
		r.Own = r.survey().verdict(r.folders.signs()...)
		r.Own.Status = cmp.Or(written, r.Own.Status)
	case r.Entries == nil && r.survey().verdict().Standing == status.Retired && !r.isScaffolding():
		r.Own = r.survey().verdict() // it may be a record in a form that is not known
	default:
		r.Own.Status = written
	}
}

// mayStateStatus is false only for a record in a known language that has no word of a status anywhere.
func (r *reader) mayStateStatus() bool {
	if r.headings() == 0 || r.Clipped {
		return true
	}
	mentions := func(text string) bool {
		return strings.Contains(text, "![") || slices.ContainsFunc(vocab.Words(text), func(w vocab.Word) bool {
			return w.Has(vocab.Status|vocab.State|vocab.AnyStatus) && !w.Has(vocab.Loose)
		})
	}
	for i := range r.blocks {
		b := &r.blocks[i]
		if mentions(b.heading) && len(r.written(b)) > 1 || slices.ContainsFunc(r.written(b), mentions) {
			return true
		}
	}
	return mentions(string(r.FrontMatter) + r.FrontMatterText)
}

func clip(s string, bytes int) string {
	if len(s) <= bytes {
		return s
	}
	return strings.ToValidUTF8(s[:bytes], "") + "…"
}
