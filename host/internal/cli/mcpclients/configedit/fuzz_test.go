package configedit

import (
	"fmt"
	"testing"
	"unicode/utf8"
)

// FuzzMerging holds that an edit reads back as the old document with the new values, and is then settled.
func FuzzMerging(f *testing.F) {
	f.Add("{\n\t// mine\n\t\"servers\": {\"q\": {\"n\": 1.50},},\n}", "serve")
	f.Add(`{"servers": {"p": {"args": ["old"], "env": {}}}}`, `C:\a "b"`)
	f.Add("x = 1 # mine\n[servers.p]\nargs = [\n  'old',\n]\n[other]\ny = 2020-01-01\n", "]\n[evil]")
	f.Add("\uFEFFa: &a [1]\r\nservers:\r\n    q: *a # mine\r\n    p: {}\r\n", "x: y # z")
	f.Add("servers:\n  p:\n    args:\n    - old\n", "\x7f\u0085")
	f.Fuzz(func(t *testing.T, before, argument string) {
		if !utf8.ValidString(argument) {
			return
		}
		for format := range formats {
			after, err := merge(format, before, argument)
			if err != nil {
				continue
			}
			want, err := Parse(format, []byte(before))
			must(t, err)
			got, err := Parse(format, []byte(after))
			must(t, err)
			must(t, put(want.data, []string{"servers", "p", "command"}, "/bin/p"))
			must(t, put(want.data, []string{"servers", "p", "args"}, []any{argument}))
			if fmt.Sprintf("%q", got.data) != fmt.Sprintf("%q", want.data) {
				t.Fatalf("%s: it became %q", format, after)
			}
			if again, err := merge(format, after, argument); err != nil || again != after {
				t.Fatalf("%s: %q then became %q, %v", format, after, again, err)
			}
		}
	})
}
