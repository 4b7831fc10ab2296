package transcript

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// maxUnpackedBytes is room for a day of talk, even in Word's wordy XML.
const maxUnpackedBytes = 32 << 20

func (r *reader) readWord(content string) error {
	unreadable := failf(0, "This is not a Word document that can be opened: it may be damaged, protected by a password, or an older .doc. Save it again from Word as .docx.")
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	if err != nil {
		return unreadable
	}
	for _, file := range archive.File {
		// Word on the web calls it document2.xml.
		if file.Name != "word/document.xml" && file.Name != "word/document2.xml" {
			continue
		}
		// archive/zip refuses to unpack more than the size declared here.
		if file.UncompressedSize64 > maxUnpackedBytes {
			return failf(0, "The document unpacks to more than %d MiB. Split it, or save it as .txt.", maxUnpackedBytes>>20)
		}
		body, err := file.Open()
		if err != nil {
			return unreadable
		}
		defer body.Close()
		var d document
		if d.decode(xml.NewDecoder(body)) != nil {
			return unreadable
		}
		r.noteLines("Left out %s marked as deleted", "passage", d.deleted)
		r.noteLines("Left out %s", "footnote or comment mark", d.asides)
		return r.readLines(d.lines)
	}
	return unreadable
}

// document gathers the lines of a Word file's body.
type document struct {
	lines           []line
	deleted, asides []int // paragraphs

	current line
	text    []byte
	cells   int // how many table cells are open
}

func (d *document) decode(decoder *xml.Decoder) error {
	inText := false
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if inText = token.Name.Local == "t"; !d.open(token) {
				if err := decoder.Skip(); err != nil {
					return err
				}
			}
		case xml.CharData:
			if inText {
				d.text = append(d.text, token...)
			}
		case xml.EndElement:
			switch inText = false; token.Name.Local {
			case "p":
				d.endLine()
			case "tc":
				d.cells--
			}
		}
	}
}

// open handles the start of an element and reports whether to read inside it.
func (d *document) open(element xml.StartElement) bool {
	switch element.Name.Local {
	case "p":
		d.endLine() // of the paragraph around a text box
		d.current = line{number: d.current.number + 1, opens: true, cell: d.cells > 0}
	case "tc":
		d.cells++
	case "pStyle":
		for _, attr := range element.Attr {
			d.current.heading = d.current.heading || strings.HasPrefix(attr.Value, "Heading") || attr.Value == "Title"
		}
	case "br", "cr":
		d.endLine()
	case "tab":
		d.text = append(d.text, '\t')
	case "noBreakHyphen":
		d.text = append(d.text, '-')
	case "footnoteReference", "endnoteReference", "commentReference":
		d.asides = append(d.asides, d.current.number)
	case "del":
		d.deleted = append(d.deleted, d.current.number)
		return false
	case "moveFrom", "Fallback", "pPrChange", "tabs", "rt": // copies, old formatting, tab stops, ruby
		return false
	}
	return true
}

func (d *document) endLine() {
	if d.current.text = trim(strings.ReplaceAll(string(d.text), "\n", " ")); d.current.text != "" {
		d.current.number = max(d.current.number, 1)
		d.lines = append(d.lines, d.current)
		d.current.opens = false
	}
	d.text = d.text[:0]
}
