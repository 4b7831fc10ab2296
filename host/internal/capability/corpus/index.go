package corpus

import (
	"encoding/binary"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// index says where each stem stands in one document, counting in words. There
// is no index of the whole corpus, so an edit rebuilds that of one file.
type index struct {
	stems       []string // sorted
	keys        []uint64 // the start of each stem, which is quicker to search
	starts      []int32  // stem i owns positions[starts[i]:starts[i+1]]
	positions   []int32
	lines       []int32  // the position at which each line starts, then the end
	sectionEnds []int32  // the position after each section
	name        []string // the stems of the title and the path
}

func newIndex(d *document, indexer text.Indexer) *index {
	x, found := &index{}, map[string][]int32{}
	var position int32
	for n := range d.lineStarts {
		x.lines = append(x.lines, position)
		for _, run := range text.Runs(d.line(n + 1)) {
			unspaced := text.Unspaced(run)
			for _, stem := range indexer.Stems(run) {
				found[stem] = append(found[stem], position)
				if unspaced {
					position++
				}
			}
			position++
		}
	}
	x.lines = append(x.lines, position)
	for _, s := range d.sections {
		x.sectionEnds = append(x.sectionEnds, x.lines[s.EndLine])
	}
	x.stems = slices.AppendSeq(make([]string, 0, len(found)), maps.Keys(found))
	slices.Sort(x.stems)
	x.keys = make([]uint64, 0, len(x.stems))
	x.starts, x.positions = make([]int32, 1, len(x.stems)+1), make([]int32, 0, position)
	for _, stem := range x.stems {
		x.keys = append(x.keys, keyOf(stem))
		x.positions = append(x.positions, found[stem]...)
		x.starts = append(x.starts, int32(len(x.positions)))
	}
	for _, run := range text.Runs(d.Title + " " + strings.TrimSuffix(d.Path, path.Ext(d.Path))) {
		x.name = append(x.name, indexer.Stems(run)...)
	}
	return x
}

// keyOf returns a number that sorts as the first eight bytes of a stem do.
func keyOf(stem string) uint64 {
	var start [8]byte
	copy(start[:], stem)
	return binary.BigEndian.Uint64(start[:])
}

// find returns, in order, the positions of a term.
func (x *index) find(t *term) []int32 {
	first, exact := slices.BinarySearch(x.keys, t.key)
	if exact && x.stems[first] != t.Stem {
		first, exact = slices.BinarySearch(x.stems, t.Stem)
	}
	if !t.prefix {
		if !exact {
			return nil
		}
		return x.positions[x.starts[first]:x.starts[first+1]]
	}
	last := first
	for last < len(x.stems) && strings.HasPrefix(x.stems[last], t.Stem) {
		last++
	}
	return slices.Sorted(slices.Values(x.positions[x.starts[first]:x.starts[last]]))
}

func (x *index) words() int { return int(x.lines[len(x.lines)-1]) }

func (x *index) wordsOn(first, last int) int { return int(x.lines[last] - x.lines[first-1]) }

// lineOf returns the line, from 1, that holds a position.
func (x *index) lineOf(position int32) int {
	line, _ := slices.BinarySearch(x.lines, position+1)
	return line
}

// within returns the positions that lie on the lines from first to last.
func (x *index) within(positions []int32, first, last int) []int32 {
	from, _ := slices.BinarySearch(positions, x.lines[first-1])
	to, _ := slices.BinarySearch(positions, x.lines[last])
	return positions[from:to]
}
