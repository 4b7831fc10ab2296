// Package record reads one document as a decision record, or as one of the four types of record around decisions.
//
// A record is native if it follows the strict form, with its fixed headings and
// front matter, and ordinary if it is a decision or a proposal in any other form.
package record

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/sdk"
)

const maxBytes = 1 << 20

// Record is all that can be known from one document and its path.
type Record struct {
	Type string `json:"type"`
	// Aliases are the names that it answers to. The first is its id.
	Aliases []string `json:"aliases"`
	Serial
	Title string `json:"title,omitempty"`
	// Own is its status as its own text and path give it. Other files may weaken that.
	Own      status.Verdict `json:"own,omitzero"`
	Tags     []string       `json:"tags,omitempty"`
	Ordinary bool           `json:"ordinary,omitempty"`
	// Home is the folder of the package that it belongs to, or "" for the whole repository.
	Home string `json:"home,omitempty"`

	// Entries are the records in a file that holds several. Each has its lines, and an anchor to ask for it by.
	Entries []Record `json:"entries,omitempty"`
	Line    int      `json:"line,omitempty"`
	EndLine int      `json:"endLine,omitempty"`
	Anchor  string   `json:"anchor,omitempty"`

	// Declared holds the lines of its relationship sections, by kind, and Linked what it says in other ways.
	Declared map[string][]string `json:"declared,omitempty"`
	Linked   []Link              `json:"linked,omitempty"`
	// Unsupported lists the kinds that it declares and its type may not.
	Unsupported []string `json:"unsupported,omitempty"`
	// Missing lists the recommended sections that it lacks.
	Missing []string `json:"missing,omitempty"`
	Issues  []Issue  `json:"issues,omitempty"`
}

// Issue is a fault in one document.
type Issue struct {
	Severity string `json:"severity"`
	Code     string `json:"code"`
	Message  string `json:"message"`
	Line     *int   `json:"line"`
}

// The severities.
const (
	Error   = "error"
	Warning = "warning"
)

// YAML turns YAML into JSON.
type YAML func(text string) (json.RawMessage, error)

// Source is what a reader may ask for beyond a document's outline.
type Source struct {
	// Text returns the whole document. It is asked for only if that may be an ordinary record.
	Text func() string
	YAML YAML
}

// reader is a record while it is being read.
type reader struct {
	Record
	page
	Source
	stem    string
	meta    metadata
	folders folders
	linked  map[Link]bool

	blocks []block
	text   []string // by line; nil unless it was asked for
	found  *survey  // nil until it is asked for
	// inherited is what a log says of the entry that is being read.
	inherited []status.Sign
}

// Read makes a record of a document that was parsed with [Headings].
func Read(d sdk.Document, source Source) Record { return ReadAs(d, source, Unknown) }

// ReadAs is Read, but takes a document of no known type to be of the given one.
func ReadAs(d sdk.Document, source Source, otherwise string) Record {
	if d.Bytes > maxBytes {
		r := Unreadable(d.Path, Oversize, "The file is larger than 1 MiB.")
		if otherwise != Unknown {
			r.Issues[0].Severity = Error
		}
		return r
	}
	r := newReader(d, source)
	if IsSidecar(d.Path) {
		return r.readSidecar()
	}
	if r.classify(); r.Type == Unknown && r.Entries == nil {
		r.Type = otherwise
	}
	return r.read()
}

func newReader(d sdk.Document, source Source) *reader {
	r := &reader{page: newPage(d), Source: source, stem: stemOf(d.Path), meta: newMetadata(d), linked: map[Link]bool{}}
	r.Title, r.folders = r.title(), foldersOf(d.Path)
	return r
}

// read follows classify.
func (r *reader) read() Record {
	r.identify()
	r.readStatus()
	if r.Type == Unknown {
		r.Issues = nil
		return r.Record
	}
	r.Home = r.folders.home()
	r.readRelations()
	r.check()
	return r.Record
}

// readSidecar reads a file of YAML as the front matter of a page with no text.
func (r *reader) readSidecar() Record {
	r.Type, r.Aliases, r.Parts = Unknown, []string{r.stem}, nil
	text := r.Text()
	if fields, err := r.YAML(text); err == nil {
		r.meta = newMetadata(sdk.Document{FrontMatter: fields})
	} else {
		r.meta = metadata{written: text}
	}
	r.Title, r.Own = r.meta.text("title"), r.survey().verdict()
	r.linkSuccession()
	return r.Record
}

// Oversize is the code of the issue with a file that is too large to be read as a record.
const Oversize = "artifact-oversize"

// Unreadable stands for a file whose content cannot be used. It may be no record at all, so that is only a warning.
func Unreadable(file, code, reason string) Record {
	return Record{Type: Unknown, Aliases: []string{stemOf(file)}, Issues: []Issue{{Severity: Warning, Code: code, Message: reason}}}
}

// ID returns the record's first name.
func (r *Record) ID() string { return r.Aliases[0] }

// Slots returns how many sections are recommended for the record. An ordinary one is only expected to have a status.
func (r *Record) Slots() int {
	if r.Ordinary {
		return 1
	}
	return len(TypeNamed(r.Type).Recommended)
}

func (r *reader) report(severity, code string, line int, format string, args ...any) {
	const maxIssues = 200
	issue := Issue{Severity: severity, Code: code, Message: fmt.Sprintf(format, args...)}
	if line > 0 {
		issue.Line = &line
	}
	if len(r.Issues) < maxIssues || severity == Error && len(r.Issues) < 2*maxIssues {
		r.Issues = append(r.Issues, issue)
	}
}

func (r *reader) identify() {
	stated, inSection := r.readMetadata(), first(r.lines("id")).Text
	if stated != "" && inSection != "" && !strings.EqualFold(stated, inSection) {
		r.report(Error, "conflicting-identity", 0, "The front matter has the id %s, and the ID section has %.60q.", stated, inSection)
	}
	names := []string{stated, inSection, seriesName(r.stem), r.stem}
	if r.Ordinary {
		if s, written := serialIn(r.stem); s.Series != "" {
			names = append(names, written)
		}
		names = append(names, r.meta.text("id"))
	}
	for _, name := range names {
		if name != "" && !slices.ContainsFunc(r.Aliases, func(known string) bool { return strings.EqualFold(known, name) }) {
			r.Aliases = append(r.Aliases, name)
		}
	}
	if r.Type == Decision {
		r.Serial = r.serial()
	}
}

// seriesName returns the letters, dash and digits that start a name such as adr-007-cache, or "".
func seriesName(stem string) string {
	letters := len(stem) - len(strings.TrimLeft(stem, lowerLetters+upperLetters))
	rest, dashed := strings.CutPrefix(stem[letters:], "-")
	if number := leadingDigits(rest); letters > 0 && dashed && number != "" {
		return stem[:letters+1+len(number)]
	}
	return ""
}

func first[T any](list []T) (item T) {
	if len(list) > 0 {
		item = list[0]
	}
	return item
}
