package store

import (
	"crypto/sha256"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// Tx is one call's use of the store. It is not safe for concurrent use.
type Tx struct {
	store    *Store
	plugin   string
	readable []string
	writes   *Writes

	*work
}

// work is a snapshot, what has been read from it, and what is to be written.
type work struct {
	ask     asker  // nil before the first read
	release func() // of the snapshot, if one is kept
	reads   []read
	asked   int           // bytes of requests
	reading time.Duration // that they took

	changes  []*change
	byKey    map[key]*change
	erasures []abi.StoreEraseRequest
	purges   []abi.Keys
	outcome  *Outcome // of a call that has an idempotency key
	streams  []stream
}

type key struct{ collection, id string }

// change is a buffered write. Its record stays encoded, since a parsed one takes ten times the memory.
type change struct {
	key
	body []byte // valid JSON, or nil to delete the record
}

// withDefaults returns a record as it will be stored, or as it was written if the commit will refuse it.
func (c *change) withDefaults(in collection) []byte {
	if report := in.Record.CheckEncoded(c.record()); report.OK() {
		return report.Value.JSON()
	}
	return c.body
}

// record returns nil for a deletion.
func (c *change) record() *jsontree.Value {
	if c.body == nil {
		return nil
	}
	record, _ := jsontree.Parse(c.body)
	return record
}

// read is a question that the call asked, with a digest of the answer.
type read struct {
	ask    question
	answer [sha256.Size]byte
}

// Begin starts a call by a plugin, which may also read the given collections.
func (s *Store) Begin(plugin string, readable []string, writes *Writes) *Tx {
	return &Tx{store: s, plugin: plugin, readable: readable, writes: writes, work: &work{byKey: map[key]*change{}}}
}

// As returns the same transaction with another's rights: those of a check that
// runs inside this call, or the host's. What it reads must also hold at commit.
func (t *Tx) As(plugin string, readable []string, writes *Writes) *Tx {
	return &Tx{store: t.store, plugin: plugin, readable: readable, writes: writes, work: t.work}
}

// Close ends the snapshot.
func (t *Tx) Close() {
	if t.release != nil {
		t.release()
	}
	t.ask, t.release = nil, nil
}

// collection is a collection with its full name.
type collection struct {
	manifest.Collection
	name string
}

func (t *Tx) collection(name string, toWrite bool) (collection, error) {
	name = manifest.Qualify(t.plugin, name)
	definition, known := t.store.Collections[name]
	switch own := strings.HasPrefix(name, t.plugin+"."); {
	case !own && toWrite:
		return collection{}, fault.New(fault.Denied, "The collection %.100q belongs to another plugin, and only its owner can write to it.", name)
	case !own && !slices.Contains(t.readable, name):
		return collection{}, fault.New(fault.Denied, "The collection %.100q is not granted to this plugin.", name)
	case !known:
		return collection{}, fault.Missing("collection", name, "No installed plugin declares the collection %.100q.%s", name, fault.Suggest(name, sortedKeys(t.store.Collections)))
	}
	return collection{definition, name}, nil
}

// bytesForValue is about what a buffered record or id takes in memory, beside its text.
const bytesForValue = 200

// Put buffers records, each in place of any with its key.
func (t *Tx) Put(r abi.StorePutRequest) error {
	c, err := t.collection(r.Collection, true)
	for _, data := range r.Records {
		if err == nil {
			err = t.buffer(c, data)
		}
	}
	return t.writes.Refuse(err)
}

func (t *Tx) buffer(c collection, data []byte) error {
	if err := t.writes.Admit(bytesForValue + len(data)); err != nil {
		return err
	}
	record, err := jsontree.Parse(data)
	if err != nil {
		return fault.New(fault.BadRecord, "A record for %s cannot be read: %v.", c.name, err)
	}
	id := record.GetString(c.Key)
	if id == "" {
		return fault.New(fault.BadRecord, "A record for %s has no %s. Check its type's JSON tags.", c.name, c.Key)
	}
	t.change(key{c.name, id}, slices.Clone(data))
	return nil
}

// Delete buffers the removal of records.
func (t *Tx) Delete(r abi.Keys) error {
	c, err := t.collection(r.Collection, true)
	if err == nil && c.AppendOnly {
		err = fault.New(fault.Denied, "The collection %s is append-only: its records cannot be deleted.", c.name)
	}
	for _, id := range r.IDs {
		if err == nil {
			if err = t.writes.Admit(bytesForValue + len(id)); err == nil {
				t.change(key{c.name, id}, nil)
			}
		}
	}
	return t.writes.Refuse(err)
}

func (t *Tx) change(k key, body []byte) {
	if t.byKey[k] == nil {
		t.byKey[k] = &change{key: k}
		t.changes = append(t.changes, t.byKey[k])
	}
	t.byKey[k].body = body
}

// Written yields the records that the call has put in one of its own collections.
func (t *Tx) Written(collection string) iter.Seq[*jsontree.Value] {
	collection = manifest.Qualify(t.plugin, collection)
	return func(yield func(*jsontree.Value) bool) {
		for _, c := range t.changes {
			if c.collection == collection && c.body != nil && !yield(c.record()) {
				return
			}
		}
	}
}

// CheckRecords checks each buffered record against its type, fills in its
// defaults, and returns the claims that the types mark in them.
func (t *Tx) CheckRecords() (claims []*jsontree.Value, err error) {
	for _, c := range t.changes {
		if c.body == nil {
			continue
		}
		report := t.store.Collections[c.collection].Record.CheckEncoded(c.record())
		if !report.OK() {
			return nil, report.Refusal(fault.BadRecord, "The plugin wrote a record that does not fit "+c.collection+", so nothing was written.")
		}
		checked := report.Value.JSON()
		if err := t.writes.Admit(max(len(checked)-len(c.body), 0)); err != nil { // its defaults
			return nil, err
		}
		c.body, claims = checked, append(claims, report.Claims...)
	}
	return claims, nil
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
