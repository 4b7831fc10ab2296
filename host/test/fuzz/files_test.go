package fuzz_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser/jsbundle"
	"github.com/proviso-mcp/proviso/host/internal/capability/git"
	"github.com/proviso-mcp/proviso/host/internal/capability/ledger"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/host/internal/server/auth"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// These read files of the root or of the operator. They are here to spare each package a test program.

func viewOfFolder(t testing.TB, dir string, grant confine.Grant) confine.View {
	root, err := confine.Open(dir)
	hosttest.Must(t, err)
	t.Cleanup(func() { root.Close() })
	return root.View(grant)
}

func gitIn(t testing.TB, dir string, args ...string) (string, error) {
	command := exec.Command(hosttest.Need(t, "git"),
		append([]string{"-c", "user.name=Ada Example", "-c", "user.email=ada@example.com"}, args...)...)
	command.Dir, command.Env = dir, []string{"GIT_CONFIG_NOSYSTEM=1"}
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

func mustGit(t testing.TB, dir string, args ...string) string {
	output, err := gitIn(t, dir, args...)
	hosttest.Must(t, err)
	return output
}

func commitAll(t testing.TB, dir string) {
	mustGit(t, dir, "add", "--all")
	mustGit(t, dir, "commit", "--message", "Change")
}

var everyFile = confine.Grant{Include: []string{"**"}}

// FuzzLedger holds that a ledger is refused by name, or that each of its claims is quoted only with its limitation.
func FuzzLedger(f *testing.F) {
	f.Add(`{"claims":[{"id":"C1","text":" Exports every record of a project to CSV in one step. ","limitation":"Attachments are left out of the export.",` +
		`"evidence":{"jtbd":"a, b","tests":["t"]}}],"limitations":[{"id":"L1","text":"x"}]}`)
	f.Add(`{"claims":[{"text":5},7]}`)
	dir := f.TempDir()
	root, err := confine.Open(dir)
	hosttest.Must(f, err)
	defer root.Close()
	f.Fuzz(func(t *testing.T, source string) {
		hosttest.Write(t, dir, "claims.json", source)
		state := ledger.New(root, "claims.json", false).Now()
		reply, err := state.Funcs().Call(t.Context(), "ledger_get", []byte("{}"))
		if err != nil {
			if !strings.Contains(err.Error(), "claims.json") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		var read struct {
			Claims []struct{ Text, Limitation, Unsound string }
		}
		hosttest.Must(t, json.Unmarshal(reply, &read))
		for _, claim := range read.Claims {
			words := 0
			for range text.Runs(claim.Text) {
				words++
			}
			if len(read.Claims) > 1 || claim.Unsound != "" || words < 8 || strings.Contains(claim.Text, claim.Limitation) {
				continue
			}
			if sent := state.Guard.Attach(jsontree.NewObject().Set("said", jsontree.NewString(claim.Text))); sent.Get("limitations") == nil {
				t.Fatalf("%q leaves without %q", claim.Text, claim.Limitation)
			}
		}
	})
}

// FuzzTokenFile holds that an edit which changes nothing keeps every token, and that each entry is JSON.
func FuzzTokenFile(f *testing.F) {
	entry := `{"principal":"ana","tenant":"t","scopes":["read"],"expires":"2030-01-02T03:04:05+01:00","sha256":"` + strings.Repeat("A", 64) + `"}`
	f.Add("\uFEFF" + entry + "\r\n \n" + entry)
	f.Add(`{"principal":"ana","expire":"2030-01-02"}`)
	f.Add(entry + "}" + entry)
	dir := f.TempDir()
	file := filepath.Join(dir, "tokens")
	f.Fuzz(func(t *testing.T, source string) {
		hosttest.Write(t, dir, "tokens", source)
		tokens, err := auth.ReadTokens(file)
		if err != nil {
			return
		}
		for line := range strings.Lines(text.WithLF(string(text.StripMark([]byte(source))))) {
			if strings.TrimSpace(line) != "" && !json.Valid([]byte(line)) {
				t.Fatalf("%q was taken for an entry", line)
			}
		}
		hosttest.Must(t, auth.EditTokens(file, func(all []auth.Token) ([]auth.Token, error) { return all, nil }))
		if again, err := auth.ReadTokens(file); err != nil || fmt.Sprint(again) != fmt.Sprint(tokens) {
			t.Fatalf("%v reads back as %v, %v", tokens, again, err)
		}
	})
}

// attachedStars is ** inside a name, which git lets cross folders although its manual says that it does not.
var attachedStars = regexp.MustCompile(`[^/\n]\*\*|\*\*[^/\n]`)

// FuzzGitignore holds a walk to git's own, for patterns of plain names, wildcards and ranges.
func FuzzGitignore(f *testing.F) {
	f.Add("/a\n*.b\n!a.b\nb/\n")
	f.Add("a/**/b\n#a\n[!b].b \nab/**\n!ab/a")
	dir := f.TempDir()
	mustGit(f, dir, "init")
	for _, folder := range []string{"", "a/", "a/a/", "ab/", "ab/a/"} {
		for _, name := range []string{"b", "a.b", "b.b", "ba/b"} {
			hosttest.Write(f, dir, folder+name, "")
		}
	}
	view := viewOfFolder(f, dir, confine.Grant{Include: everyFile.Include, Gitignore: true})
	f.Fuzz(func(t *testing.T, patterns string) {
		const alphabet = "ab./*?![]# \n"
		patterns = strings.Map(func(r rune) rune {
			if strings.ContainsRune(alphabet, r) {
				return r
			}
			return rune(alphabet[int(r)%len(alphabet)])
		}, patterns)
		if strings.ContainsAny(strings.ReplaceAll(patterns, "[!b]", ""), "[]") || attachedStars.MatchString(patterns) {
			return
		}
		hosttest.Write(t, dir, ".gitignore", patterns)
		entries, err := view.Walk(t.Context(), 100)
		hosttest.Must(t, err)
		var got []string
		for _, entry := range entries {
			got = append(got, entry.Path)
		}
		slices.Sort(got)
		want := strings.Fields(mustGit(t, dir, "ls-files", "--others", "--exclude-standard", "--exclude=.gitignore"))
		if !slices.Equal(got, want) {
			t.Fatalf("%q leaves %v, and git %v", patterns, got, want)
		}
	})
}

// FuzzGitHistory holds that no file name, author or content confuses the reading of git's output.
func FuzzGitHistory(f *testing.F) {
	f.Add(":100644 a\nb é", "Zoë :x", "0000 blob 3\n\n")
	f.Fuzz(func(t *testing.T, name, author, content string) {
		dir := t.TempDir()
		mustGit(t, dir, "init")
		view := viewOfFolder(t, dir, everyFile)
		if !fs.ValidPath(name) || !view.Allows(name) || name == "z" || os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644) != nil {
			return
		}
		mustGit(t, dir, "add", "--all")
		if _, err := gitIn(t, dir, "commit", "--message", "Add", "--author", author+" <a@example.com>"); err != nil || !utf8.ValidString(name) {
			return
		}
		id := mustGit(t, dir, "rev-parse", "HEAD")
		hosttest.Write(t, dir, "z", "Later")
		commitAll(t, dir)
		request, _ := json.Marshal(map[string]string{"path": name})
		reply, err := git.New(view, view).Funcs().Call(t.Context(), "git_versions", request)
		var versions []struct{ ID, Text string }
		want, _ := text.Decode([]byte(content)) // empty if it is not text
		if err != nil || json.Unmarshal(reply, &versions) != nil || len(versions) != 1 || versions[0].ID != id || versions[0].Text != want {
			t.Fatalf("got %s, %v", reply, err)
		}
	})
}

// FuzzImports holds that no import, package.json or tsconfig.json brings an ungranted file into a bundle.
func FuzzImports(f *testing.F) {
	f.Add("kit/a", `{"exports":{"./*":[{"node":"./x.js"},{"default":"./*.js"}]}}`, "{}")
	f.Add("kit", `{"main":"../../private/key.js"}`, "{}")
	f.Add("@/outside", "{}", `{"compilerOptions":{"baseUrl":"..","paths":{"@/*":["*","root/private/key"],}}} // mine`)
	dir := filepath.Join(f.TempDir(), "root")
	for _, name := range []string{"../outside.js", "private/key.js", "src/.env.js"} {
		hosttest.Write(f, dir, name, `console.log("`+plantedSecret+`")`)
	}
	hosttest.Write(f, dir, "node_modules/kit/a.js", `console.log("granted")`)
	view := viewOfFolder(f, dir, confine.Grant{Include: []string{"src/**", "node_modules/**", "tsconfig.json"}})
	f.Fuzz(func(t *testing.T, imported, described, tsconfig string) {
		hosttest.Write(t, dir, "node_modules/kit/package.json", described)
		hosttest.Write(t, dir, "tsconfig.json", tsconfig)
		bundle, err := jsbundle.Build(t.Context(), "import "+jsontree.NewString(imported).String(), "src", view, view)
		if said := fmt.Sprint(string(bundle.JS), err); strings.Contains(said, plantedSecret) || strings.Contains(said, dir) {
			t.Fatalf("got %s", said)
		}
	})
}
