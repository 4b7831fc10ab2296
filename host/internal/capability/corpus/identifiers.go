package corpus

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// The index holds runs of letters and digits. An identifier such as FER-0054, C#, --target or foo.bar is more than
// its runs, so it is a term of its own, which is looked for on the lines that hold the rarest of them.
const (
	maxIdentifiers = 16
	partShare      = 0.3 // what a word counts for when an identifier that it is part of is found
	exactBonus     = 1.5 // times an identifier's weight, for a section that holds it
)

var identifierPattern = sync.OnceValue(func() *regexp.Regexp {
	const run = `[\p{Latin}\p{Cyrillic}\p{Greek}0-9]+`
	return regexp.MustCompile(`(?:--?|[.$@]|_+)?` + run + `(?:(?:[-./]|_+|::)` + run + `)*(?:#|\+\+|_+)?`)
})

// identifiersIn returns a term for each identifier in a query.
func identifiersIn(query string) (terms []term) {
	if !strings.ContainsAny(query, "-./_:$@#+") {
		return nil
	}
	isShort := len(strings.Fields(query)) <= 2
	for _, at := range identifierPattern().FindAllStringIndex(query, -1) {
		written := query[at[0]:at[1]]
		if at[0] > 0 && !strings.ContainsAny(query[at[0]-1:at[0]], " \t\n`'\"([") {
			written = strings.TrimLeft(written, "-.") // the end of a sentence, or a dash
		}
		if strings.Count(written, "_") == 2 && written[0] == '_' && written[len(written)-1] == '_' {
			written = strings.Trim(written, "_") // emphasis
		}
		t := term{exact: strings.ToLower(written)}
		for word := range text.Words(written) {
			t.parts = append(t.parts, newTerm(word))
		}
		// "read-only" and "and/or" are words of a sentence, unless they are all of it or are marked as code.
		t.mayBeProse = written[0] != '-' && strings.Trim(written[1:], "abcdefghijklmnopqrstuvwxyz-/") == "" && !strings.ContainsAny(written[:1], ".$@_")
		quoted := at[0] > 0 && query[at[0]-1] == '`'
		switch {
		case len(t.parts) == 0, t.parts[0].Form == text.Fold(written), t.exact == "e.g", t.exact == "i.e":
		case t.mayBeProse && !isShort && !quoted && len(t.parts) < 3:
		case len(terms) < maxIdentifiers && !slices.ContainsFunc(terms, func(other term) bool { return other.exact == t.exact }):
			t.Form = t.exact
			terms = append(terms, t)
		}
	}
	return terms
}

// findExact returns, in order, a position on each line that holds an identifier.
func (d *document) findExact(t *term) (found []int32) {
	var rarest []int32
	for i := range t.parts {
		positions := d.index.find(&t.parts[i])
		if len(positions) == 0 {
			return nil
		}
		if i == 0 || len(positions) < len(rarest) {
			rarest = positions
		}
	}
	last := 0
	for _, position := range rarest {
		line := d.index.lineOf(position)
		if line != last && indexOfIdentifier(d.line(line), t.exact) >= 0 {
			found = append(found, position)
		}
		last = line
	}
	return found
}

// indexOfIdentifier finds an identifier in either case, where it is not the start or end of a longer one.
// The offset is into the line in lower case.
func indexOfIdentifier(line, identifier string) int {
	line = strings.ToLower(line)
	joins := func(i int) bool {
		return i >= 0 && i < len(line) && (isLetter(line[i]) || '0' <= line[i] && line[i] <= '9')
	}
	for from := 0; ; from++ {
		at := strings.Index(line[from:], identifier)
		if at < 0 {
			return -1
		}
		from += at
		end := from + len(identifier)
		longer := joins(end) && joins(end-1) || joins(end+1) && (line[end] == '_' || line[end] == '-' && identifier[0] == '-')
		if !longer && (!joins(from-1) || identifier[0] == '.' && !joins(end)) {
			return from
		}
	}
}

// weighIdentifiers makes each identifier that was found worth at least its parts, and those worth less.
func (r *ranking) weighIdentifiers() {
	var isPart []int
	for i := range r.terms {
		t := &r.terms[i]
		if t.exact == "" || t.pages == 0 {
			continue
		}
		var sum float64
		for j, word := range r.terms {
			if word.exact == "" && slices.ContainsFunc(t.parts, func(part term) bool { return part.Stem == word.Stem }) {
				sum, isPart = sum+word.weight, append(isPart, j)
			}
		}
		t.weight = max(t.weight, sum*(1-partShare))
	}
	slices.Sort(isPart)
	for _, j := range slices.Compact(isPart) {
		r.terms[j].weight, r.terms[j].pageWeight = r.terms[j].weight*partShare, r.terms[j].pageWeight*partShare
	}
	var exact, all float64
	for _, t := range r.terms {
		if t.pages == 0 {
			continue
		}
		if all += t.weight; t.exact != "" {
			exact += t.weight
		}
	}
	if exact > 0 {
		r.exactShare = exact / all
	}
}
