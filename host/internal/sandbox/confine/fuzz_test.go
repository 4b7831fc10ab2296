package confine

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

// plainlyMatches is the rule for a glob, written as plainly as it can be.
func plainlyMatches(glob, names []string) bool {
	switch {
	case len(glob) == 0:
		return len(names) == 0
	case glob[0] == "**" && plainlyMatches(glob[1:], names):
		return true
	case len(names) == 0 || names[0][0] == '.' && glob[0][0] != '.':
		return false
	case glob[0] == "**":
		return plainlyMatches(glob, names[1:])
	}
	matched, _ := path.Match(glob[0], names[0])
	return matched && plainlyMatches(glob[1:], names[1:])
}

func FuzzGlob(f *testing.F) {
	f.Add("docs/**/*.md", "docs/a/b/C.MD")
	f.Add("**", "a/.env")
	f.Add("**/.git*/[a-c]?", "x/.github/b1")
	f.Add(`./a\*/`, "a*")
	f.Add("*/*", "a/../b/c")
	f.Fuzz(func(t *testing.T, glob, name string) {
		if CheckGlob(glob) != nil || strings.Count(glob, "**") > 4 || len(glob)+len(name) > 200 {
			return
		}
		allows := func(include string, exclude ...string) bool {
			return new(Root).View(Grant{Include: []string{include}, Exclude: exclude}).Allows(name)
		}
		clean := path.Clean(name)
		lowered := strings.TrimSuffix(clean, path.Ext(clean)) + strings.ToLower(path.Ext(clean))
		inside := fs.ValidPath(clean) && filepath.IsLocal(clean) && !strings.ContainsAny(name, "\\\x00") && !strings.Contains("/"+name+"/", "/../")
		patterns := strings.Split(path.Clean(glob), "/")
		if want := inside && (plainlyMatches(patterns, strings.Split(clean, "/")) || plainlyMatches(patterns, strings.Split(lowered, "/"))); allows(glob) != want {
			t.Fatalf("want %v", want)
		}
		if inside && clean != "." && (!allows(Literal(clean)) || allows(Literal(clean), "/"+Literal(clean))) {
			t.Fatal("the path's literal glob does not name it")
		}
	})
}
