package consent

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability/all"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

func TestAnyChangeToAKindWithNoWordingIsMore(t *testing.T) {
	versions := []string{
		`null`, `true`, `{}`, `{"hosts": ["a"]}`, `{"hosts": ["a", "b"]}`, `{"hosts": ["a"], "except": ["b"]}`, `{"most": 1}`, `{"most": 2}`,
		`[{"host": "a", "key": "x"}, {"host": "b", "key": "y"}]`, `[{"host": "a", "key": "y"}, {"host": "b", "key": "x"}]`,
	}
	grants := func(version string) []string {
		tree, err := jsontree.Parse([]byte(version))
		if err != nil {
			t.Fatal(err)
		}
		return flatten("future", tree)
	}
	for _, before := range versions {
		for _, now := range versions {
			if more := More(grants(before), grants(now)); (len(more) > 0) != (before != now) {
				t.Errorf("from %s to %s: got %q", before, now, more)
			}
		}
	}
}

func withGrants(t *testing.T, grants string) *manifest.Manifest {
	t.Helper()
	m := &manifest.Manifest{}
	if err := json.Unmarshal([]byte(grants), &m.Grants); err != nil {
		t.Fatal(err)
	}
	return m
}

// Lock files pin these strings, so a change to them would ask every user to consent again.
func TestGrantsAreListedAsLockFilesHoldThem(t *testing.T) {
	m := withGrants(t, `{
		"files": {"read": ["a.md"], "stat": [], "roots": {}}, "git": true, "ledger": false, "store": {}, "adapter": {},
		"corpus": {"include": ["*.md"], "gitignore": false},
		"http": {"hosts": ["a.example"], "secrets": {"KEY": {"host": "a.example", "header": "X-Key", "prefix": ""}}}
	}`)
	want := []string{
		"corpus.include=*.md", "files.read=a.md", "git",
		"http.hosts=a.example", "http.secrets.KEY.header=X-Key", "http.secrets.KEY.host=a.example",
	}
	if got := Grants(m); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachPermissionThatConsentGivesHasWords(t *testing.T) {
	for _, permission := range all.Permissions() {
		if w, _ := wordingOf(permission.Part); w.kind != permission.Part {
			t.Errorf("no consent.txt has a line for %s", permission.Part)
		}
	}
}

func TestASettingThatFeedsAGrantIsPartOfIt(t *testing.T) {
	with := func(setting manifest.Setting) []string {
		m := withGrants(t, `{"files": {"read": ["$notes"]}}`)
		m.Settings = map[string]manifest.Setting{"notes": setting, "idle": {Default: setting.Default}}
		grants := Grants(m)
		if slices.ContainsFunc(grants, func(g string) bool { return strings.Contains(g, "idle") }) {
			t.Fatalf("got %q", grants)
		}
		return grants
	}
	least := with(manifest.Setting{OperatorOnly: true})
	for _, setting := range []manifest.Setting{
		{}, {OperatorOnly: true, Env: "NOTES"}, {OperatorOnly: true, Follows: "a.b"}, {OperatorOnly: true, Default: jsontree.NewString("**")},
	} {
		if now := with(setting); len(More(least, now)) == 0 || len(More(now, least)) > 0 {
			t.Errorf("%q should be more than %q", now, least)
		}
	}
}
