package store

import (
	"context"
	"encoding/json"

	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// These are for the host's own records, which are Go structs.

// Get returns a record, or nil if there is none.
func Get[T any](ctx context.Context, t *Tx, collection, id string) (*T, error) {
	records, err := t.Get(ctx, abi.StoreGetRequest{Keys: abi.Keys{Collection: collection, IDs: []string{id}}})
	if err != nil || len(records) == 0 {
		return nil, err
	}
	record := new(T)
	return record, json.Unmarshal(records[0], record)
}

// List returns the first page of a collection, as large as a page can be.
func List[T any](ctx context.Context, t *Tx, collection string) ([]T, error) {
	records, _, err := Page[T](ctx, t, abi.StoreListRequest{Collection: collection, Query: abi.Query{Limit: MaxPage}})
	return records, err
}

// Page returns a page of records, and the cursor of the next if there is one.
func Page[T any](ctx context.Context, t *Tx, r abi.StoreListRequest) (records []T, next string, err error) {
	answer, err := t.List(ctx, r)
	if err != nil {
		return nil, "", err
	}
	var page struct {
		Records    []T
		NextCursor string
	}
	err = json.Unmarshal(answer, &page)
	return page.Records, page.NextCursor, err
}

// Counts is Tx.Count with its answer decoded.
func Counts(ctx context.Context, t *Tx, r abi.StoreCountRequest) (counts abi.Counts, err error) {
	answer, err := t.Count(ctx, r)
	if err == nil {
		err = json.Unmarshal(answer, &counts)
	}
	return counts, err
}

// Put buffers a record.
func Put[T any](t *Tx, collection string, record T) error {
	data, err := json.Marshal(record)
	if err == nil {
		err = t.Put(abi.StorePutRequest{Collection: collection, Records: []json.RawMessage{data}})
	}
	return err
}

// Delete buffers the removal of a record.
func Delete(t *Tx, collection, id string) error {
	return t.Delete(abi.Keys{Collection: collection, IDs: []string{id}})
}
