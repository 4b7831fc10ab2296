package quote

import (
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

// addUnmarked adds words that are a quotation without marks, unless they start with one that has them.
func (r *reading) addUnmarked(s prose.Span) {
	first := r.WordFrom(s.Start)
	if first == len(r.Words) || r.Words[first].Start >= s.End || r.quoted[first] {
		return
	}
	s.End = r.beforeCredit(s)
	s = trimSpace(r.Raw, s)
	r.add(marked{s, s})
}

// beforeCredit returns where a span ends without its closing "(P1)" or "— P1".
func (r *reading) beforeCredit(s prose.Span) int {
	const longest = 8
	first, end := r.WordFrom(s.Start), r.WordFrom(s.End)
	for i := max(first+1, end-longest); i < end; i++ {
		gap := r.Gap(i)
		if at := strings.IndexAny(gap, creditMarks); at >= 0 && gap != "-" {
			if name, _ := r.nameAt(i, false); name.Name != "" {
				return r.Words[i].Start - len(gap) + at
			}
		}
	}
	return s.End
}

// blocks adds the lines that start with ">", apart from one such as "> 5 minutes". A sentence may run over several.
func (r *reading) blocks() {
	var block prose.Span
	offset := 0
	for line := range strings.Lines(r.Raw + "\n\n") {
		body := strings.TrimLeft(line, "> \t")
		inBlock := strings.Contains(line[:len(line)-len(body)], ">") && strings.ContainsFunc(body, prose.IsWordRune) &&
			(!unicode.IsDigit(prose.FirstRune(body)) || len(strings.Fields(body)) > ShortPhrase+1)
		if inBlock && block.End == 0 {
			block.Start = offset + len(line) - len(body)
		}
		if offset += len(line); inBlock {
			block.End = offset - 1
		} else if block.End > 0 {
			if r.announcement(r.WordFrom(block.Start), r.WordFrom(block.End)) < 0 {
				r.addUnmarked(block)
			}
			block = prose.Span{}
		}
	}
}

// announced adds what follows "P1 said:" or "P1:", up to the next such announcement or the end of the line.
func (r *reading) announced() {
	for i := 0; i < len(r.Words); {
		end := i + 1
		for end < len(r.Words) && !strings.Contains(r.Gap(end), "\n") {
			end++
		}
		for start := r.announcement(i, end+1); start >= 0; {
			for end <= start || end < len(r.Words) && !strings.Contains(r.Gap(end), "\n") { // it may be on the next line
				end++
			}
			stop, next := end, r.announcement(r.Ahead(start+1, prose.Stop, end-start), end)
			if next >= 0 {
				stop = max(r.Back(next-1, prose.Stop, next-start), start+1)
			}
			tail, _, _ := strings.Cut(r.Gap(stop), "\n")
			r.addUnmarked(prose.Span{Start: r.Words[start].Start, End: r.Words[stop-1].End + len(tail)})
			start = next
		}
		i = end
	}
}

// announcement returns the first word from i up to end that follows an announcement of speech, or -1.
func (r *reading) announcement(i, end int) int {
	for i++; i < min(end, len(r.Words)); i++ {
		if !r.quoted[i] && !r.quoted[i-1] && r.announces(i) {
			return i
		}
	}
	return -1
}

// announces reports whether the words before word i say that speech starts there.
func (r *reading) announces(i int) bool {
	const lookBack = 12
	colon := strings.ContainsAny(r.Gap(i), ":：")
	said := r.In(i-1, prose.Said) && !r.In(i-1, prose.Idiom) && r.After(i-1, prose.Said) == i
	if !colon && !said && !r.In(i-1, prose.Remarked) {
		return false
	}
	start, end := r.Back(i-1, prose.Stop, lookBack), r.Ahead(i+1, prose.Stop, maxClause)
	firstPerson := r.Index(i, end, prose.FirstPerson)
	spoken := firstPerson >= 0 && !r.quoted[firstPerson]
	named, nameEnd := false, 0
	for j := start; j < i; j++ {
		if name, after := r.nameAt(j, r.Is(j+1, prose.Said)); name.Name != "" && !r.quoted[j] && !r.afterBystander(j) {
			named, nameEnd = true, after
		}
	}
	switch {
	case !colon: // "P1 said, I gave up"
		return named && spoken && !r.Is(i, prose.That) && (r.Break(i) == prose.Pause || said && r.Break(i) == prose.NoBreak)
	case said, named && r.Index(max(start, i-1-nearby), i, prose.Said|prose.Remarked) >= 0:
		return true
	case !named || nameEnd < i && r.Break(nameEnd) == prose.NoBreak:
		return false
	}
	// "P1:" also heads a note about P1, and a priority. Speech is a whole sentence.
	return spoken || r.Is(i, prose.Subject|prose.Article) || r.Index(i+1, end, prose.Auxiliary) >= 0 ||
		prose.IsUnspaced(prose.FirstRune(r.At(i).Key))
}
