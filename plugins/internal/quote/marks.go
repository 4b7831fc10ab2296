package quote

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

// Languages pair quotation marks in every way, so any mark of a family closes what another opened.
const (
	doubleMarks = `"“”„‟⹂＂〝〞〟❝❞❠🙶🙷🙸″‶ʺ˝〃`
	singleMarks = "'‘’‚‛＇❛❜❟´"
)

var families = []string{
	doubleMarks, singleMarks, "«»", "‹›❮❯", "「」｢｣﹁﹂", "『』﹃﹄", "《》⟪⟫≪≫", "〈〉⟨⟩\u2329\u232A",
}

// closingMarks open a quotation only in a few languages, and then stand against its first word.
const closingMarks = "”’＇´»›❞❜❯〞〟″」｣﹂』﹄》⟫≫〉⟩\u232A"

// maxSingleQuoted bytes are searched for a closing single mark, since any apostrophe may start a search.
const maxSingleQuoted = 4000

// elisions begin with an apostrophe that opens nothing.
var elisions = strings.Fields("em til till tis twas cause cos bout n round s t")

// typewriter spells the marks that people make of two characters. Each has the length of what it replaces.
var typewriter = strings.NewReplacer("```", "```", "``", ` "`, "''", `" `, "<<", "«", ">>", "»")

// A marked span is the words of a quotation, within the outer span that has its marks too.
type marked struct{ inner, outer prose.Span }

// markedSpans returns what text puts in quotation marks. A quotation inside another is part of the
// outer one. One that is never closed runs to the end of its line, and one never opened from the start of its sentence.
func markedSpans(text string) (spans []marked) {
	if strings.Contains(text, "``") && strings.Contains(text, "''") || strings.Contains(text, "<<") && strings.Contains(text, ">>") {
		text = typewriter.Replace(text)
	}
	done := 0
	for i := 0; i < len(text); {
		mark, size := utf8.DecodeRuneInString(text[i:])
		family := familyOf(mark)
		start, end := i, i+size
		var inner prose.Span
		switch i += size; {
		case family == "":
			continue
		case opens(text[:start], mark, text[end:]):
			length, closer := closingMark(family, text[i:])
			inner, end = prose.Span{Start: i, End: i + length}, i+length+closer
			if closer == 0 && family == singleMarks && len(strings.Fields(inner.Of(text))) <= ShortPhrase {
				continue
			}
		case closesNothing(text[done:start], mark, text[end:]):
			inner = prose.Span{Start: done + sentenceStart(text[done:start]), End: start}
			start = inner.Start
		default:
			continue
		}
		if strings.ContainsFunc(inner.Of(text), prose.IsWordRune) {
			spans = append(spans, marked{trimSpace(text, inner), prose.Span{Start: start, End: end}})
		}
		i, done = end, end
	}
	return spans
}

func familyOf(r rune) string {
	if r < utf8.RuneSelf && r != '"' && r != '\'' {
		return ""
	}
	for _, family := range families {
		if strings.ContainsRune(family, r) {
			return family
		}
	}
	return ""
}

func trimSpace(text string, s prose.Span) prose.Span {
	s.Start = s.End - len(strings.TrimLeftFunc(s.Of(text), unicode.IsSpace))
	s.End = s.Start + len(strings.TrimRightFunc(s.Of(text), unicode.IsSpace))
	return s
}

func opens(before string, mark rune, after string) bool {
	last, next := prose.LastRune(before), prose.FirstRune(after)
	attached := prose.IsWordRune(last) && !prose.IsUnspaced(last)
	switch {
	case strings.ContainsRune(singleMarks, mark):
		word := after[:len(after)-len(strings.TrimLeftFunc(after, prose.IsWordRune))]
		isYear := len(strings.TrimSuffix(word, "s")) == 2 && strings.Trim(word, "0123456789s") == "" &&
			!strings.ContainsAny(after[len(word):min(len(word)+1, len(after))], "%'")
		if isYear {
			length, closer := closingMark(singleMarks, after)
			return !attached && closer > 0 && !strings.HasSuffix(word, "s") && length > len(word)
		} else if slices.Contains(elisions, strings.ToLower(word)) {
			_, closer := closingMark(singleMarks, after)
			return !attached && closer > 0 && len(word) > 1 && after[len(word)] == ' '
		}
		return !attached && !strings.ContainsRune(".)", last) && (word != "" || strings.ContainsRune(".…[$¿¡", next))
	case strings.ContainsRune(closingMarks, mark):
		return !attached && prose.IsWordRune(next) && !prose.IsUnspaced(last)
	case mark == '"' || mark == '＂' || mark == '“':
		endsWord := (attached || strings.ContainsRune(".!?", last)) && !prose.IsWordRune(next)
		return !endsWord && (!unicode.IsDigit(last) || mark == '“' || prose.IsUnspaced(next)) // 5" is inches
	}
	return true
}

// closesNothing recognises a closing mark whose opening one is missing.
func closesNothing(before string, mark rune, after string) bool {
	last := prose.LastRune(before)
	return !strings.ContainsRune(singleMarks, mark) && before != "" && !unicode.IsSpace(last) && !unicode.IsNumber(last) &&
		(!prose.IsWordRune(prose.FirstRune(after)) || prose.IsUnspaced(last))
}

func sentenceStart(text string) int {
	t := prose.Split(text)
	if len(t.Words) == 0 {
		return 0
	}
	start := t.Words[t.Back(len(t.Words)-1, prose.Stop, len(t.Words))].Start
	return max(start, strings.LastIndexAny(text, ":\n")+1)
}

// closingMark returns the length of the quotation that rest starts with, and that of the mark that closes it, or 0.
func closingMark(family, rest string) (length, closer int) {
	possessive, possessiveSize := -1, 0
search:
	for i, r := range rest {
		if i > maxSingleQuoted && family == singleMarks {
			break
		}
		if familyOf(r) != family {
			continue
		}
		size := utf8.RuneLen(r)
		last, next := prose.LastRune(rest[:i]), prose.FirstRune(rest[i+size:])
		switch {
		case family != singleMarks:
			return i, size
		case unicode.IsSpace(last) && prose.IsWordRune(next) && (possessive >= 0 || r == '‘'):
			break search // another opens
		case unicode.IsSpace(last), prose.IsWordRune(next) && !prose.IsUnspaced(next) && next < 0xAC00:
		case last != 's' || next != ' ':
			return i, size
		case possessive < 0:
			possessive, possessiveSize = i, size // as in "users' needs": the end only if there is no surer one
		}
	}
	if possessive >= 0 {
		return possessive, possessiveSize
	}
	line, _, _ := strings.Cut(rest, "\n")
	return len(line), 0
}
