package capabilities_test

import (
	"testing"

	"github.com/proviso-mcp/proviso/host/test/hosttest"
)

func TestAnyPluginsCorpusHasASettingForItsEncoding(t *testing.T) {
	c := probeConfig(t)
	c.Derived = t.TempDir()
	hosttest.Write(t, c.Root, "a.md", "# Caf\xE9\n")
	for encoding, heading := range map[string]string{"windows-1252": "Café", "windows-1251": "Cafй"} {
		named := c
		hosttest.Set(t, &named, `probe.encoding="`+encoding+`"`)
		hosttest.RunScript(t, named, `call outline {"path": "a.md"}
want parts.1.heading "`+heading+`"
call derive
want fresh ["a.md"]`)
	}
}
