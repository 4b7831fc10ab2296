package dist

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

const (
	// ChecksumsFile is in the format of sha256sum. It is written last, so a release that failed has none.
	ChecksumsFile = "SHA256SUMS"
	// RegistryFile is the release's entry for the MCP registry. It lists the bundles, by where they are to be uploaded.
	RegistryFile = "server.json"
)

type checksum struct{ Name, SHA256 string }

// writeListings writes the files that list the artifacts.
func (r Release) writeListings(artifacts []Artifact) error {
	var sums []checksum
	var lines []byte
	for _, artifact := range artifacts {
		content, err := os.ReadFile(artifact.Path)
		if err != nil {
			return err
		}
		sum := checksum{filepath.Base(artifact.Path), fmt.Sprintf("%x", sha256.Sum256(content))}
		sums, lines = append(sums, sum), fmt.Appendf(lines, "%s  %s\n", sum.SHA256, sum.Name)
	}
	bundles := slices.DeleteFunc(sums, func(sum checksum) bool { return filepath.Ext(sum.Name) != bundleEnding })
	entry, err := render(RegistryFile, struct {
		Version string
		Bundles []checksum
	}{r.Source.Stamp.Version, bundles})
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(r.Out, RegistryFile), entry, 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(r.Out, ChecksumsFile), lines, 0o644)
}
