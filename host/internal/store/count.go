package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
)

// CountRequest asks how many records match.
type CountRequest struct {
	Filter
	By    string `json:"by"`
	Limit int    `json:"limit"` // of groups
}

type counts struct {
	Total    int     `json:"total"`
	Distinct int     `json:"distinct,omitempty"`
	Groups   []group `json:"groups,omitempty"`
}

type group struct {
	Value string `json:"value"`
	Count int    `json:"count"`
}

// Count returns how many committed records match and, by an index, how many
// have each of its values, the commonest first.
func (t *Tx) Count(ctx context.Context, r CountRequest) (json.RawMessage, error) {
	s, err := t.selection(r.Filter)
	if err == nil && r.By != "" {
		err = s.indexed(r.By)
	}
	if err != nil {
		return nil, err
	}
	return t.read(ctx, func(ctx context.Context, q querier) ([]byte, error) {
		var result counts
		err := q.QueryRowContext(ctx, "SELECT count(*) FROM "+s.from+" WHERE "+s.where, s.args...).Scan(&result.Total)
		if err == nil && r.By != "" {
			err = s.groups(ctx, q, t.store.engine.grouping(s.collection, r.By), pageLimit(r.Limit), &result)
		}
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	})
}

// grouping is how to count by a field.
type grouping struct {
	join, value string
	order       string // of groups that are equally common, which are named "label"
	text        func(label string) string
}

func (s selection) groups(ctx context.Context, q querier, by grouping, limit int, into *counts) error {
	return each(ctx, q, func(rows *sql.Rows) error {
		var g group
		err := rows.Scan(&g.Value, &g.Count, &into.Distinct)
		into.Groups = append(into.Groups, group{by.text(g.Value), g.Count})
		return err
	}, fmt.Sprintf(`SELECT label, total, count(*) OVER () FROM (SELECT %s AS label, count(*) AS total FROM %s %s WHERE %s GROUP BY 1) AS counted
		WHERE label IS NOT NULL ORDER BY total DESC, %s LIMIT %d`, by.value, s.from, by.join, s.where, by.order, limit), s.args...)
}
