package chat

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzDotenv holds that a key is read as it is written, however it is assigned and whatever stands above it.
func FuzzDotenv(f *testing.F) {
	f.Add("# note\nexport A=b # c\nB='x\ny'\n$env:C = \"d\\\"\"\n", "sk-abc_1")
	f.Add("set a: “b”\nD=#\nnot an assignment", "a=$B#c")
	f.Fuzz(func(t *testing.T, above, key string) {
		if _, err := parseDotenv([]byte(above)); err != nil || !utf8.ValidString(above) || key == "" || key[0] == '#' ||
			strings.ContainsAny(key, `"'\`) || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return
		}
		for _, form := range []string{"%s=%s", "export %s = %s # mine", `%s="%s"`, "%s: '%s'\n"} {
			got, err := parseDotenv(fmt.Appendf(nil, "%s\n"+form, above, keyVariable, key))
			if err != nil || got[keyVariable] != key {
				t.Fatalf("%s gave %q, %v", form, got, err)
			}
		}
	})
}
