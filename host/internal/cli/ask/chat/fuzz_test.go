package chat

import (
	"fmt"
	"strings"
	"testing"
)

// FuzzDotenv holds that a value is text from the file, and that a key is read however it is assigned.
func FuzzDotenv(f *testing.F) {
	f.Add("# note\nexport A=b # c\nB='x\ny'\n$env:C = \"d\\\"\"\n", "sk-abc_1")
	f.Add("set a: “b”\nD=#\nnot an assignment", "a=b#c")
	f.Fuzz(func(t *testing.T, source, key string) {
		for name, value := range parseDotenv(source) {
			if name == "" || !strings.Contains(source, value) {
				t.Fatalf("%s is %q", name, value)
			}
		}
		if key == "" || key[0] == '#' || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) ||
			strings.ContainsAny(key, `"'\`) || strings.ContainsAny(source, `"'`) { // an open quotation mark takes the lines below
			return
		}
		for _, form := range []string{"KEY=%s", "export key = %s # mine", `KEY="%s"`, "KEY: '%s'\n"} {
			if got := parseDotenv(source + "\n" + fmt.Sprintf(form, key))["KEY"]; got != key {
				t.Fatalf("%s gave %q", form, got)
			}
		}
	})
}
