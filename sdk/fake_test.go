//go:build !wasip1

package sdk

import (
	"fmt"
	"strings"
	"testing"
)

type task struct {
	Name    string   `json:"name"`
	Project string   `json:"project,omitempty"`
	Rank    int      `json:"rank,omitempty"`
	Tags    []string `json:"tags,omitempty"`
}

const tasks Collection[task] = "tasks"

func taskHost() *FakeHost {
	host := &FakeHost{
		Collections: map[string]FakeCollection{"tasks": {Key: "name", Scope: "project"}},
		Files:       map[string]string{"a.md": "A", "d/b.md": "BB", "d/.c.md": "", "@corpus:e.md": "E"},
	}
	FakePut(host, tasks, task{"a", "p", 1, []string{"x", "y"}}, task{"b", "p", 2, []string{"y"}}, task{"c", "q", 2, nil})
	return host
}

func shown[T any](value T, err error) string {
	if err != nil {
		return err.(*Error).Code //nolint:errorlint // a capability returns no other
	}
	return fmt.Sprint(value)
}

func described(infos []FileInfo, err error) string {
	var words []any
	for _, info := range infos {
		words = append(words, info.Path, info.Kind, info.Size)
	}
	return shown(words, err)
}

func TestTheFakeHostAnswersAsTheHostDoes(t *testing.T) {
	names := func(c *Call, q Query) string {
		q.Fields = []string{"name"}
		return strings.NewReplacer("{", "", "  0 []}", "").Replace(shown(tasks.All(c, q)))
	}
	for want, ask := range map[string]func(*Call) string{
		"[a b]":   func(c *Call) string { return names(c, Query{Scope: "p"}) },
		"[c b]":   func(c *Call) string { return names(c, Query{Where: Where{"rank": 2}, NewestFirst: true}) },
		"[a]":     func(c *Call) string { return names(c, Query{Where: Where{"tags": []string{"x", "z"}}}) },
		"[a b c]": func(c *Call) string { _ = tasks.Put(c, task{Name: "d"}); return names(c, Query{}) },
		"[{d  0 []}]": func(c *Call) string {
			_, _ = tasks.Put(c, task{Name: "d"}), tasks.Delete(c, "a")
			return shown(tasks.GetAll(c, []string{"a", "d", "d"}))
		},
		"{3 2 [{y 2} {x 1}]}":         func(c *Call) string { return shown(tasks.CountBy(c, Query{}, "tags")) },
		"[a.md file 1 d/b.md file 2]": func(c *Call) string { return described(c.Files.List("**")) },
		"[d folder 0 e.md missing 0]": func(c *Call) string { return described(c.Files.Stat("d", "e.md")) },
		"E":                           func(c *Call) string { return shown(c.Corpus.Files().Read("e.md")) },
		"DENIED":                      func(c *Call) string { return shown(c.Files.Read("../a.md")) },
		"NOT_FOUND":                   func(c *Call) string { _ = c.Files.Copy("a.md", "f"); return shown(c.Files.Read("f")) },
		"UNSUPPORTED UNSUPPORTED":     func(c *Call) string { return names(c, Query{Search: "a"}) + " " + shown(c.Git.Head()) },
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			got, err := FakeCall(taskHost(), func(c *Call, _ any) (string, error) { return ask(c), nil }, nil)
			if got != want || err != nil {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func TestARefusedWriteFailsAFakeCallThatIgnoresIt(t *testing.T) {
	host := taskHost()
	_, err := FakeCall(host, func(c *Call, _ any) (any, error) {
		_, _, _ = c.Files.Write("new", nil), tasks.Delete(c, "a"), tasks.Put(c, task{})
		return nil, nil
	}, nil)
	if _, written := host.Files["new"]; !Is(err, "BAD_RECORD") || written || len(FakeRecords(host, tasks)) != 3 {
		t.Errorf("got %v, with %v and %v", err, host.Files, FakeRecords(host, tasks))
	}
}

func TestAFakeHostReturnsItsOwnLedger(t *testing.T) {
	for _, path := range []string{"one.json", "two.json"} {
		host := &FakeHost{}
		FakeFunc(host, "ledger_get", func(any) (Claims, error) { return Claims{Path: path}, nil })
		got, err := FakeCall(host, func(c *Call, _ any) (*Claims, error) { return c.Ledger.Get() }, nil)
		if err != nil || got.Path != path {
			t.Errorf("got %+v, %v; want %s", got, err, path)
		}
	}
}
