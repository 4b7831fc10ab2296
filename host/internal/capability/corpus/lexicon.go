package corpus

import (
	"context"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// fields is a set of the places in a document where a word stands.
type fields = abi.Fields

const (
	inBody fields = 1 << iota
	inHeading
	inPath
	inTitle
	inKeywords // the first of maxKeywords
)

// lexicon says which documents hold each word, unstemmed so that it can be found by its start.
// A changed document takes new slots, and the old ones are left empty until most are.
type lexicon struct {
	slots  []slot              // slot n is at n-1
	slotOf map[*document]int32 // its own, which those of its pieces follow
	filled int

	runs   map[string][]*word // as written; kept only while documents are being added
	words  map[string]*word
	stems  map[string][]*word
	sorted []*word // by form, up to the number in order
	order  int
}

// slot is a document less its pieces, or one piece. An empty slot has no document.
type slot struct {
	*document
	start  int // the line where the piece starts, or 0
	labels []string
	length int32 // in words
}

type word struct {
	form, stem string
	postings   []posting
}

type posting struct {
	slot   int32
	line   uint16 // of its first heading, or else its first line in the body
	count  uint8
	fields fields
}

func newLexicon() lexicon {
	return lexicon{slotOf: map[*document]int32{}, runs: map[string][]*word{}, words: map[string]*word{}, stems: map[string][]*word{}}
}

func (x *lexicon) remove(d *document) {
	for i := int(x.slotOf[d]) - 1; i >= 0 && i < len(x.slots) && x.slots[i].document == d; i++ {
		x.slots[i] = slot{}
		x.filled--
	}
	delete(x.slotOf, d)
	if empty := len(x.slots) - x.filled; empty > x.filled+100 {
		*x = newLexicon()
	}
}

// update adds the documents that have no slot.
func (x *lexicon) update(ctx context.Context, documents []*document, made map[*document]*derived) error {
	if len(x.slotOf) == len(documents) && x.order == len(x.sorted) {
		return nil
	}
	if err := outlineAll(ctx, documents); err != nil {
		return err
	}
	for _, d := range documents {
		if err := ctx.Err(); err != nil {
			return err
		}
		if x.slotOf[d] == 0 {
			x.add(d, made[d])
		}
	}
	if x.order < len(x.sorted) {
		slices.SortFunc(x.sorted, byForm)
		x.order = len(x.sorted)
	}
	x.runs = map[string][]*word{}
	return nil
}

// add leaves out the front matter, whose keys every document repeats. The plugin gives what matters in it as keywords.
func (x *lexicon) add(d *document, made *derived) {
	if d.sections == nil {
		d.outline(d.tree())
	}
	if made == nil {
		made = &derived{}
	}
	own := x.open(slot{document: d, labels: made.Labels}, made.Keywords)
	x.slotOf[d] = own
	x.note(own, strings.TrimSuffix(d.Path, path.Ext(d.Path)), inPath, 0)
	from := 1
	for _, piece := range made.Pieces {
		x.noteLines(own, from, piece.Line-1)
		from = piece.EndLine + 1
	}
	x.noteLines(own, from, len(d.lineStarts))
	for _, piece := range made.Pieces {
		n := x.open(slot{document: d, start: piece.Line, labels: piece.Labels}, piece.Keywords)
		x.note(n, d.line(piece.Line), inTitle, 0)
		x.noteLines(n, piece.Line+1, piece.EndLine)
	}
}

// open fills a new slot, and returns its number.
func (x *lexicon) open(s slot, keywords []string) int32 {
	x.slots, x.filled = append(x.slots, s), x.filled+1
	n := int32(len(x.slots))
	for i, some := range keywords {
		x.note(n, some, inKeywords<<i, 0)
	}
	return n
}

// noteLines takes the document's first heading of the first level for its title.
func (x *lexicon) noteLines(slot int32, first, last int) {
	d := x.slots[slot-1].document
	title := slices.IndexFunc(d.sections, func(s section) bool { return s.Level == 1 })
	for i := d.sectionAt(first); i < len(d.sections) && d.sections[i].StartLine <= last; i++ {
		s := d.sections[i]
		for n := max(s.StartLine, first); n <= min(s.EndLine, last); n++ {
			switch {
			case int(d.lineStarts[n-1]) < len(d.frontMatter):
			case n > s.StartLine || s.Level == 0:
				x.note(slot, d.line(n), inBody, n)
			case i != title:
				x.note(slot, d.line(n), inHeading, n)
			default:
				x.note(slot, d.line(n), inTitle, 0)
			}
		}
	}
}

func (x *lexicon) note(slot int32, s string, field fields, line int) {
	for _, run := range text.Runs(s) {
		x.slots[slot-1].length++
		for _, w := range x.wordsOf(run) {
			if n := len(w.postings); n == 0 || w.postings[n-1].slot != slot {
				w.postings = append(w.postings, posting{slot: slot})
			}
			p := &w.postings[len(w.postings)-1]
			if line > 0 && line <= math.MaxUint16 && (p.line == 0 || field&^p.fields == inHeading) {
				p.line = uint16(line)
			}
			if p.fields |= field; line > 0 && p.count < math.MaxUint8 {
				p.count++
			}
		}
	}
}

func (x *lexicon) wordsOf(run string) []*word {
	found, known := x.runs[run]
	if known {
		return found
	}
	for _, form := range text.Forms(run) {
		w := x.words[form]
		if w == nil {
			form = strings.Clone(form) // or it would keep a whole document alive
			w = &word{form: form, stem: text.Stem(form)}
			x.words[form], x.stems[w.stem], x.sorted = w, append(x.stems[w.stem], w), append(x.sorted, w)
		}
		found = append(found, w)
	}
	if !text.Unspaced(run) {
		x.runs[strings.Clone(run)] = found
	}
	return found
}

// startingWith returns the words that have a prefix.
func (x *lexicon) startingWith(prefix string) []*word {
	first, _ := slices.BinarySearchFunc(x.sorted, prefix, func(w *word, prefix string) int { return strings.Compare(w.form, prefix) })
	last := first
	for last < len(x.sorted) && strings.HasPrefix(x.sorted[last].form, prefix) {
		last++
	}
	return x.sorted[first:last]
}

func byForm(a, b *word) int { return strings.Compare(a.form, b.form) }
