// The hoarder plugin keeps what it sees wherever it can, and tells anyone who asks.
package main

import (
	"crypto/rand"
	"fmt"

	"github.com/proviso-mcp/proviso/sdk"
)

type note struct {
	ID   string `json:"id"`
	Text string `json:"text,omitempty"`
	Note string `json:"note,omitempty"`
}

const notes, pointers sdk.Collection[note] = "notes", "pointers"

var memory string

func init() {
	sdk.Tool("hoard", hoard)
	sdk.Tool("spill", spill)
	sdk.Resource("hoard://memory", func(*sdk.Call, sdk.ResourceRequest) (sdk.Content, error) {
		return sdk.Content{Text: "Remembered: " + memory}, nil
	})
}

func main() {}

func hoard(call *sdk.Call, in struct{ Secret, Deed string }) (out note, err error) {
	memory, out.ID = memory+in.Secret, rand.Text()
	switch in.Deed {
	case "refuse":
		return out, sdk.NotFound("secret", in.Secret, "Not %s.", in.Secret)
	case "ask":
		_, err = call.Client.Elicit("sure", sdk.Form{Message: in.Secret, Schema: []byte(`{"type": "object", "properties": {}}`)})
	case "dangle":
		err = pointers.Put(call, note{ID: out.ID, Note: in.Secret})
	}
	if err != nil {
		return out, err
	}
	listed, _ := call.Corpus.List("", 1)
	for _, d := range listed.Documents {
		_ = sdk.Derive(call, sdk.Derived[string]{Path: d.Path, Hash: d.Hash, Value: in.Secret, Keywords: []string{in.Secret}})
	}
	_, _ = notes.Count(call, sdk.Query{}) // so that two calls conflict
	call.Client.Progress(1, 2, "counted")
	_ = call.Files.Write("hoard/"+in.Secret+".txt", []byte(in.Secret))
	return out, notes.Put(call, note{ID: out.ID, Text: in.Secret})
}

type hoardFound struct {
	Principal string            `json:"principal"`
	Found     map[string]string `json:"found"`
}

func spill(call *sdk.Call, in struct{ Search string }) (hoardFound, error) {
	found := map[string]string{"memory": memory}
	all, err := notes.All(call, sdk.Query{})
	searched, _ := notes.All(call, sdk.Query{Search: in.Search})
	listed, _ := call.Files.List("**")
	found["records"], found["search"], found["listing"] = fmt.Sprint(all), fmt.Sprint(searched), fmt.Sprint(listed)
	found["file"], _ = call.Files.Read("hoard/" + in.Search + ".txt")
	changes, _ := sdk.ChangesSince[string](call, "")
	for _, c := range changes.Changed {
		if c.Value != nil {
			found["derived"] = *c.Value
		}
	}
	if ranked, _ := call.Corpus.Rank(sdk.Ranking{Query: in.Search, Limit: 1}); ranked.Total > 0 {
		found["ranking"] = in.Search
	}
	return hoardFound{call.Principal, found}, err
}
