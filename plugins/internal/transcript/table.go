package transcript

import (
	"slices"
	"strings"
)

// A table is what CSV, TSV and JSON Lines have in common.
type table struct {
	header   row
	headless bool // the header is only the first of the rows
	rows     []row
	blank    int // rows left out
}

var kinds = setOf("quote observation metric")

func (r *reader) readTable(t table) error {
	// A spreadsheet may pad its header with thousands of empty columns.
	widest := t.header.width()
	for _, row := range t.rows {
		widest = max(widest, row.width())
	}
	t.header.cells = t.header.cells[:widest]

	at, err := t.layout(r.Columns)
	if err != nil {
		return err
	}
	var empty, repeated, oddKinds []int
	r.Turns = make([]Turn, 0, len(t.rows))
	for _, row := range t.rows {
		turn := Turn{
			Speaker: oneLine(row.cell(at[speakerField])), Time: row.cell(at[timeField]), Text: row.cell(at[textField]),
			Line: row.line, Source: row.cell(at[sourceField]), Tags: splitTags(row.cell(at[tagsField])),
		}
		if turn.Text == "" {
			empty = append(empty, row.line)
			continue
		}
		if !t.headless && t.header.filled() > 1 && slices.Equal(row.cells[:row.width()], t.header.cells) {
			repeated = append(repeated, row.line)
			continue
		}
		kind := row.cell(at[kindField])
		switch singular := strings.TrimSuffix(strings.TrimSpace(keysOf(kind)), "s"); {
		case kinds[singular]:
			turn.Kind = singular
		case kind != "" && r.Columns.Kind != "":
			return failf(row.line, "The kind %s is not quote, observation or metric. Correct it, or take kind out of `columns`.", excerpt(kind))
		case kind != "":
			oddKinds = append(oddKinds, row.line)
		}
		r.Turns = append(r.Turns, turn)
	}
	if len(r.Turns) == 0 && len(empty) > 0 {
		return failf(t.header.line, "The text column, %s, is empty in every row. Name another in `columns`: %s.", t.describe(at[:1]), t.describeAll())
	}
	r.noteLayout(t, at)
	if t.blank > 0 {
		r.notef("Skipped %s.", count(t.blank, "blank row"))
	}
	r.noteLines("Skipped %s with no text", "row", empty)
	r.noteLines("Skipped %s of the header", "repeat", repeated)
	r.noteLines("Gave no kind to %s whose kind is not quote, observation or metric", "row", oddKinds)
	return nil
}

func (r *reader) noteLayout(t table, at layout) {
	var used []string
	for field, column := range at {
		if column >= 0 {
			used = append(used, fields[field].name+" from "+t.describe([]int{column}))
		}
	}
	r.notef("Columns used: %s.", strings.Join(used, ", "))
	unused := t.columnsWhere(func(i int) bool {
		return !slices.Contains(at[:], i) && slices.ContainsFunc(t.rows, func(r row) bool { return r.cell(i) != "" })
	})
	if len(unused) > 0 {
		r.notef("Columns not used: %s. To use one, name it in `columns`.", t.describe(unused))
	}
	if t.headless {
		r.notef("There seems to be no header, so line %d was read as a row.", t.header.line)
	} else if r.knownNames(t.header) == 0 && r.Format != "jsonl" {
		r.notef("Line %d was taken for the header. If it is a row, add a header above it.", t.header.line)
	}
}

func splitTags(cell string) (tags []string) {
	for tag := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == ',' || r == ';' || r == '|' || r == '\n' }) {
		if tag = trim(tag); tag != "" {
			tags = append(tags, tag)
		}
	}
	return tags
}
