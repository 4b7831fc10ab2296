package quote

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

// A fault is a way in which a cut may mislead, and the words that would have to be kept to avoid it.
type fault struct {
	reason string
	keep   stretch
}

// drops is the fault of leaving out the word or phrase at i.
func (s *Source) drops(i int, classes prose.Class) *fault {
	end := s.After(i, classes)
	return &fault{fmt.Sprintf("leaves out “%s”, which bears on its meaning", s.Cover(i, end).Of(s.Raw)), stretch{i, end}}
}

// judge returns what is wrong with one piece of a quotation in one place, or nil.
func (s *Source) judge(typed []prose.Word, at *placement, last bool) *fault {
	if f := s.repunctuated(typed, at.start); f != nil {
		return f
	}
	from := 0 // where the words that are dropped before it start
	if at.previous != nil {
		from = at.previous.end
	}
	if from < at.start {
		s.analyse()
		if f := s.cutBefore(from, at.stretch, last); f != nil {
			return f
		}
		if at.previous != nil {
			if f := s.cutAfter(at.previous.stretch, at.start); f != nil {
				return f
			}
			if f := s.splice(from, at.start); f != nil {
				return f
			}
		}
	}
	if last && at.end < len(s.Words) {
		s.analyse()
		return s.cutAfter(at.stretch, len(s.Words))
	}
	return nil
}

// repunctuated finds punctuation that was changed where it matters: "No, problems" is not "no problems".
func (s *Source) repunctuated(typed []prose.Word, start int) *fault {
	for n := 1; n < len(typed); n++ {
		i := start + n
		if s.Gap(i) == prose.Cut || strings.HasSuffix(s.Gap(i), prose.Cut) {
			return &fault{"closes a gap that its source marks with an ellipsis", stretch{i - 1, i + 1}}
		}
		if typed[n].Break == s.Break(i) {
			continue
		}
		s.analyse()
		governed := s.governor[i] >= 0 && s.Is(s.governor[i], prose.Negation)
		parted := governed && s.Break(i) == prose.NoBreak && !s.filler[i] &&
			(typed[n].Break == prose.Stop && !s.unpunctuated(i) || s.Is(i-1, prose.Answer))
		joined := !governed && typed[n].Break == prose.NoBreak && s.Is(i-1, prose.Negation) &&
			!s.filler[i] && !s.Is(i, prose.Subject|prose.Negation|joiner)
		if parted || joined {
			return &fault{"changes the punctuation around a negation", stretch{i - 1, i + 1}}
		}
	}
	return nil
}

// cutBefore judges dropping the words from index from up to a piece.
func (s *Source) cutBefore(from int, piece stretch, last bool) *fault {
	i := piece.start
	if s.inseparable(i) {
		return s.drops(i-1, 0)
	}
	if g := s.governor[i]; g >= from && (from > 0 || !last || !s.names(piece)) {
		return s.drops(g, prose.Negation|prose.Doubt|prose.Hedge|prose.Condition)
	}
	if c := s.conditionBefore(i); c >= from {
		return s.drops(c, prose.Condition)
	}
	if h, but := s.contrasted(i); h >= from && but >= piece.end {
		return s.disowned(h, but)
	}
	return nil
}

// cutAfter judges dropping the words from the end of a piece up to index end.
func (s *Source) cutAfter(piece stretch, end int) *fault {
	i := piece.end
	if s.inseparable(i) {
		return s.drops(i, 0)
	}
	for _, find := range []func(int) int{s.negationAfter, s.conditionAfter, s.retraction} {
		if n := find(i); n >= i && n < end {
			return s.drops(n, prose.Final|prose.Trailing|prose.Condition|prose.Retraction)
		}
	}
	if when := s.confinementAfter(piece); when >= i && when < end {
		return s.drops(when, prose.When|prose.Condition)
	}
	if r := s.rejection(i); r >= i && r < end {
		return s.disowned(i, r)
	}
	// Once it is stored alone, nothing would stop the reported words being quoted without their frame.
	if h, but := s.contrasted(i - 1); s.standalone && h >= 0 && but >= i && but < end {
		return s.disowned(h, but)
	}
	return nil
}

func (s *Source) disowned(from, to int) *fault {
	return &fault{"gives words that the speaker only reports, and goes on to dispute", stretch{from, s.clauseAt(to).end}}
}

// inseparable reports whether a cut before word i would split a word, or part a number from its sign.
func (s *Source) inseparable(i int) bool {
	before, after := prose.FirstRune(s.At(i-1).Key), prose.FirstRune(s.At(i).Key)
	isSign := func(r rune) bool { return strings.ContainsRune("<>=!±~≈%‰-", r) || unicode.Is(unicode.Sc, r) }
	gap := s.Gap(i)
	switch {
	case gap == "-", gap == "‐", gap == "‑", gap == "–":
		return s.Is(i-1, prose.Affix|prose.Negation) && s.At(i-1).Key != s.At(i).Key || s.Is(i, prose.Affix) ||
			unicode.IsDigit(before) && unicode.IsDigit(after)
	case gap == "" && prose.IsUnspaced(before):
		const phrases = prose.Final | prose.Negation
		return s.active(i-1, prose.Affix) || s.In(i-1, phrases) && s.After(i-1, phrases) > i
	case gap == "" && s.At(i-1).Key == ">>" && !unicode.IsDigit(after):
		return false // in captions, a change of speaker
	case gap == "":
		return isSign(before) && before != '%' || isSign(after) && unicode.IsDigit(before)
	case gap == " ":
		isNumber := unicode.IsDigit(prose.FirstRune(strings.TrimLeft(s.At(i).Key, "-.")))
		return isNumber && strings.ContainsRune("<>!±~≈", before) || unicode.IsDigit(before) && after == '%'
	}
	return false
}

// names reports whether a piece only names a thing, as "the booking app" does in "I would not recommend the booking app".
func (s *Source) names(piece stretch) bool {
	article, g := piece.start, s.governor[piece.start]
	if !s.Is(article, prose.Article) {
		article--
	}
	const statement = prose.Auxiliary | prose.Verb | prose.Superlative | prose.Subject | prose.Embedding
	longest := 3
	isSubject := s.Index(g, article, prose.Embedding|prose.That|prose.Condition|prose.Doubt|prose.Question) >= 0 ||
		s.startsClause(g) && s.In(article-1, prose.Of) // "None of the lifts work"
	if isSubject {
		longest = 2 // a third word may be its verb
	}
	return s.Is(article, prose.Article) && article > g+1 && piece.end-article <= longest && s.Index(article, piece.end, statement) < 0
}
