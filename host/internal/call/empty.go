package call

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
)

// EmptyNotes names the plugins that were asked for by name and whose corpus
// has no files. It looks no further than the first file, and not for long.
func (h *Host) EmptyNotes(ctx context.Context) (notes []string) {
	ctx, cancel := context.WithTimeout(ctx, 100*time.Millisecond)
	defer cancel()
	for _, p := range h.Plugins {
		if len(p.Grants.Corpus.Include) == 0 || p.Package.Builtin() && !slices.Contains(h.Config.Plugins, p.Name) {
			continue
		}
		if _, err := h.root.View(p.Granted.Corpus).Walk(ctx, 0); err != nil {
			continue
		}
		check := []string{"--root"}
		for _, glob := range p.Grants.Corpus.Include {
			if setting, _, ok := manifest.CutSetting(glob); ok {
				check = append(check, p.Flag(setting))
			}
		}
		notes = append(notes, fmt.Sprintf("%s: no file matches %s. Check %s.", p.Name, strings.Join(p.Granted.Corpus.Include, ", "), strings.Join(check, " and ")))
	}
	return notes
}
