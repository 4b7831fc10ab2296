package confine

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

const (
	pieceLetters = 32 // about seven words of English
	pieceBytes   = 5  // of its hash
	maxPieces    = 1 << 14
	// maxSketchedBytes is as much as a plugin can read of one file.
	maxSketchedBytes = 32 << 20
)

// Sketch recognises a text after it has been edited, by short hashes of pieces of it. Only letters count, in
// either case. The pieces do not overlap, so a guess at one can be confirmed but is no help with the next.
type Sketch struct {
	letters int
	pieces  []uint64 // in order, and each once
}

// NewSketch returns the sketch of a text, Word or ODT file. That of any other is empty.
func NewSketch(data []byte) (s Sketch) {
	var run []rune
	for line := range bytes.Lines(plainText(data)) {
		if run = slices.AppendSeq(run, lettersOf(line)); len(run) < pieceLetters {
			continue
		}
		// What is left over is the line's start, where a copy may have another label.
		for piece := range slices.Chunk(run[len(run)%pieceLetters:], pieceLetters) {
			var w window
			for _, letter := range piece {
				w.push(letter)
			}
			s.pieces = append(s.pieces, w.hash())
		}
		s.letters, run = s.letters+len(run), run[:0]
	}
	slices.Sort(s.pieces)
	s.pieces = slices.Compact(s.pieces)
	s.pieces = s.pieces[:min(len(s.pieces), maxPieces)] // the lowest hashes are an even sample
	return s
}

// String returns one word, for ParseSketch.
func (s Sketch) String() string {
	var packed []byte
	for _, piece := range s.pieces {
		packed = binary.LittleEndian.AppendUint64(packed, piece)[:len(packed)+pieceBytes]
	}
	return fmt.Sprintf("%d:%s", s.letters, base64.RawStdEncoding.EncodeToString(packed))
}

// ParseSketch reads what String returned, or as much of it as is sound.
func ParseSketch(written string) (s Sketch) {
	letters, encoded, _ := strings.Cut(written, ":")
	packed, _ := base64.RawStdEncoding.DecodeString(encoded)
	s.letters, _ = strconv.Atoi(letters)
	for piece := range slices.Chunk(packed, pieceBytes) {
		var whole [8]byte
		copy(whole[:], piece)
		s.pieces = append(s.pieces, binary.LittleEndian.Uint64(whole[:]))
	}
	return s
}

// window is a rolling hash of the last pieceLetters letters.
type window struct {
	letters [pieceLetters]rune
	count   int
	sum     uint64
}

const multiplier = 0x9E3779B97F4A7C15

// oldestWeight is multiplier to the power of pieceLetters.
var oldestWeight = func() uint64 {
	weight := uint64(1)
	for range pieceLetters {
		weight *= multiplier
	}
	return weight
}()

func (w *window) push(letter rune) {
	oldest := &w.letters[w.count%pieceLetters]
	w.sum = (w.sum + uint64(letter) - uint64(*oldest)*oldestWeight) * multiplier
	*oldest, w.count = letter, w.count+1
}

func (w *window) hash() uint64 { return w.sum >> (64 - 8*pieceBytes) }

// lettersOf yields a text's letters in lower case. A byte that is not UTF-8 is read as Latin-1.
func lettersOf(data []byte) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		for at := 0; at < len(data); at++ {
			r := rune(data[at])
			if r < utf8.RuneSelf {
				if r |= 'a' - 'A'; 'a' <= r && r <= 'z' && !yield(r) {
					return
				}
				continue
			}
			if decoded, size := utf8.DecodeRune(data[at:]); size > 1 {
				r, at = decoded, at+size-1
			}
			if unicode.IsLetter(r) && !yield(unicode.ToLower(r)) {
				return
			}
		}
	}
}

// plainText returns what a text, Word or ODT file says, and nothing of any other.
func plainText(data []byte) []byte {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return documentText(data)
	}
	if data = text.StripMark(data); bytes.HasPrefix(data, []byte("%PDF-")) || bytes.IndexByte(data[:min(len(data), 512)], 0) >= 0 {
		return nil
	}
	return data
}

// documentText returns the paragraphs of a Word or ODT file, one to a line.
func documentText(data []byte) (paragraphs []byte) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil
	}
	body, err := archive.Open("word/document.xml")
	if err != nil {
		body, err = archive.Open("content.xml")
	}
	if err != nil {
		return nil
	}
	defer body.Close()
	for decoder := xml.NewDecoder(io.LimitReader(body, maxSketchedBytes)); ; {
		switch token, _ := decoder.RawToken(); token := token.(type) {
		case nil:
			return paragraphs
		case xml.CharData:
			paragraphs = append(paragraphs, token...)
		case xml.EndElement:
			if token.Name.Local == "p" {
				paragraphs = append(paragraphs, '\n')
			}
		}
	}
}
