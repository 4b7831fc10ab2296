// The bulk plugin gives the sdk more than fits in one request or reply.
package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

func init() { sdk.Tool("bulk", bulk) }

func main() {}

type note struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

const notes sdk.Collection[note] = "notes"

type request struct {
	Deed    string
	N, Size int
}

type result struct {
	Count int `json:"count"`
}

func bulk(call *sdk.Call, in request) (out result, err error) {
	filler := strings.Repeat("x", in.Size)
	var ids, long []string
	var records []note
	for i := range in.N {
		id := fmt.Sprintf("n%04d", i)
		ids, records = append(ids, id), append(records, note{id, filler})
		if in.Size <= 1000 {
			long = append(long, id+strings.Repeat("/\"x", in.Size/3)+".md")
		}
	}
	whole := func(found []note, err error) (result, error) {
		return result{matching(found, func(i int, n note) bool { return n == records[i] })}, err
	}
	switch in.Deed {
	case "put":
		return result{in.N}, notes.Put(call, records...)
	case "get":
		return whole(notes.GetAll(call, slices.Concat(ids, []string{"absent"}, ids)))
	case "all":
		return whole(notes.All(call, sdk.Query{}))
	case "get among absent":
		found, err := notes.GetAll(call, slices.Concat(ids[:1], long, ids[:2]), "id")
		return result{len(found)}, err
	case "erase":
		return out, notes.Erase(call, append(long, ids[0])...)
	case "delete":
		return out, notes.Delete(call, append(long, ids[0])...)
	case "stat":
		found, err := call.Files.Stat(long...)
		return result{matching(found, func(i int, f sdk.FileInfo) bool { return f.Path == long[i] })}, err
	case "last":
		found, err := call.Git.Last(append(long, "0.md")...)
		return result{slices.IndexFunc(found, func(c *sdk.Commit) bool { return c != nil })}, err
	case "changed":
		head, _ := call.Git.Head()
		changed, known, err := call.Git.Changed(head, long...)
		if !known {
			return result{-1}, err
		}
		return result{len(changed)}, err
	case "words":
		found, err := call.Corpus.Words(long...)
		return result{matching(found, func(i int, words []sdk.Word) bool { return words[0].Form == ids[i] })}, err
	}
	return derive(call, filler)
}

func derive(call *sdk.Call, value string) (result, error) {
	listed, err := call.Corpus.List("", 0)
	if err != nil {
		return result{}, err
	}
	var values []sdk.Derived[string]
	for _, d := range listed.Documents {
		values = append(values, sdk.Derived[string]{Path: d.Path, Hash: d.Hash, Value: value})
	}
	if err := sdk.Derive(call, values...); err != nil {
		return result{}, err
	}
	changes, err := sdk.ChangesSince[string](call, "")
	kept := func(_ int, c sdk.Change[string]) bool { return c.Value != nil && *c.Value == value }
	return result{matching(changes.Changed, kept)}, err
}

func matching[T any](items []T, matches func(int, T) bool) (n int) {
	for i, item := range items {
		if matches(i, item) {
			n++
		}
	}
	return n
}
