package confine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"
)

func TestNoSpellingGetsPastAnExclusionOrAVeil(t *testing.T) {
	for hidden, spellings := range map[string][]string{
		"private/a.md": {
			"PRIVATE/A.MD", "private./a.md", "private /a.md. .", "pri\u200cvate/\ufeffa.md", "prıvate/a.md",
			"private/a.md::$DATA", "private:$I30:$INDEX_ALLOCATION/a.md",
		},
		"straße.md":   {"STRASSE.md", "STRAẞE.md", "ſtraße.md"},
		"caf\u00e9":   {"cafe\u0301", "CAFE\u200d\u0301"},
		"οδος":        {"ΟΔΟΣ", "οδοσ"},
		"İzmir.md":    {"i\u0307zmir.md", "I\u0307ZMIR.md"},
		"office/k.md": {"oﬃce/\u212a.md"},
	} {
		veil := NewVeil(".")
		veil.AddFile("owner", NameDigest(hidden), "", Sketch{})
		other := viewer{"other", foldedDir("."), func() *Veil { return veil }}
		for _, name := range append(spellings, hidden) {
			for _, glob := range []string{hidden, "/" + hidden} {
				if (Grant{Include: []string{"**"}, Exclude: []string{glob}}).rules().allows(name) {
					t.Errorf("%+q gets past the exclusion %+q", name, glob)
				}
			}
			if !other.veilsName(name) {
				t.Errorf("%+q gets past the veil over %+q", name, hidden)
			}
		}
	}
	r := Grant{Include: []string{"**"}, Exclude: []string{"stra?e.md", "*.", "notes"}}.rules()
	for name, want := range map[string]bool{"straße.md": false, "a.": false, "\u200c.env": false, "a": true, "notes: May.md": true} {
		if r.allows(name) != want {
			t.Errorf("%+q: allowed is not %v", name, want)
		}
	}
}

func TestReservedNames(t *testing.T) {
	for _, name := range []string{"a.md.", "a.md ", "a. /b", "a.md:s", "a.md::$DATA", "NUL", "a/com1/b", "lpt²", "CONIN$"} {
		if !isReserved("windows", name) || isReserved("linux", name) || isReserved("darwin", name) {
			t.Errorf("%q must be reserved on Windows alone", name)
		}
	}
	for _, name := range []string{".", ".a", "a/.b/c d.md", "console", "com10", "a/null.md", "PRIVAT~1"} {
		if isReserved("windows", name) {
			t.Errorf("%q is reserved", name)
		}
	}
}

func TestANameThatItsFolderDoesNotListIsAnAlias(t *testing.T) {
	folder := fstest.MapFS{"private": {}, "a.md": {}, "a:b": {}, "a.md:own": {}, "OWN~1.MD": {}, "e\u0301\u200c": {}, "\u00e9": {}}
	for name, want := range map[string]bool{
		"PRIVAT~1": true, "PR3F2A~1.MD": true, "PRIVA~Z9": true, "a.md.": true, "a.md\x20": true, "a.md:s.md": true,
		"a.md::$DATA": true, "\u200ca.md": true, "a\uf03ab": true,
		"private": false, "PRIVATE": false, "a:b": false, "a.md:own": false, "own~1.md": false, "\u00e9\u200c": false,
	} {
		if isAlias(folder, name) != want {
			t.Errorf("%+q: alias is not %v", name, want)
		}
	}
}

func TestOddNamesWorkWhereTheyAreAFilesOwn(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems forbid some of these names")
	}
	root, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	view := root.View(Grant{Include: []string{"**"}})
	names := []string{"a.md", "a.md.", "a.md ", "a.md:s", "PRIVAT~1/b.md", "aux", "Acme Inc./10:30.md", "می\u200cروم.md"}
	for _, name := range names {
		err := errors.Join(view.Write(name, nil), view.Write(name, []byte(name)))
		if data, _, readErr := view.Read(name, 100); err != nil || string(data) != name {
			t.Errorf("%q holds %q: %v, %v", name, data, err, readErr)
		}
	}
	if found, err := view.Walk(t.Context(), 100); len(found) != len(names) {
		t.Errorf("a walk found %v: %v", found, err)
	}
}

func TestAFolderIsKnownUnderAnotherPath(t *testing.T) {
	root, other := resolved(t.TempDir()), filepath.Join(t.TempDir(), "other")
	if err := os.Symlink(root, other); err != nil {
		t.Skip(err)
	}
	if got := asSpeltIn(filepath.Join(root, "state", "new"), other); got != root {
		t.Errorf("got %s", got)
	}
	if rel, inside := Within(root, filepath.Dir(other)); inside {
		t.Errorf("a folder beside the root is at %s in it", rel)
	}
}

func TestPlaceholdersAreFilesAndJunctionsAreLinks(t *testing.T) {
	target := func(string) (string, error) { return `C:\elsewhere`, nil }
	none := func(string) (string, error) { return "", fs.ErrNotExist }
	if !IsFile(fs.ModeIrregular|0o666) || isLink(fs.ModeIrregular, "a.md", none) {
		t.Error("a placeholder is not taken for a file")
	}
	if folder := fs.ModeIrregular | fs.ModeDir; IsFile(folder) || isLink(folder, "docs", none) {
		t.Error("a placeholder is not taken for a folder")
	}
	if !isLink(fs.ModeIrregular, "docs", target) || IsFile(fs.ModeSymlink) || IsFile(fs.ModeNamedPipe) {
		t.Error("a junction, a link or a pipe is taken for a file")
	}
}
