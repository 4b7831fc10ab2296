package main

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/sdk"
)

func (f Folder) name() string { return cmp.Or(f.Dir, ".") }

// shown returns a record's path as the person would type it.
func (f Folder) shown(e *entry) string { return path.Join(f.Dir, e.address()) }

func (f Folder) holds(e *entry) bool { return !f.TopLevel || !strings.Contains(e.path, "/") }

func (f Folder) within(l *library) []*entry {
	return slices.DeleteFunc(slices.Clone(l.entries), func(e *entry) bool { return !f.holds(e) })
}

func index(v visit, in Folder) (sdk.Report[IndexCommandOutput], error) {
	entries := in.within(v.library)
	dates, err := v.datesOf(entries...)
	out := IndexCommandOutput{SchemaVersion: schemaVersion, Directory: in.name(), Recursive: !in.TopLevel, ArtifactCount: len(entries)}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: artifacts: %d\n", in.name(), len(entries))
	for _, e := range entries {
		c := dates.card(e)
		c.Path = in.shown(e)
		out.Artifacts = append(out.Artifacts, Indexed{c, e.Aliases})
		fmt.Fprintln(&text, strings.TrimSpace(strings.Join([]string{c.ID, c.Type, e.Title, c.Path, c.Notice}, "\t")))
	}
	return sdk.Report[IndexCommandOutput]{Text: text.String(), Data: out}, err
}
