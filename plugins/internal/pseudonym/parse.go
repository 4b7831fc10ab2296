package pseudonym

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/spelling"
)

// maxNameBytes keeps the cost of matching one name small.
const maxNameBytes = 300

// A row is one entry of a map's file.
type row struct {
	line            int
	name, pseudonym string
}

// Parse reads a JSON object of names and pseudonyms, or a table of them with or without a header.
// Its errors give a line, never a name.
func Parse(name, content string) (Map, error) {
	content = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "", "\u200B", "", "\x1A", "", "\x00", "").Replace(content)
	read := rowsOfTable
	if strings.EqualFold(path.Ext(name), ".json") || strings.HasPrefix(strings.TrimSpace(content), "{") {
		read = rowsOfJSON
	}
	rows, err := read(content)
	if err != nil {
		return Map{}, err
	}
	if len(rows) == 0 {
		return Map{}, errors.New("the file lists no names; give each name and its pseudonym on a line, with a comma between them")
	}
	seen := map[string]row{}
	for _, r := range rows {
		if r.pseudonym == "" || len(r.name) > maxNameBytes || len(r.pseudonym) > maxNameBytes || squash(r.name) == "" {
			return Map{}, badEntry(r.line)
		}
		key := spelling.Key(r.name)
		if first, ok := seen[key]; ok && first.pseudonym != r.pseudonym {
			return Map{}, fmt.Errorf("line %d: this name has another pseudonym on line %d; keep one of them", r.line, first.line)
		}
		seen[key] = r
	}
	return Map{index: indexOf(rows), backwards: backwardsIndex(rows)}, nil
}

func backwardsIndex(rows []row) *index {
	isCode := func(s string) bool { return strings.ContainsAny(s, "[0123456789") }
	var swapped []row
	for _, r := range rows {
		if !isCode(r.name) || isCode(r.pseudonym) || !looksLikeName(r.pseudonym) {
			return nil
		}
		swapped = append(swapped, row{r.line, r.pseudonym, r.name})
	}
	return indexOf(swapped)
}

func badEntry(line int) error {
	return fmt.Errorf("line %d: each entry needs a name and a pseudonym, and nothing else; put quotation marks around a name that holds a comma", line)
}

// rowsOfJSON keeps a name that is there twice, which decoding into a map would not. The decoder's own messages quote the input.
func rowsOfJSON(content string) (rows []row, err error) {
	decoder, line, counted := json.NewDecoder(strings.NewReader(content)), 1, 0
	next := func() json.Token {
		token, _ := decoder.Token()
		offset := int(decoder.InputOffset())
		if token == nil {
			offset = len(content) - len(strings.TrimLeft(content[offset:], " \t\n"))
		}
		line, counted = line+strings.Count(content[min(counted, offset):offset], "\n"), offset
		return token
	}
	ok := next() == json.Delim('{')
	for ok && decoder.More() {
		name, isName := next().(string)
		pseudonym, isPseudonym := next().(string)
		rows, ok = append(rows, row{line, strings.TrimSpace(name), strings.TrimSpace(pseudonym)}), isName && isPseudonym
	}
	if !ok || next() != json.Delim('}') || strings.TrimSpace(content[counted:]) != "" {
		return nil, fmt.Errorf(`line %d: this is not a JSON object of strings; write one object of names and pseudonyms, as in {"name": "P1"}`, line)
	}
	return rows, nil
}

// A record is a row of a table, without its empty cells at the end.
type record struct {
	line  int
	cells []string
}

func rowsOfTable(content string) (rows []row, err error) {
	records, err := bestRecords(content)
	if err != nil {
		return nil, err
	}
	// With a header, there may be titles above it and further columns.
	name, pseudonym, width := 0, 1, 2
	const maxTitles = 5
	for i, r := range records[:min(len(records), maxTitles+1)] {
		if n, p, ok := columnsOf(r.cells); ok {
			name, pseudonym, width, records = n, p, len(r.cells), records[i+1:]
			break
		} else if len(r.cells) > 1 && (i+1 == len(records) || !isHeader(records[i+1].cells)) {
			break
		}
	}
	for _, r := range records {
		if len(r.cells) > width || len(r.cells) <= max(name, pseudonym) {
			return nil, badEntry(r.line)
		}
		if !isHeader(r.cells) { // two files may have been joined
			rows = append(rows, row{r.line, r.cells[name], r.cells[pseudonym]})
		}
	}
	return rows, nil
}

// HasHeader reports whether a table starts by naming a column of names and one of pseudonyms.
func HasHeader(content string) bool {
	records, err := bestRecords(content)
	return err == nil && len(records) > 0 && isHeader(records[0].cells)
}

func headerColumns(cells []string) (name, pseudonym []int) {
	for i, cell := range cells {
		if key := squash(cell); vocabulary().nameHeaders[key] {
			name = append(name, i)
		} else if vocabulary().pseudonymHeaders[key] {
			pseudonym = append(pseudonym, i)
		}
	}
	return name, pseudonym
}

func isHeader(cells []string) bool {
	name, pseudonym := headerColumns(cells)
	return len(name) == 1 && len(pseudonym) == 1
}

// columnsOf reads a header. Of two columns, it is enough to know one.
func columnsOf(cells []string) (name, pseudonym int, ok bool) {
	names, pseudonyms := headerColumns(cells)
	switch {
	case isHeader(cells):
		return names[0], pseudonyms[0], true
	case len(cells) != 2:
		return 0, 0, false
	case slices.Equal(names, []int{1}), slices.Equal(pseudonyms, []int{0}):
		return 1, 0, true
	}
	return 0, 1, len(names)+len(pseudonyms) > 0
}

// bestRecords reads a table with the separator that splits the most rows. On a tie a comma loses, as it may be part of "Silva, Ana".
func bestRecords(content string) (best []record, err error) {
	separators := "\t;|,"
	if first, rest, _ := strings.Cut(content, "\n"); strings.HasPrefix(strings.ToLower(strings.Trim(first, `" `)), "sep=") {
		content = "\n" + rest // Excel's hint
	}
	maxSplit := -1
	for _, separator := range separators {
		records, readErr := recordsOf(content, separator)
		split := 0
		for _, r := range records {
			split += min(len(r.cells)-1, 1)
		}
		if split > maxSplit {
			best, err, maxSplit = records, readErr, split
		}
	}
	return best, err
}

// recordsOf leaves out blank rows. With an error come the rows before it.
func recordsOf(content string, separator rune) (records []record, err error) {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return records, err
		}
		line, _ := reader.FieldPos(0)
		for i, cell := range cells {
			if strings.Contains(cell, "\n") && (strings.ContainsRune(cell, separator) || strings.Contains(cell, `"`)) {
				return records, fmt.Errorf("line %d: a quoted cell begins here and is never closed", line)
			}
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if len(cells) > 0 {
			records = append(records, record{line, cells})
		}
	}
}
