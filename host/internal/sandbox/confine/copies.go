package confine

import (
	"cmp"
	"slices"
	"sync"
)

// original is a private file's content.
type original struct {
	owner string
	Sketch
}

// isCopiedIn reports whether a text of some letters, in which some of the pieces were found, is an edited copy.
// One that only quotes a line or two is not.
func (o original) isCopiedIn(letters, found int) bool {
	shared := o.letters * found / len(o.pieces)
	switch {
	case 5*shared > 2*max(letters, o.letters): // much of each is in the other
		return true
	case found >= 4 && 4*shared > 3*o.letters: // nearly all of it, within something longer
		return true
	}
	// A long excerpt with little else, or pages of it.
	return found >= 8 && (shared >= 600 && 2*shared > min(letters, o.letters) || shared >= 3000)
}

// originals finds the copies of private files in time that is linear in a text, however many they are.
type originals struct {
	all []original

	once   sync.Once
	pieces []placedPiece // by hash
	filter []uint64      // has a bit set for each, so that few need searching for
}

type placedPiece struct {
	hash     uint64
	original int
}

func (o *originals) bit(hash uint64) (word *uint64, mask uint64) {
	return &o.filter[hash>>6&uint64(len(o.filter)-1)], 1 << (hash & 63)
}

func (o *originals) index() {
	for i, one := range o.all {
		for _, hash := range one.pieces {
			o.pieces = append(o.pieces, placedPiece{hash, i})
		}
	}
	slices.SortFunc(o.pieces, func(a, b placedPiece) int { return cmp.Compare(a.hash, b.hash) })
	words := 1
	for words < len(o.pieces) {
		words *= 2
	}
	o.filter = make([]uint64, words)
	for _, piece := range o.pieces {
		word, mask := o.bit(piece.hash)
		*word |= mask
	}
}

// copiedIn reports whether a file is an edited copy of one that is not the viewer's.
func (o *originals) copiedIn(data []byte, v viewer) bool {
	o.once.Do(o.index)
	var w window
	seen, found := map[uint64]bool{}, map[int]int{}
	for letter := range lettersOf(plainText(data)) {
		w.push(letter)
		hash := w.hash()
		if word, mask := o.bit(hash); *word&mask == 0 || seen[hash] {
			continue
		}
		i, _ := slices.BinarySearchFunc(o.pieces, hash, func(p placedPiece, hash uint64) int { return cmp.Compare(p.hash, hash) })
		for ; i < len(o.pieces) && o.pieces[i].hash == hash; i++ {
			seen[hash] = true
			found[o.pieces[i].original]++
		}
	}
	for i, pieces := range found {
		if v.isOthers(o.all[i].owner) && o.all[i].isCopiedIn(w.count, pieces) {
			return true
		}
	}
	return false
}
