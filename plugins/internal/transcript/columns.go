package transcript

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/spelling"
)

// The fields of a turn that a column can fill.
const (
	textField = iota
	speakerField
	timeField
	sourceField
	kindField
	tagsField
	fieldCount
)

// fields holds the headers that each field goes by. A likely name counts only where no column has a sure one.
var fields = [fieldCount]struct {
	name         string
	sure, likely wordList
}{
	textField:    {"text", "sureText", "likelyText"},
	speakerField: {"speaker", "sureSpeaker", "likelySpeaker"},
	timeField:    {"time", "sureTime", "likelyTime"},
	sourceField:  {"source", "sureSource", "likelySource"},
	kindField:    {"kind", "sureKind", "likelyKind"},
	tagsField:    {"tags", "sureTags", "likelyTags"},
}

func isColumnName(name string) bool {
	for _, field := range fields {
		if field.sure.has(name) || field.likely.has(name) {
			return true
		}
	}
	return name == "id"
}

func (c Columns) byField() [fieldCount]string {
	return [...]string{c.Text, c.Speaker, c.Time, c.Source, c.Kind, c.Tags}
}

func sameName(a, b string) bool { return a != "" && spelling.Same(a, b) }

// A layout gives each field's column, or -1.
type layout [fieldCount]int

// requestedLayout places the fields that were asked for.
func (t table) requestedLayout(requested Columns) (layout, error) {
	at := layout{-1, -1, -1, -1, -1, -1}
	if t.headless && !isNumber(trim(requested.Text)) {
		return at, failf(t.header.line, "There seems to be no header row: the columns begin %s. "+
			"Give the columns by number, as in `columns`: {\"text\": \"%d\"}, or by name if this is the header.",
			t.describeAll(), t.likeliestText()+1)
	}
	for field, name := range requested.byField() {
		if name = trim(name); name == "" {
			continue
		}
		found := t.columnsCalled(name)
		if len(found) != 1 {
			return at, failf(t.header.line, "`columns` gives %s for %s, which matches %s. Give the name or number of one of these: %s.",
				excerpt(name), fields[field].name, count(len(found), "column"), t.describeAll())
		}
		at[field] = found[0]
	}
	return at, nil
}

// columnsCalled returns the columns that have a header or a question, or else the one that has a number.
func (t table) columnsCalled(name string) []int {
	found := t.columnsWhere(func(i int) bool {
		return !t.headless && (sameName(name, t.header.cells[i]) || sameName(name, t.questions.cell(i)))
	})
	if n, err := strconv.Atoi(trim(name)); err == nil && len(found) == 0 && n >= 1 && n <= len(t.header.cells) {
		return []int{n - 1}
	}
	return found
}

func (t table) layout(requested Columns) (layout, error) {
	at, err := t.requestedLayout(requested)
	if err != nil {
		return at, err
	}
	// The text comes last, since it may have to be told from what is left.
	for field := fieldCount - 1; field >= 0 && !t.headless; field-- {
		if at[field] >= 0 {
			continue
		}
		switch found := t.candidates(field, at); {
		case len(found) == 1:
			at[field] = found[0]
		case len(found) > 1:
			return at, failf(t.header.line, "More than one column could hold the %s: %s. Choose one, as in `columns`: {%q: \"%d\"}. The columns are %s.",
				fields[field].name, t.describe(found), fields[field].name, found[0]+1, t.describeAll())
		case field == textField:
			return at, failf(t.header.line, "No column is clearly the text. Name it, as in `columns`: {\"text\": \"%d\"}. The columns are %s.",
				t.likeliestText()+1, t.describeAll())
		}
	}
	return at, nil
}

// candidates returns the free columns with the best claim to a field.
func (t table) candidates(field int, taken layout) []int {
	free := func(i int) bool { return !slices.Contains(taken[:], i) }
	named := func(names wordList) []int {
		return t.columnsWhere(func(i int) bool { return free(i) && names.has(squash(t.header.cells[i])) })
	}
	found := named(fields[field].sure)
	if len(found) == 0 && field == textField {
		found = t.columnsWhere(func(i int) bool {
			return free(i) && (t.header.width() == 1 && i == 0 || t.meanWords(i) >= 4 && !questionColumns.has(squash(t.header.cells[i])))
		})
	}
	if len(found) == 0 {
		found = named(fields[field].likely)
	}
	return found
}

func (t table) columnsWhere(test func(column int) bool) (columns []int) {
	for i := range t.header.cells {
		if test(i) {
			columns = append(columns, i)
		}
	}
	return columns
}

// sample returns the starts of the first filled cells of a column.
func (t table) sample(column int) (cells []string) {
	for _, r := range t.rows {
		if cell := r.cell(column); cell != "" {
			if cells = append(cells, prefix(cell, 200)); len(cells) == sampleRows {
				break
			}
		}
	}
	return cells
}

func (t table) meanWords(column int) float64 {
	cells := t.sample(column)
	return float64(wordCount(strings.Join(cells, " "))) / float64(max(len(cells), 1))
}

// likeliestText is only ever offered as an example, never assumed.
func (t table) likeliestText() (column int) {
	longest := 0.0
	for i := range t.header.cells {
		if mean := t.meanWords(i); mean > longest {
			column, longest = i, mean
		}
	}
	return column
}

func (t table) describe(columns []int) string {
	var names []string
	for _, i := range columns {
		names = append(names, fmt.Sprintf("%d %s", i+1, excerpt(t.header.cells[i])))
	}
	return list(names, 40)
}

func (t table) describeAll() string {
	width := t.header.width()
	return t.describe(t.columnsWhere(func(i int) bool { return i < width }))
}
