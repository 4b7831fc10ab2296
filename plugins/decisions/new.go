package main

import (
	"cmp"
	_ "embed"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/sdk"
)

//go:embed sections.txt
var placeholders string

func create(call *sdk.Call, in NewCommandInput) (report sdk.Report[NewCommandOutput], err error) {
	c, name := loadConfig(call), path.Base(in.Path)
	taken, err := exists(call, name)
	switch {
	case err != nil || c.fault != nil:
		return report, cmp.Or(err, c.fault)
	case taken:
		return report, sdk.Invalid("path", "%s exists already.", in.Path)
	case !strings.EqualFold(path.Ext(in.Path), ".md") || strings.HasPrefix(name, "."):
		return report, sdk.Invalid("path", "The name of a record ends in .md, and does not start with a dot.")
	case c.hash == "":
		return report, sdk.Invalid("path", "There is no %s in or above that folder. Run `proviso decisions init` first.", configFile)
	case !record.ValidKey(c.Key):
		return report, sdk.Errorf(sdk.CodeOther, "The repository_key in %s must be %s.", configFile, keyRule)
	}
	t, id := record.TypeNamed(string(in.Type)), newID(c.Key)
	text := fmt.Sprintf("---\nschema_version: 1\nid: %s\ntype: %s\n---\n# Title of the %[2]s\n", id, t.Name)
	for _, section := range slices.Concat(t.Required, t.Recommended) {
		text += "\n## " + section + "\n\n" + cmp.Or(lookUp(placeholders, section), t.Statuses[0]) + "\n"
	}
	report.Data = NewCommandOutput{SchemaVersion: schemaVersion, Created: true, Type: in.Type, Path: in.Path, ID: id}
	report.Text = fmt.Sprintf("Created %s, the %s %s.", in.Path, t.Name, id)
	return report, call.Files.Write(name, []byte(text))
}

// newID has 40 bits of the time in milliseconds, so that ids sort by age, and 20 random ones.
func newID(key string) string {
	suffix := make([]byte, 12)
	binary.LittleEndian.PutUint32(suffix[8:], rand.Uint32())
	for i, now := 7, time.Now().UnixMilli(); i >= 0; i, now = i-1, now>>5 {
		suffix[i] = byte(now)
	}
	for i, b := range suffix {
		suffix[i] = record.Crockford[b%32]
	}
	return key + "-" + string(suffix)
}

// exists is also true of what the plugin may not look at, such as a link to elsewhere.
func exists(call *sdk.Call, name string) (bool, error) {
	infos, err := call.Files.Stat(name)
	return err == nil && infos[0].Kind != sdk.KindMissing, err
}

// lookUp returns the rest of the line that starts with a key and a colon.
func lookUp(table, key string) string {
	_, rest, _ := strings.Cut(table, "\n"+key+": ")
	value, _, _ := strings.Cut(rest, "\n")
	return value
}
