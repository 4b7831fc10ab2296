package mount

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/contributions"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/capability/records"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// declare returns a team's plugin from its evaluated manifest.
func declare(t *testing.T, name, rest string) *Plugin {
	t.Helper()
	m := &manifest.Manifest{Name: name}
	if err := json.Unmarshal([]byte("{"+rest+"}"), m); err != nil {
		t.Fatal(err)
	}
	return &Plugin{Manifest: m}
}

func mountWith(t *testing.T, c config.Config, grants []string, plugins ...*Plugin) (*Surface, error) {
	t.Helper()
	for _, written := range grants {
		grant, err := config.ParseGrant(written)
		if err != nil {
			t.Fatal(err)
		}
		c.Grants = append(c.Grants, grant)
	}
	return New(c, plugins, func(string) string { return "" })
}

func TestOnlyTheOperatorGivesAPermission(t *testing.T) {
	const asks = `"grants": {"store": {"read": ["other.notes", "host.approvals"]}, "http": {"hosts": ["a.example"]}}`
	p := declare(t, "team", asks) // its zero Package must not count as built in
	s, err := mountWith(t, config.Config{}, nil, p)
	if notes := strings.Join(s.Notes, "\n"); err != nil || !strings.Contains(notes, "--grant team:store=other.notes") || !strings.Contains(notes, "--grant team:http=a.example") {
		t.Errorf("got the notes %q, %v", notes, err)
	}
	if got := capability.Find[records.Grant](p.Granted).Collections; len(got) > 0 || p.Granted.OpenWorld() {
		t.Errorf("without a word from the operator it has %+v", p.Granted)
	}

	s, err = mountWith(t, config.Config{}, []string{"team:store=other.notes", "team:store=host.approvals", "team:http=a.example"}, p)
	if got := capability.Find[records.Grant](p.Granted).Collections; err != nil || len(s.Notes) > 0 || !slices.Equal(got, []string{"other.notes"}) || p.Repeatable() {
		t.Errorf("it has %+v, with the notes %q, %v", p.Granted, s.Notes, err)
	}
}

func TestAGrantThatGivesNothingIsPointedOut(t *testing.T) {
	p := declare(t, "team", `"grants": {"store": {"read": ["other.notes"]}}`)
	for grant, want := range map[string]string{
		"team:store=other.ntoes": `Did you mean "other.notes"`,
		"team:http=a.example":    "does not ask for it",
		"tema:browser":           `no plugin is named "tema"`,
	} {
		if s, err := mountWith(t, config.Config{}, []string{grant}, p); err != nil || !strings.Contains(strings.Join(s.Notes, "\n"), want) {
			t.Errorf("%s: got %q, %v", grant, s.Notes, err)
		}
	}
	for _, grant := range []string{"team:teleport=moon", "team:store", "team:browser=yes"} {
		if _, err := mountWith(t, config.Config{}, []string{grant}, p); !errors.As(err, &config.ChoiceError{}) {
			t.Errorf("%s: got %v", grant, err)
		}
	}
}

func TestWhoseChecksAPluginMayRun(t *testing.T) {
	const check = `"contributes": {"checks": {"c": {}}}`
	for rest, open := range map[string]bool{
		``: true,
		`, "grants": {"git": false, "store": {"read": ["asker.notes"]}}`: true,
		`, "grants": {"store": {"read": ["third.notes"]}}`:               false,
		`, "grants": {"files": {"read": ["a.md"]}}`:                      false,
		`, "collections": {"notes": {}}`:                                 false,
		`, "settings": {"token": {}}`:                                    false,
	} {
		for _, grants := range [][]string{nil, {"asker:checks=critic"}} {
			asker := declare(t, "asker", `"grants": {"contributions": true}`)
			_, err := mountWith(t, config.Config{}, grants, asker, declare(t, "critic", check+rest))
			if got := capability.Find[contributions.Grant](asker.Granted).ChecksOf; err != nil || (len(got) == 1) != (open || grants != nil) {
				t.Errorf("%s with %q: it may run those of %q, %v", rest, grants, got, err)
			}
		}
	}
}

func TestReadOnlyLeavesOutWritesAndPrograms(t *testing.T) {
	plain := declare(t, "plain", `"grants": {"files": {"write": ["out"]}}, "tools": {"look": {"readOnly": true}, "change": {}}`)
	browsing := declare(t, "browsing", `"grants": {"browser": {"origins": "origins"}}, "tools": {"browse": {"readOnly": true}}`)
	s, err := mountWith(t, config.Config{ReadOnly: true}, []string{"browsing:browser"}, plain, browsing)
	if err != nil || len(s.Tools) != 1 || s.Tools["look"] != plain || capability.Find[files.Grant](plain.Granted).Write != nil {
		t.Errorf("it serves %v, and grants %+v, %v", s.Tools, plain.Granted, err)
	}
}

func TestTwoPluginsCannotShareAName(t *testing.T) {
	_, err := mountWith(t, config.Config{}, nil, declare(t, "a", `"tools": {"look": {}}`), declare(t, "b", `"tools": {"look": {}}`))
	if err == nil || !strings.Contains(err.Error(), `the tool "look" is already declared by the plugin a`) {
		t.Errorf("got %v", err)
	}
}
