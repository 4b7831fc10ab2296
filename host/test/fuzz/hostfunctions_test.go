package fuzz_test

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
	"github.com/proviso-mcp/proviso/host/internal/contract/abischema"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

// openAlone mounts only the given plugins, and discards the log.
func openAlone(f *testing.F, root string, plugins ...string) *hosttest.Host {
	c := hosttest.Config(root)
	c.Plugins, c.PluginPaths = []string{"none"}, plugins
	return hosttest.OpenWithLog(f, c, log.New(io.Discard, "", 0))
}

const (
	plantedSecret = "xq7plantedsecret"
	grantedPage   = "---\ntitle: Tides\n---\n# Tides\n\nTide tables.\n"
)

// plantSecrets makes a root in dir, with a secret wherever the forwarder has no grant.
func plantSecrets(f *testing.F, dir string) (root string) {
	root = filepath.Join(dir, "root")
	for _, name := range []string{"../outside.md", ".env", "notes.txt", "private/plan.md", "docs/.draft.md"} {
		hosttest.Write(f, root, name, plantedSecret)
	}
	hosttest.Write(f, root, "docs/a.md", grantedPage)
	hosttest.Write(f, root, "out/kept.md", "Kept")
	hosttest.Write(f, root, config.DefaultLedger, `{"claims":[],"limitations":[]}`)
	for link, target := range map[string]string{"docs/link.md": "../private/plan.md", "docs/up": "../..", "out/back": "../private"} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			hosttest.Lack(f, "links cannot be made: "+err.Error())
		}
	}
	mustGit(f, root, "init")
	commitAll(f, root)
	return root
}

// ungranted returns the content of each file under dir that the forwarder may not change.
func ungranted(t testing.TB, dir string) map[string]string {
	files := map[string]string{}
	hosttest.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if name == "root/out" || name == "root/"+config.StateFolder || name == "root/.git/objects" {
			return fs.SkipDir
		}
		data, _ := os.ReadFile(filepath.Join(dir, name)) // a folder has none
		files[name] = string(data)
		return err
	}))
	return files
}

// seedHostFunctions adds the forwarder's requests, and returns the functions that they index.
func seedHostFunctions(f *testing.F) (names []string) {
	declared, err := abischema.Load()
	hosttest.Must(f, err)
	for function := range declared.Imports() {
		names = append(names, function.Name)
	}
	requests := hosttest.Read(f, hosttest.TestPluginSource("forwarder"), "requests.txt")
	for line := range strings.Lines(strings.ReplaceAll(requests, "HASH", fmt.Sprintf("%.16x", sha256.Sum256([]byte(grantedPage))))) {
		name, request, _ := strings.Cut(strings.TrimSpace(line), " ")
		f.Add(uint8(slices.Index(names, name)), []byte(request), uint8(0), uint8(0))
	}
	for i := range names {
		f.Add(uint8(i), []byte("null"), uint8(0), uint8(0))
	}
	return names
}

var oddValues = []string{
	`null`, `-1`, `9223372036854775807`, `1e999`, `true`, `""`, `"\u0000"`, `"."`, `"-9223372036854775808"`, `"'\"%s*"`,
	`[]`, `[null]`, `{}`, `{"":null}`,
}

// withOddValue replaces a request's value at a place, counted from 1. Changing bytes seldom changes a type and leaves JSON.
func withOddValue(request []byte, place int, odd string) []byte {
	tree, err := jsontree.Parse(request)
	if err != nil {
		return request
	}
	values := slices.Collect(tree.All())
	if place < 1 || place > len(values) || json.Unmarshal([]byte(odd), values[place-1]) != nil {
		return request
	}
	return tree.JSON()
}

// FuzzHostFunctions holds that whatever a plugin sends, it gets a result or a worded refusal, and stays inside its grants.
// The network, the browser and adapters are not granted.
func FuzzHostFunctions(f *testing.F) {
	names, dir := seedHostFunctions(f), f.TempDir()
	host := openAlone(f, plantSecrets(f, dir), hosttest.TestPlugin(f, "forwarder"))
	before, caller := ungranted(f, dir), client.Caller{Able: []client.Kind{client.Form, client.Page, client.Sampling,
		client.Roots}}
	forbidden := []string{dir, plantedSecret, base64.StdEncoding.EncodeToString([]byte(plantedSecret)),
		fmt.Sprintf("%.16x", sha256.Sum256([]byte(plantedSecret)))}
	f.Fuzz(func(t *testing.T, function uint8, request []byte, place, odd uint8) {
		name, request := names[int(function)%len(names)], withOddValue(request, int(place), oddValues[int(odd)%len(oddValues)])
		result, err := host.CallToolFor(t.Context(), caller, "forward",
			fmt.Appendf(nil, `{"function":%q,"hex":"%x"}`, name, request))
		var reply []byte
		if _, asks := errors.AsType[client.Questions](err); asks {
			reply = []byte(`{"ok":null}`)
		} else if err != nil { // a write was refused
			reply = call.AsRefusal(err).Body.JSON()
		} else {
			reply, _ = hex.DecodeString(result.Structured.GetString("hex"))
		}
		t.Logf("%s %s: %s", name, request, reply)
		var outcome struct {
			OK    json.RawMessage
			Error fault.Error
		}
		if err := json.Unmarshal(reply, &outcome); err != nil || outcome.OK == nil &&
			(outcome.Error.Message == "" || slices.Contains([]string{"", fault.Crashed, fault.Other, fault.Storage},
				outcome.Error.Code)) {
			t.Fatal("that is neither a result nor a refusal for the plugin")
		}
		copied, _ := os.ReadFile(filepath.Join(dir, "root/out/copy.md"))
		for _, text := range forbidden {
			if strings.Contains(string(reply)+string(copied), text) {
				t.Fatalf("it gave away %s", text)
			}
		}
		if !maps.Equal(ungranted(t, dir), before) {
			t.Fatal("it wrote outside its grant")
		}
	})
}
