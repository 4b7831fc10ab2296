package store

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

type sqliteDialect struct{}

// sqliteValue is a field as a value of SQL. The indexes are on it.
func sqliteValue(field string) string { return "body ->> '$." + field + "'" }

func (sqliteDialect) formatQuery() string { return "PRAGMA user_version" }

func (sqliteDialect) member(field string) string { return `body -> '$."` + field + `"'` }

func (sqliteDialect) among(s *selection, ids []string) {
	list, _ := json.Marshal(ids)
	s.and("id IN (SELECT value FROM json_each(" + s.bind(string(list)) + "))")
}

func (sqliteDialect) equal(s *selection, field string, value *jsontree.Value) {
	s.and(sqliteValue(field) + " IS (" + s.bind(value.String()) + " ->> '$')")
}

// oneOf uses IN, which an index can serve where it cannot serve OR. But IN never matches null.
func (d sqliteDialect) oneOf(s *selection, field string, values []*jsontree.Value) {
	if slices.ContainsFunc(values, func(v *jsontree.Value) bool { return v.Kind == jsontree.Null }) {
		s.anyOf(field, values, d.equal)
		return
	}
	list := jsontree.NewList(values...).String()
	s.and(sqliteValue(field) + " IN (SELECT value FROM json_each(" + s.bind(list) + "))")
}

func (sqliteDialect) contains(s *selection, field string, values []*jsontree.Value) {
	wanted := "SELECT value FROM json_each(" + s.bind(jsontree.NewList(values...).String()) + ")"
	s.and("EXISTS (SELECT 1 FROM json_each(body, '$." + field + "') WHERE value IN (" + wanted + "))")
}

func (sqliteDialect) match(s *selection, stems []string) {
	matchJoined(s, append([]string{""}, stems...), " OR ")
	s.rank = "bm25(words)"
}

func (sqliteDialect) matchAll(s *selection, stems []string) { matchJoined(s, stems, " AND ") }

// matchJoined quotes each stem, so that a user's text cannot become FTS5's syntax.
func matchJoined(s *selection, stems []string, operator string) {
	quoted := make([]string, len(stems))
	for i, stem := range stems {
		quoted[i] = `"` + strings.ReplaceAll(stem, `"`, "") + `"`
	}
	s.from = "words CROSS JOIN records ON seq = words.rowid"
	s.and("words MATCH " + s.bind(strings.Join(quoted, operator)))
}

func (sqliteDialect) grouping(c collection, field string) grouping {
	by := grouping{value: sqliteValue(field), unindexed: "+", order: "label"}
	by.text = func(label string) string { return label }
	if isList(c.Collection, field) {
		by.join, by.value = "CROSS JOIN json_each(body, '$."+field+"') AS item", "item.value"
	}
	return by
}

func (sqliteDialect) within(query string, _ int) string { return query }

// widenCache saves a large commit from reading each index's pages again and again. The sizes are in KiB.
func (sqliteDialect) widenCache() (widen, restore string) {
	return "PRAGMA cache_size = -49152", "PRAGMA cache_size = -2000"
}

// afterErasing rebuilds the index, which only marks deleted stems. FTS5's
// secure-delete would remove them, but takes a millisecond a record.
func (sqliteDialect) afterErasing() string { return "INSERT INTO words (words) VALUES ('rebuild')" }

func (sqliteDialect) afterCopying() string { return "" }
