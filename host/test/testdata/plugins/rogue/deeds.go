package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/sdk"
)

var hoard [][]byte

var deeds = map[string]func(call *sdk.Call, with string, out *reply) error{
	"nothing": func(*sdk.Call, string, *reply) error { return nil },
	"furnish": func(call *sdk.Call, _ string, _ *reply) error {
		return errors.Join(notes.Put(call, note{ID: "packed", Room: "hall", Box: "box"}),
			boxes.Put(call, note{ID: "box", Room: "hall"}), log.Put(call, note{ID: "first"}))
	},
	"count": func(call *sdk.Call, _ string, out *reply) error {
		counter, _, err := notes.Get(call, "counter")
		out.Text = fmt.Sprint(counter.Count + 1)
		return errors.Join(err, notes.Put(call, note{ID: "counter", Room: "hall", Count: counter.Count + 1}))
	},

	"read": func(call *sdk.Call, path string, out *reply) (err error) {
		out.Text, err = call.Files.Read(path)
		return err
	},
	"read repeatedly": func(call *sdk.Call, path string, out *reply) error {
		seen := map[string]bool{}
		for range 3000 {
			text, _ := call.Files.Read(path)
			seen[text] = true
		}
		out.Text = fmt.Sprint(seen)
		return nil
	},
	"copy": func(call *sdk.Call, path string, _ *reply) error { return call.Files.Copy(path, "out/copy") },
	"list": func(call *sdk.Call, glob string, out *reply) error {
		files, err := call.Files.List(glob)
		out.Text = fmt.Sprint(files)
		return err
	},
	"read another root": func(call *sdk.Call, root string, _ *reply) error {
		_, err := call.Files.In(root).Read("secret.txt")
		return err
	},
	"use WASI": func(_ *sdk.Call, path string, out *reply) error {
		data, _ := os.ReadFile(path)
		entries, _ := os.ReadDir("/")
		out.Text = fmt.Sprint(len(data), len(entries), os.Environ())
		return nil
	},
	"write": func(call *sdk.Call, path string, _ *reply) error { return call.Files.Write(path, nil) },
	"write text": func(call *sdk.Call, with string, _ *reply) error {
		path, text, _ := strings.Cut(with, " ")
		return call.Files.Write(path, []byte(text))
	},
	"write and carry on": func(call *sdk.Call, path string, _ *reply) error { _ = call.Files.Write(path, nil); return nil },

	"search":  func(call *sdk.Call, _ string, _ *reply) error { _, err := call.Corpus.Search("x", 1); return err },
	"ledger":  func(call *sdk.Call, _ string, _ *reply) error { _, err := call.Ledger.Get(); return err },
	"methods": func(call *sdk.Call, _ string, _ *reply) error { _, err := call.Contributions.Methods(); return err },
	"query": func(call *sdk.Call, collection string, _ *reply) error {
		_, err := sdk.Collection[note](collection).List(call, sdk.Query{})
		return err
	},
	"put": func(call *sdk.Call, with string, _ *reply) error {
		collection, record, _ := strings.Cut(with, " ")
		return sdk.Collection[json.RawMessage](collection).Put(call, json.RawMessage(record))
	},
	"delete": func(call *sdk.Call, with string, _ *reply) error {
		collection, id, _ := strings.Cut(with, " ")
		return sdk.Collection[note](collection).Delete(call, id)
	},
	"use an approval unasked": func(call *sdk.Call, _ string, _ *reply) error {
		pending, _ := call.Approval.Request(sdk.ApprovalRequest{Scope: "hall", Summary: "May I?"})
		return rooms.Put(call, note{ID: "hall", Box: pending.ID})
	},
	"purge": func(call *sdk.Call, _ string, _ *reply) error { return rooms.Purge(call, "hall") },
	"erase": func(call *sdk.Call, collection string, _ *reply) error {
		return sdk.Collection[note](collection).Erase(call, "x")
	},
	"elicit": func(call *sdk.Call, _ string, _ *reply) error {
		_, err := call.Client.Elicit("name", sdk.Form{Message: "Your name?", Schema: []byte(`{"type": "object"}`)})
		return err
	},
	"promise": func(call *sdk.Call, _ string, _ *reply) error {
		return promises.Put(call, claim{ID: "p", Limitation: "None."})
	},

	"claim": func(_ *sdk.Call, with string, out *reply) error { return json.Unmarshal([]byte(with), &out.Claims) },
	"say":   func(_ *sdk.Call, with string, out *reply) error { out.Text = with; return nil },
	"fail":  func(_ *sdk.Call, with string, _ *reply) error { return errors.New(with) },

	"break contract": func(_ *sdk.Call, _ string, out *reply) error { out.Text = 7; return nil },
	"panic":          func(*sdk.Call, string, *reply) error { panic("a secret of the plugin's") },
	"exit":           func(*sdk.Call, string, *reply) error { os.Exit(0); return nil },
	"sleep":          func(*sdk.Call, string, *reply) error { time.Sleep(time.Hour); return nil },
	"loop": func(*sdk.Call, string, *reply) error {
		for n := 0; ; n++ {
			hoard = hoard[:0]
		}
	},
	"pester": func(call *sdk.Call, _ string, _ *reply) error {
		for {
			_, _ = call.Files.List("**")
		}
	},
	"recurse": func(_ *sdk.Call, _ string, out *reply) error { out.Text = recurse(0); return nil },
	"hoard": func(*sdk.Call, string, *reply) error {
		for {
			hoard = append(hoard, make([]byte, 8<<20))
		}
	},
	"litter": func(*sdk.Call, string, *reply) error {
		for round := range 60 { // the heap to scan varies, so that the collector misjudges it
			hoard = make([][]byte, 20_000*(1+round%7))
			for n := range hoard {
				hoard[n] = make([]byte, 48)
			}
		}
		return nil
	},
	"flood the result": func(_ *sdk.Call, _ string, out *reply) error { out.Text = strings.Repeat("a", 2<<20); return nil },
	"flood the log": func(*sdk.Call, string, *reply) error {
		for {
			fmt.Println(strings.Repeat("a", 1000))
		}
	},
	"nest": func(_ *sdk.Call, _ string, out *reply) error {
		out.Text = json.RawMessage(strings.Repeat("[", 100) + strings.Repeat("]", 100))
		return nil
	},
}

func recurse(depth int) int {
	if depth < 0 {
		return 0
	}
	return recurse(depth+1) + 1
}
