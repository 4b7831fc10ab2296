package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// dangling is a reference to a record that is not in the referrer's scope.
type dangling struct {
	Field      string `json:"field"`
	ID         string `json:"id"`
	Collection string `json:"collection"`
}

// targets remembers the records that references have led to, since thousands may lead to one.
type targets map[key]stored

func (t targets) find(ctx context.Context, w *writer, k key) (target stored, err error) {
	target, known := t[k]
	if !known {
		target.seq, target.scope, err = w.find(ctx, k)
		t[k] = target
	}
	return target, err
}

// link records what a record refers to, or refuses it.
func (w *writer) link(ctx context.Context, c *change, seq int64, targets targets) error {
	definition := w.collections[c.collection]
	if len(definition.References) == 0 {
		return nil
	}
	var broken []dangling
	record := c.record()
	for _, path := range sortedKeys(definition.References) {
		collection := manifest.Qualify(ownerOf(c.collection), definition.References[path])
		for field, id := range record.Select(path) {
			if id.Kind != jsontree.String {
				continue
			}
			target, err := targets.find(ctx, w, key{collection, id.Text})
			inOtherScope := target.scope != "" && definition.Scope != "" && target.scope != keyOf(record.GetString(definition.Scope))
			if err == nil && (target.seq == 0 || inOtherScope) {
				broken = append(broken, dangling{field, text.Clip(id.Text, 100), collection})
			} else if err == nil {
				err = w.queue(ctx, insertRef, []any{seq, target.seq})
			}
			if err != nil {
				return err
			}
		}
	}
	return refuseDangling(broken, definition.Scope)
}

// refuseDangling words an id from another scope as it does an unknown one, so that neither is revealed.
func refuseDangling(broken []dangling, scopeField string) error {
	if len(broken) == 0 {
		return nil
	}
	broken = broken[:min(len(broken), 20)]
	sentences := make([]string, len(broken))
	for i, d := range broken {
		sentences[i] = fmt.Sprintf("%s is %q, which is not in %s", d.Field, d.ID, d.Collection)
		if scopeField != "" {
			sentences[i] += " for this " + scopeField
		}
	}
	return fault.New(fault.DanglingReference, "Nothing was written. %s.", strings.Join(sentences, ". ")).With(struct {
		References []dangling `json:"references"`
	}{broken})
}

// checkUnused refuses the deletion of a record that another still refers to.
func (w *writer) checkUnused(ctx context.Context, c *change, seq int64) error {
	if c.body != nil {
		return nil
	}
	var referrer string
	used, err := w.run(ctx, "SELECT collection FROM refs JOIN records ON seq = source WHERE target = $1 LIMIT 1", []any{seq}, &referrer)
	if used {
		return fault.New(fault.DanglingReference, "Nothing was written. %.100q cannot be deleted from %s while a record in %s refers to it.", c.id, c.collection, referrer)
	}
	return err
}
