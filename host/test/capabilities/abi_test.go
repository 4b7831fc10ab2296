package capabilities_test

import (
	"encoding/hex"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/contract/abischema"
	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

const everyOtherGrant = `
settings: {
	origins: {description: "origins", type: [...string], operatorOnly: true}
	program: {description: "a program", type: string, operatorOnly: true}
}
grants: {
	http: hosts: ["example.invalid"]
	browser: origins: "origins"
	adapter: tool: command: "program"
}
`

// openForwarder returns what sends any bytes to a host function from a command, with every grant.
func openForwarder(t *testing.T) func(function, request string) string {
	t.Parallel()
	c, dir := hosttest.Config(t.TempDir()), hosttest.TestPlugin(t, "forwarder")
	hosttest.Write(t, dir, "grants.cue", everyOtherGrant)
	c.Plugins, c.PluginPaths = []string{"none"}, []string{dir}
	for _, grant := range []string{"http=example.invalid", "browser", "adapter=tool"} {
		hosttest.Grant(t, &c, "forwarder:"+grant)
	}
	repo := hosttest.NewGitRepo(t, c.Root)
	hosttest.Write(t, c.Root, "docs/a.md", "---\ntitle: Tides\n---\n# Tides\n\nTide tables, and [more](b.md).\n")
	hosttest.Write(t, c.Root, config.DefaultLedger, `{"claims":[{"id":"C-1","text":"It prints tide tables.",
		"limitation":"Only for one fictional harbour.","evidence":{}}],"limitations":[{"id":"L-1","headline":"No","text":"No moons."}]}`)
	repo.Commit()
	host := hosttest.Open(t, c)
	return func(function, request string) string {
		arguments := jsontree.NewObject().Set("function", jsontree.NewString(function)).
			Set("hex", jsontree.NewString(hex.EncodeToString([]byte(request))))
		report, err := host.RunCommand(t.Context(), "forwarder", "forward", arguments, nil)
		if err != nil {
			return `{"error":{}}` // a write was refused
		}
		reply, _ := hex.DecodeString(report.Text)
		return string(reply)
	}
}

func declaredABI(t *testing.T) *abischema.ABI {
	declared, err := abischema.Load()
	hosttest.Must(t, err)
	return declared
}

// A request that is no JSON reaches the function's decoder, and so does nothing.
func TestEveryDeclaredHostFunctionIsImplemented(t *testing.T) {
	forward := openForwarder(t)
	for function := range declaredABI(t).Imports() {
		if reply := forward(function.Name, "?"); !strings.Contains(reply, "malformed request") {
			t.Errorf("%s has no implementation, or the forwarder lacks its grant: %s", function.Name, reply)
		}
	}
}

// Only the generated package can make the value that capability.Bind takes, so a capability
// has an undeclared function only if it makes or fills its set in some other way.
func TestEveryImplementedHostFunctionIsDeclared(t *testing.T) {
	unbound := regexp.MustCompile(`capability\.(Typed\(|Set\{[^}]|Binding\{(Name: )?")|\["[a-z]+_[a-z_]+"\] = `)
	capabilities := os.DirFS(hosttest.Repo("host/internal/capability"))
	sources, _ := fs.Glob(capabilities, "*/*.go")
	if len(sources) == 0 {
		t.Fatal("the capabilities have moved")
	}
	for _, name := range sources {
		source, err := fs.ReadFile(capabilities, name)
		hosttest.Must(t, err)
		if found := unbound.Find(source); found != nil && !strings.HasSuffix(name, "_test.go") {
			t.Errorf("%s has %s: declare the function in schemas/abi_*.cue, and use capability.Bind", name, found)
		}
	}
}

// Go reads a name in any letter case, and passes over what it does not know. A shape does neither.
func TestRepliesAreExactlyWhatTheSchemasSay(t *testing.T) {
	forward, results, checked := openForwarder(t), map[string]*contract.Shape{}, map[string]bool{}
	for function := range declaredABI(t).Imports() {
		results[function.Name] = function.Result
	}
	for line := range strings.Lines(hosttest.Read(t, hosttest.TestPluginSource("forwarder"), "requests.txt")) {
		name, request, _ := strings.Cut(strings.TrimSpace(line), " ")
		if strings.HasPrefix(name, "browser_") || name == "http_send" {
			continue // they would leave the server
		}
		result := hosttest.ParseJSON(t, forward(name, request)).Get("ok")
		if result == nil {
			continue
		}
		shape := results[name]
		if shape == nil {
			shape = &contract.Shape{Type: contract.Object}
		}
		checked[name] = true
		if report := shape.CheckEncoded(result); !report.OK() {
			t.Errorf("%s answered %s: %v", name, result, report.Violations)
		}
	}
	// These send JSON that was not made from the generated types.
	for _, name := range []string{"store_get", "store_list", "store_count"} {
		if !checked[name] {
			t.Errorf("no request to %s succeeded", name)
		}
	}
	t.Logf("checked the replies of %d functions", len(checked))
}
