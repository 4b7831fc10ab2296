// The shelf plugin keeps records whose type the tests change.
package main

import (
	"encoding/json"
	"strconv"

	"github.com/proviso-mcp/proviso/sdk"
)

const books sdk.Collection[json.RawMessage] = "books"

func init() {
	sdk.Tool("shelve", func(call *sdk.Call, in struct{ Books []json.RawMessage }) (struct{}, error) {
		return struct{}{}, books.Put(call, in.Books...)
	})
	sdk.Tool("books", func(call *sdk.Call, in struct{ Search string }) (map[string][]json.RawMessage, error) {
		page, err := books.List(call, sdk.Query{Search: in.Search, NewestFirst: true, Limit: 2})
		return map[string][]json.RawMessage{"books": page.Records}, err
	})
	books.Migrate(countPages)
}

func main() {}

func countPages(_ int, old json.RawMessage) (json.RawMessage, error) {
	var book struct{ ID, Pages string }
	if err := json.Unmarshal(old, &book); err != nil {
		return nil, err
	}
	switch book.Pages {
	case "crash":
		panic("in a migration")
	case "rename":
		book.ID, book.Pages = "another", "1"
	case "skip":
		return old, nil
	}
	pages, err := strconv.Atoi(book.Pages)
	return json.RawMessage(`{"id":"` + book.ID + `","pages":` + strconv.Itoa(pages) + `}`), err
}
