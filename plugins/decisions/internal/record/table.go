package record

import (
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// cellsOf returns nil for a line that is no row of a table.
func cellsOf(text string) []string {
	if !strings.Contains(text, "|") {
		return nil
	}
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(text, `\|`, "/"), "|"), "|"), "|")
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

func isRule(text string) bool {
	return strings.Trim(text, "|+-=: ") == "" && strings.ContainsAny(text, "-=")
}

// columnsOf returns the cells of a row that heads columns, one of which is about the status.
// The first row of a table of labels and values, such as "| Status | Accepted |", is no such row.
func columnsOf(text string) (cells []string, roles []vocab.Role) {
	cells = cellsOf(text)
	var all vocab.Role
	for _, cell := range cells {
		words := vocab.Words(cell)
		said := vocab.Roles(words)
		role := headingRole(cell)&(vocab.Status|vocab.State) | said&vocab.Supersedes
		if said.Has(vocab.Replaced) && said.Has(vocab.By) && len(words) == 2 {
			role |= vocab.Replaced
		} else if len(cells) == 2 && len(roles) == 1 && (len(words) == 0 || said.Has(vocab.AnyStatus|vocab.Number|vocab.Blank)) {
			return nil, nil
		}
		roles, all = append(roles, role), all|role
	}
	if all == 0 {
		return nil, nil
	}
	return cells, roles
}

// withColumnsAsFields rewrites a table that has a column of statuses as lines such as "Status: Accepted".
// It drops one that lists other records.
func withColumnsAsFields(lines []line) []line {
	out := make([]line, 0, len(lines))
	for i := 0; i < len(lines); i++ {
		var header []string
		var roles []vocab.Role
		isHead := i+1 < len(lines) && isRule(lines[i+1].text) || i > 0 && lines[i-1].text == "|==="
		if isHead {
			header, roles = columnsOf(lines[i].text)
		}
		if header == nil {
			if !isRule(lines[i].text) {
				out = append(out, lines[i])
			}
			continue
		}
		var rows [][]string
		for ; i+1 < len(lines) && (isRule(lines[i+1].text) || cellsOf(lines[i+1].text) != nil); i++ {
			if !isRule(lines[i+1].text) {
				rows = append(rows, cellsOf(lines[i+1].text))
			}
		}
		out = append(out, fieldsOf(header, roles, rows)...)
	}
	return out
}

func fieldsOf(header []string, roles []vocab.Role, rows [][]string) (fields []line) {
	for _, row := range rows {
		if serial, _ := serialIn(strings.TrimLeft(row[0], "[*")); len(rows) > 1 && roles[0] == 0 && (serial.isKnown() || linksToRecord(row[0], "")) {
			return nil
		}
		date := ""
		if i := slices.IndexFunc(row, isDate); i >= 0 && len(rows) > 1 {
			date = " " + row[i] // to order them by
		}
		for i, cell := range row[:min(len(row), len(header))] {
			if roles[i].Has(vocab.Status|vocab.State) && cell != "" {
				cell += date
			}
			if roles[i] != 0 && cell != "" {
				fields = append(fields, line{text: strings.Trim(header[i], "*_:") + ": " + cell, opens: true})
			}
		}
	}
	return fields
}

// linksToRecord reports whether a text links to a numbered document: one with the number, or any for "".
func linksToRecord(text, number string) bool {
	return strings.Contains(text, "](") && slices.ContainsFunc(TargetsIn("", text), func(t Target) bool {
		s, _ := serialIn(t.Name)
		return t.Path != "" && (s.Number != "" || isDate(t.Name)) && (number == "" || s.Number == number)
	})
}
