package record

import (
	"slices"
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
	"github.com/proviso-mcp/proviso/sdk"
)

// readEntry reads a section as a document of its own, whose title is its heading.
func (r *reader) readEntry(e logEntry) Record {
	head, parts := &r.blocks[e.first], slices.Clone(r.Parts[e.first:e.end])
	for i := range parts {
		parts[i].Level -= head.level - 1
	}
	entry := r.newEntry(parts, min(r.blocks[e.end-1].end, len(r.text)), e.serial, e.label)
	// A log may group its records under headings such as "Superseded".
	for i, level := e.first-1, head.level; i > 1; i-- {
		if group := &r.blocks[i]; group.level < level {
			words := vocab.Words(group.heading)
			if level = group.level; vocab.All(words, vocab.AnyStatus|vocab.Decision|vocab.Shelf|vocab.Archive|vocab.And|vocab.Number) {
				entry.inherit("the heading above it", group.heading, vocab.Roles(words))
			}
		}
	}
	return entry.readAsEntry()
}

func (r *reader) inherit(where, text string, roles vocab.Role) {
	sign := status.Sign{Verdict: status.Verdict{Status: text, Standing: status.Read(text, status.Value).Standing}, Where: where}
	if roles.Has(vocab.Archive) {
		sign.Standing = status.Retired
	}
	if sign.Standing.Known() {
		r.inherited = append(r.inherited, sign)
	}
}

// readTable returns the rows of a log that is kept as a table with a column for the decision.
func (r *reader) readTable() (entries []Record) {
	r.loadText()
	var header []string
	for i, text := range r.text {
		row := cellsOf(strings.TrimSpace(text))
		switch {
		case row == nil:
			header = nil
		case i+1 < len(r.text) && isRule(r.text[i+1]):
			header = row
		case !isRule(text) && len(row) == len(header):
			serial, label := serialIn(strings.TrimLeft(row[0], "*["))
			title := slices.IndexFunc(header, func(cell string) bool { return headingRole(cell).Has(vocab.Decision) })
			if title < 0 || row[title] == "" || linksToRecord(row[0]+row[title], "") || isTemplateHeading(row[0]) {
				continue
			}
			entry := r.newEntry([]sdk.Part{{Heading: clip(row[title], 200), Level: 1, Line: i + 1}}, i+1, serial, label)
			var fields []line
			for column, cell := range row {
				role := headingRole(header[column]) | vocab.Opening(header[column])
				if cell != "" && role.Has(vocab.Status|vocab.State|vocab.Replaced|vocab.Supersedes) {
					fields = append(fields, line{text: header[column] + ": " + cell})
				}
			}
			entry.survey().readOpening(fields)
			entries = append(entries, entry.readAsEntry())
		}
	}
	return entries[:min(len(entries), maxEntries)]
}

func (r *reader) newEntry(parts []sdk.Part, endLine int, serial Serial, label string) *reader {
	title := parts[0]
	entry := newReader(sdk.Document{Path: r.Path, Parts: slices.Insert(parts, 0, sdk.Part{Line: title.Line})}, r.Source)
	entry.Type, entry.Ordinary, entry.Line, entry.EndLine, entry.text = Decision, true, title.Line, endLine, r.text
	entry.Anchor, entry.Serial = anchorOf(title.Heading), serial
	if entry.Aliases = []string{r.stem + "#" + entry.Anchor}; serial.Series != "" {
		entry.Aliases = slices.Insert(entry.Aliases, 0, strings.Join(strings.Fields(strings.ReplaceAll(label, "#", "")), "-"))
	} else if serial.Number != "" {
		entry.Series = ADR
	}
	// What retires the whole file retires each record in it.
	var whole survey
	whole.readFrontMatter(r.meta)
	if !r.blocks[min(1, len(r.blocks)-1)].isTitle || r.blocks[1].start != title.Line {
		whole.readTitle("the file's title", r.Title)
	}
	entry.inherited = slices.DeleteFunc(whole.signs, func(s status.Sign) bool { return s.Standing != status.Retired })
	return entry
}

func (r *reader) readAsEntry() Record {
	r.readStatus()
	r.Home = r.folders.home()
	r.readRelations()
	r.check()
	return r.Record
}

// anchorOf returns the fragment by which GitHub links to a heading.
func anchorOf(heading string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c == ' ':
			return '-'
		case c == '-' || c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c):
			return unicode.ToLower(c)
		}
		return -1
	}, heading)
}
