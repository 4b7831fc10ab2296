package private

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// rule is #PrivateFiles: which of a plugin's records name a private file.
type rule struct {
	Collection, Path string
	When             *struct {
		Collection string
		Where      map[string]*jsontree.Value
		Has        string
		Names      bool
	}
}

// owner is a mounted plugin that has rules.
type owner struct {
	*manifest.Manifest
	rules []rule
	// readable is what it may read itself. It can keep nothing else from others.
	readable confine.View
}

// scopesChanged returns the scopes in which a transaction has written a record that a rule may now select, or be met by.
func (o *owner) scopesChanged(tx *store.Tx, r rule) []string {
	scopes := map[string]bool{}
	for record := range tx.Written(r.Collection) {
		if record.GetString(r.Path) != "" {
			scopes[record.GetString(o.Collections[r.Collection].Scope)] = true
		}
	}
	if r.When != nil {
		for record := range tx.Written(r.When.Collection) {
			meets := record.GetString(r.When.Has) != ""
			for field, value := range r.When.Where {
				meets = meets && record.GetString(field) == value.Text
			}
			if meets {
				scopes[record.GetString(o.Collections[r.When.Collection].Scope)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(scopes))
}

// paths returns the files that a rule selects in one scope, or in all of them if that is empty.
func (o *owner) paths(ctx context.Context, tx *store.Tx, r rule, scope string) (paths []string, err error) {
	c := o.Collections[r.Collection]
	fields := slices.Compact(slices.Sorted(slices.Values([]string{c.Key, cmp.Or(c.Scope, c.Key), r.Path})))
	request := abi.StoreListRequest{Collection: r.Collection, Query: abi.Query{Scope: scope, Fields: fields, Limit: store.MaxPage}}
	met := map[string]func(key string) bool{} // by scope
	for more := true; more; more = request.Cursor != "" {
		var records []*jsontree.Value
		if records, request.Cursor, err = store.Page[*jsontree.Value](ctx, tx, request); err != nil {
			return nil, err
		}
		for _, record := range records {
			file, scope := record.GetString(r.Path), record.GetString(c.Scope)
			if file != "" && met[scope] == nil {
				if met[scope], err = r.condition(ctx, tx, scope); err != nil {
					return nil, err
				}
			}
			if file != "" && met[scope](record.GetString(c.Key)) {
				paths = append(paths, path.Clean(file))
			}
		}
	}
	return paths, nil
}

// condition returns a function that reports whether the rule's When holds for the record with a key in a scope.
func (r rule) condition(ctx context.Context, tx *store.Tx, scope string) (func(key string) bool, error) {
	if r.When == nil {
		return func(string) bool { return true }, nil
	}
	counts, err := store.Counts(ctx, tx, abi.StoreCountRequest{
		Collection: r.When.Collection, By: r.When.Has, Query: abi.Query{Scope: scope, Where: r.When.Where, Limit: store.MaxPage},
	})
	values := map[string]bool{}
	for _, group := range counts.Groups {
		values[group.Value] = true
	}
	delete(values, "")
	if !r.When.Names || counts.Distinct > len(counts.Groups) { // too many to list errs towards hiding
		return func(string) bool { return len(values) > 0 }, err
	}
	return func(key string) bool { return values[key] }, err
}

// allPaths returns the files that any of the plugin's rules selects.
func (o *owner) allPaths(ctx context.Context, tx *store.Tx) (paths []string, err error) {
	tx = tx.As(o.Name, nil, &store.Writes{ReadOnly: true})
	for _, r := range o.rules {
		found, err := o.paths(ctx, tx, r, "")
		if err != nil {
			return nil, err
		}
		paths = append(paths, found...)
	}
	return paths, nil
}
