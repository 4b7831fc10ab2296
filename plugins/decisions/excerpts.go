package main

import (
	"encoding/json"
	"unicode/utf8"
)

const minExcerpt = 200

// addExcerpts drops the items that leave no room for excerpts, and shares what is left of
// the budget among the others. The last to stay gives up the hint and its evidence if it must.
func (v visit) addExcerpts(out *RetrieveGroundingOutput, entries []*entry, chosen int) {
	const hint = "Lower top_k, or read a record with get_artifact."
	least, offered := min(minExcerpt, v.Budget/10), len(out.Items)
	out.omit(chosen-len(out.Items), hint)
	left := v.Budget - encodedLength(out)
	for len(out.Items) > 1 && left < least*len(out.Items) {
		last, before := len(out.Items)-1, encodedLength(out.Caveats)
		left += encodedLength(out.Items[last])
		out.Items = out.Items[:last]
		out.omit(chosen-last, hint)
		left -= encodedLength(out.Caveats) - before
	}
	if len(out.Items) < offered {
		left = v.Budget - encodedLength(out) // with the commas that went
	}
	if left < least {
		out.Hint, out.Items[0].Provenance.Evidence = "", nil
		left = v.Budget - encodedLength(out)
	}
	share := max(left/len(out.Items), 0)
	for i := range out.Items {
		start, _ := v.Corpus.Read(entries[i].span(share + 1)) // a file that has just gone has no excerpt
		out.Items[i].Excerpt = encodedWithin(start.Text, share)
	}
}

func encodedLength(part any) int {
	data, _ := json.Marshal(part) // the reply itself reports a failure
	return utf8.RuneCount(data)
}

// encodedWithin returns the start of a text that takes at most limit characters in JSON.
func encodedWithin(text string, limit int) string {
	for i, c := range text {
		switch {
		case c == '"', c == '\\', c == '\n', c == '\t':
			limit -= 2
		case c < ' ', c == '\u2028', c == '\u2029':
			limit -= len(`\u0000`)
		default:
			limit--
		}
		if limit < 0 {
			return text[:i]
		}
	}
	return text
}
