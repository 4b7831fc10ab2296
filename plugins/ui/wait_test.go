//go:build !wasm

package main_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestAnAdapterMayOutlastTheCallsLimitAndLeavesNoScratch(t *testing.T) {
	hosttest.SkipIfShort(t, "it waits")
	t.Parallel()
	dir := t.TempDir()
	c := openUI(t, adapterScript(t, "swiftui", `cat > `+dir+`/request; sleep 4; echo '{"status":"late"}'`)).Config
	c.Limits.Seconds = 3
	s := adapterFixture{hosttest.Open(t, c), t, dir}
	hosttest.Contains(t, hosttest.Call(t, s.Host, "ads_render", swiftUI(t, s.Host)), `status is \"late\"`)
	if _, err := os.Stat(regexp.MustCompile(`"outDir":"([^"]+)"`).FindStringSubmatch(s.request())[1]); err == nil {
		t.Error("the scratch folder outlived the call")
	}
}
