//go:build !wasm

package anchor

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func TestAnchors(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/anchors.txtar")
	if err != nil {
		t.Fatal(err)
	}
	verdicts := map[string]Verdict{"found": Found, "missing": Missing, "unknown": Unknown}
	for _, file := range archive.Files {
		wants, text, _ := strings.Cut(strings.ReplaceAll(string(file.Data), "\n\\--", "\n--"), "\n\n")
		headings := func() (all []string, _ error) {
			for line := range strings.SplitSeq(text, "\n") {
				if heading, ok := strings.CutPrefix(line, "# "); ok {
					all = append(all, heading)
				}
			}
			return all, nil
		}
		for _, lineEnd := range []string{"\n", "\r\n"} {
			find := Parse(file.Name, strings.ReplaceAll(text, "\n", lineEnd), headings)
			for line := range strings.SplitSeq(wants, "\n") {
				want, names, _ := strings.Cut(line, ": ")
				for name := range strings.SplitSeq(names, " | ") {
					if got := find(name); got.Verdict != verdicts[want] {
						t.Errorf("%s#%s: got %+v, want %s", file.Name, name, got, want)
					}
				}
			}
		}
	}
}
