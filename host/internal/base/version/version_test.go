package version

import (
	"runtime/debug"
	"testing"
)

func TestWhatGoRecorded(t *testing.T) {
	checkout := func(modified string) []debug.BuildSetting {
		return []debug.BuildSetting{{Key: "vcs.revision", Value: "0123456789abcdef0123456789abcdef01234567"}, {Key: "vcs.modified", Value: modified}}
	}
	for _, c := range []struct {
		module   string
		settings []debug.BuildSetting
		want     string
	}{
		{"(devel)", nil, "0.1.0 (commit not recorded)"},
		{"v0.3.0", nil, "0.3.0 (commit not recorded)"},
		{"v0.0.0-20260102030405-0123456789ab", nil, "0.1.0 (commit 0123456789ab)"},
		{"v0.3.1-0.20260102030405-0123456789ab", nil, "0.3.0 (commit 0123456789ab)"},
		{"v1.0.0-rc.1.0.20260102030405-0123456789ab", nil, "1.0.0-rc.1 (commit 0123456789ab)"},
		{"v0.3.0", checkout("false"), "0.3.0 (commit 0123456789ab)"},
		{"v0.3.0+dirty", checkout("true"), "0.3.0 (commit 0123456789ab, with uncommitted changes)"},
		{"v0.0.0-20260102030405-0123456789ab+dirty", checkout("true"), "0.1.0 (commit 0123456789ab, with uncommitted changes)"},
	} {
		info := &debug.BuildInfo{Main: debug.Module{Version: c.module}, Settings: c.settings}
		if got := recorded(info).String(); got != c.want {
			t.Errorf("%s gives %q, want %q", c.module, got, c.want)
		}
	}
}
