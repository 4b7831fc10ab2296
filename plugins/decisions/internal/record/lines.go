package record

import (
	"path"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// line is a line of prose, without list and quotation markers, and joined to those that it wraps onto.
type line struct {
	text                     string
	quoted, listed, indented bool
	opens                    bool // it starts a paragraph or an item
}

// loadText lets linesOf see all that is written, where the outline has only some paragraphs.
func (r *reader) loadText() {
	if r.text != nil {
		return
	}
	r.text, r.found = strings.Split(strings.TrimSuffix(r.Text(), "\n"), "\n"), nil
	if fence := strings.TrimSpace(r.text[0]); fence == "---" || fence == "+++" {
		for end := 1; end < len(r.text); end++ {
			if closing := strings.TrimSpace(r.text[end]); closing == fence || closing == "..." {
				clear(r.text[:end+1])
				break
			}
		}
	}
}

// written returns a block's lines as they are in the file.
func (r *reader) written(b *block) []string {
	if r.text == nil {
		texts := make([]string, 0, 2*len(b.parsedLines))
		for i, l := range b.parsedLines {
			if i > 0 && l.Line > b.parsedLines[i-1].Line+1 {
				texts = append(texts, "")
			}
			texts = append(texts, l.Text)
		}
		return texts
	}
	end := min(len(r.text), b.end)
	return r.text[min(b.start, end):end]
}

// linesOf leaves out comments and code. A fence that opens the document is kept, since some proposals have their header in one.
func (r *reader) linesOf(b *block) (lines []line) {
	isADoc := strings.HasSuffix(path.Ext(r.Path), "doc")
	closer, opens, inHeader := "", true, false
	for _, text := range r.written(b) {
		if closer != "" {
			_, rest, closed := strings.Cut(text, closer)
			if !closed {
				continue
			}
			text, closer = rest, ""
		}
		if before, comment, ok := strings.Cut(text, "<!--"); ok {
			_, after, closed := strings.Cut(comment, "-->")
			if text = before + after; !closed {
				closer = "-->"
			}
		}
		l := newLine(text, opens)
		switch fence := fenceOf(l.text, isADoc); {
		case fence != "" && (inHeader || lines == nil && (b.level == 0 || b.isTitle)):
			inHeader = !inHeader
		case fence != "":
			closer, opens = fence, true
		case l.text == "" || strings.Trim(l.text, "=-~^*_#") == "" || isADoc && strings.HasPrefix(l.text, "//"):
			opens = true
		case len(lines) > 0 && l.continues(lines[len(lines)-1].text):
			lines[len(lines)-1].text += " " + l.text
		default:
			lines, opens = append(lines, l), false
		}
	}
	return lines
}

func fenceOf(text string, isADoc bool) string {
	switch {
	case strings.HasPrefix(text, "```") && !strings.Contains(text[3:], "``"):
		return "```"
	case isADoc && (text == "----" || text == "...." || text == "////"):
		return text
	}
	return ""
}

func newLine(text string, opens bool) line {
	l := line{opens: opens, indented: strings.HasPrefix(text, "  ") || strings.HasPrefix(text, "\t")}
	for {
		text = strings.TrimSpace(text)
		marker, rest, _ := strings.Cut(text, " ")
		switch {
		case strings.HasPrefix(text, ">"):
			l.quoted, text = true, text[1:]
		case rest != "" && (marker == "-" || marker == "*" || marker == "+" || len(marker) < 4 && marker == leadingDigits(marker)+"."):
			l.listed, l.opens, text = true, true, rest
		default:
			l.text = withoutTags(strings.ReplaceAll(text, "\u00A0", " "))
			return l
		}
	}
}

// continues reports whether the line is the rest of a sentence, or the link that "Superseded by" waits for.
func (l line) continues(previous string) bool {
	const maxBytes = 1000
	if len(previous) > maxBytes {
		return false
	}
	if strings.HasSuffix(strings.TrimRight(previous, ":* "), " by") {
		if l.text[0] == '[' || vocab.Opening(l.text).Has(vocab.Series) {
			return true
		}
	}
	word, _, _ := strings.Cut(l.text, " ")
	return !l.opens && 'a' <= l.text[0] && l.text[0] <= 'z' && !strings.Contains(word, ":") && strings.Count(previous, " ") > 2 &&
		!strings.HasPrefix(l.text, "superseded by:")
}
