package script

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// FuzzUpdating holds that a script which was updated for a reply then passes on it, and keeps its other lines.
func FuzzUpdating(f *testing.F) {
	f.Add("# note\nsave id a.0.id\nwant a.*.id [1,\n  2]\nwant a.# 0\r\nshow a b\n", `{"a":[{"id":"0123456789"},{}],"b":"${id}"}`)
	f.Add("has b x\nlacks . y\n\twant\nwant b", `{"b":"x  \u2028"}`)
	f.Add("save [ a\nwant a w", `{"a":"0123456789"}`)
	f.Add("want", `{"":1}`)
	f.Add("want a\v", `{"a":1}`)
	file := filepath.Join(f.TempDir(), "a.txtar")
	f.Fuzz(func(t *testing.T, source, replied string) {
		reply, err := jsontree.Parse([]byte(replied))
		if err != nil || !utf8.ValidString(source) || strings.Contains(source, "\x00") {
			return
		}
		for _, s := range statements(source) {
			if verb, _ := cut(s.text); !slices.Contains([]string{"", "#", "want", "has", "lacks", "save", "show"}, verb) {
				return // it would need a server or a root
			}
		}
		r := Runner{Out: io.Discard, reply: reply, update: true}
		if r.Run(t.Context(), file, source) != nil || len(r.edits) == 0 {
			return
		}
		_, err = rewrite(file, []byte(source), r.edits)
		updated, unread := os.ReadFile(file)
		if err := errors.Join(err, unread); err != nil {
			t.Fatal(err)
		}
		again := Runner{Out: io.Discard, reply: reply}
		if err := again.Run(t.Context(), file, string(updated)); err != nil || len(statements(string(updated))) != len(statements(source)) {
			t.Fatalf("it became %q: %v", updated, err)
		}
	})
}
