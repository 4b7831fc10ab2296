package store

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/contract"
)

//go:embed postgres_rank.sql
var postgresRank string

// postgresDialect compares values by their JSON, which jsontree writes in one way only.
type postgresDialect struct{}

// indexedLength is how many characters of a value's JSON an index holds.
const indexedLength = 256

func (postgresDialect) formatQuery() string { return "SELECT version FROM proviso_format" }

func (postgresDialect) member(field string) string { return "member(body, '" + field + "')" }

func (d postgresDialect) indexed(field string) string {
	return fmt.Sprintf("left(%s, %d)", d.member(field), indexedLength)
}

func (postgresDialect) among(s *selection, ids []string) { s.and("id = ANY (" + s.bind(ids) + ")") }

func (d postgresDialect) equal(s *selection, field string, value *jsontree.Value) {
	if value == nil || value.Kind == jsontree.Null {
		s.and(d.indexed(field) + " IS NULL")
		return
	}
	written := value.String()
	if whole, err := strconv.ParseFloat(written, 64); err == nil && strings.ContainsAny(written, ".eE") {
		written = strconv.FormatFloat(whole, 'f', -1, 64) // 5.0 finds 5
	}
	parameter := s.bind(written)
	s.and(fmt.Sprintf("%s = left(%s, %d)", d.indexed(field), parameter, indexedLength))
	if len(written) >= indexedLength {
		s.and(d.member(field) + " = " + parameter)
	}
}

func (d postgresDialect) oneOf(s *selection, field string, values []*jsontree.Value) {
	s.anyOf(field, values, d.equal)
}

func (postgresDialect) contains(s *selection, field string, values []*jsontree.Value) {
	wanted := make([]string, len(values))
	for i, value := range values {
		wanted[i] = value.String()
	}
	s.and("EXISTS (SELECT FROM items(body, '" + field + "') AS item WHERE item = ANY (" + s.bind(wanted) + "))")
}

func (postgresDialect) match(s *selection, stems []string) {
	s.from, s.rank = "records JOIN ("+fmt.Sprintf(postgresRank, s.bind(stems))+") AS ranked ON seq = rowid", "score DESC"
}

// matchAll asks for an array, so that the planner cannot choose to walk the records and test each.
func (postgresDialect) matchAll(s *selection, stems []string) {
	s.and("seq = ANY (ARRAY(SELECT rowid FROM words WHERE string_to_array(stems, ' ') @> " + s.bind(stems) + "::text[]))")
}

func (d postgresDialect) grouping(c collection, field string) grouping {
	by := grouping{value: d.member(field), order: `masked(label) #>> '{}' COLLATE "C", label COLLATE "C"`, text: labelText}
	switch c.Record.At(field).Type {
	case contract.List:
		by.join, by.value = "CROSS JOIN items(body, '"+field+"') AS item", "item"
	case contract.Integer:
		by.order = "label::numeric"
	}
	return by
}

// labelText words a value's JSON as SQLite does.
func labelText(label string) string {
	switch label {
	case "true":
		return "1"
	case "false":
		return "0"
	}
	_ = json.Unmarshal([]byte(label), &label) // a number stays as it is
	return label
}

// within lets through one row more than fits, which shows that there is another page.
func (postgresDialect) within(query string, bytes int) string {
	return fmt.Sprintf(`SELECT seq, record FROM (
		SELECT *, sum(octet_length(record)) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND 2 PRECEDING) AS before FROM (%s) AS page
	) AS summed WHERE coalesce(before, 0) <= %d`, query, bytes)
}

func (postgresDialect) widenCache() (widen, restore string) { return "", "" }

func (postgresDialect) afterErasing() string { return "" }

func (postgresDialect) afterCopying() string {
	return "SELECT setval(pg_get_serial_sequence(tableoid::regclass::text, 'seq'), seq) FROM records WHERE seq = (SELECT max(seq) FROM records)"
}
