package consent

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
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

func TestEachGrantOfAManifestIsListed(t *testing.T) {
	var m manifest.Manifest
	var fill func(v reflect.Value)
	fields := 0
	fill = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Struct:
			for i := range v.NumField() {
				fill(v.Field(i))
			}
		case reflect.Bool:
			v.SetBool(true)
			fields++
		case reflect.Slice:
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			fields++
		}
	}
	fill(reflect.ValueOf(&m.Grants).Elem())
	s, err := Of(&m)
	if err != nil || len(s.Grants) != fields || len(More(nil, s.Grants)) == 0 {
		t.Errorf("%d fields gave %q, %v", fields, s.Grants, err)
	}
}

func TestASettingThatFeedsAGrantIsPartOfIt(t *testing.T) {
	with := func(setting manifest.Setting) []string {
		m := manifest.Manifest{Settings: map[string]manifest.Setting{"notes": setting, "idle": {Default: setting.Default}}}
		m.Grants.Files.Read = []string{"$notes"}
		s, err := Of(&m)
		if err != nil || slices.ContainsFunc(s.Grants, func(g string) bool { return strings.Contains(g, "idle") }) {
			t.Fatalf("got %q, %v", s.Grants, err)
		}
		return s.Grants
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
