package pseudonym

import (
	"encoding/json"
	"errors"
	"math"
	"path"
	"strings"
)

var (
	nameHeaders      = setOf("name names realname fullname real original participantname person from")
	pseudonymHeaders = setOf("pseudonym pseudonyms alias replacement code id participantid fakename to")
)

// Parse reads a JSON object of names and pseudonyms, or a table of two
// columns with or without a header. Its errors give a line, never a name.
func Parse(name, content string) (Map, error) {
	read := rosterOfTable
	if strings.EqualFold(path.Ext(name), ".json") || strings.HasPrefix(trim(content), "{") {
		read = rosterOfJSON
	}
	rows, err := read(withLF(content))
	if err != nil {
		return Map{}, err
	}
	if len(rows) == 0 {
		return Map{}, failf(0, "The file lists no names. Give each name and its pseudonym on a line, with a comma between them.")
	}
	seen := map[string]row{}
	for _, r := range rows {
		if r.width() != 2 || !strings.ContainsFunc(r.cell(0), isWordRune) {
			return Map{}, failf(r.line, "Each entry needs a name and a pseudonym, and nothing else. Put quotation marks around a name that holds a comma.")
		}
		key := keysOf(r.cell(0))
		if first, ok := seen[key]; ok && first.cell(1) != r.cell(1) {
			return Map{}, failf(r.line, "This name has another pseudonym on line %d. Keep one of them.", first.line)
		}
		seen[key] = r
	}
	return pseudonymsOf(rows), nil
}

func rosterOfJSON(content string) ([]row, error) {
	const fix = `Write one object of names and pseudonyms, as in {"name": "P1"}.`
	lineAt := func(offset int) int { return 1 + strings.Count(content[:min(offset, len(content))], "\n") }
	// The decoder's own messages quote the input.
	if err := json.Unmarshal([]byte(content), new(map[string]string)); err != nil || !strings.HasPrefix(trim(content), "{") {
		line := 0
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line = lineAt(int(syntax.Offset))
		} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			line = lineAt(int(mistyped.Offset))
		}
		return nil, failf(line, "This is not a JSON object of strings. %s", fix)
	}
	var rows []row
	line, rest := 1, content
	for name, value := range members(trim(content)) {
		before, after, _ := strings.Cut(rest, value)
		line, rest = line+strings.Count(before, "\n"), after
		rows = append(rows, row{line, []string{trim(name), cellOf(value)}})
	}
	return rows, nil
}

func rosterOfTable(content string) ([]row, error) {
	var best records
	mostPairs := -1
	for _, scanner := range scanners(content) {
		sample, _, _ := scanner.take(sampleRows) // the full reading reports any error
		pairs := 0
		for _, r := range sample {
			if r.width() == 2 {
				pairs++
			}
		}
		// On a tie, commas are more likely part of "Silva, Ana" than separators.
		if pairs > mostPairs || pairs == mostPairs && best.delimiter == ',' && pairs > 0 {
			best, mostPairs = scanner, pairs
		}
	}
	rows, _, err := best.take(math.MaxInt)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	switch left, right := squash(rows[0].cell(0)), squash(rows[0].cell(1)); {
	case rows[0].width() != 2:
		return rows, nil
	case pseudonymHeaders[left] || nameHeaders[right]:
		for _, r := range rows {
			if r.width() == 2 {
				r.cells[0], r.cells[1] = r.cells[1], r.cells[0]
			}
		}
		return rows[1:], nil
	case nameHeaders[left] || pseudonymHeaders[right]:
		return rows[1:], nil
	}
	return rows, nil
}
