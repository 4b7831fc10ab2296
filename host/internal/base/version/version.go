// Package version says which source the program was built from.
package version

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

const (
	untagged    = "0.1.0"
	shortCommit = 12 // as much as Go keeps in a pseudo-version
)

// A release sets these through LinkerFlags. What Go records by itself depends on
// GOFLAGS and on the kind of checkout.
var linkedVersion, linkedCommit, linkedDirty string

// Stamp identifies the source of a build.
type Stamp struct {
	// Version is that of the highest tag at or before the commit, without its "v".
	Version string `json:"version"`
	// Commit is empty if the build did not record it.
	Commit string `json:"commit,omitempty"`
	// Dirty says that the files differed from the commit.
	Dirty bool `json:"dirty,omitempty"`
}

// Current returns the running program's stamp.
func Current() Stamp {
	if linkedVersion != "" {
		return Stamp{linkedVersion, linkedCommit, linkedDirty == "true"}
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		return recorded(info)
	}
	return Stamp{Version: untagged}
}

// Number returns the running program's version alone.
func Number() string { return Current().Version }

// OfTag returns the version that a tag such as v1.2.3 names. Anything else gives the version before any tag.
func OfTag(tag string) string {
	return cmp.Or(strings.TrimPrefix(semver.Canonical(tag), "v"), untagged)
}

// recorded reads what Go knew: a checkout's state, or only the version given to `go install`.
func recorded(info *debug.BuildInfo) Stamp {
	var s Stamp
	tag := semver.Canonical(info.Main.Version)
	if commit, err := module.PseudoVersionRev(tag); err == nil {
		s.Commit = commit
		tag, _ = module.PseudoVersionBase(tag) // empty if no tag came before
	}
	s.Version = OfTag(tag)
	for _, setting := range info.Settings {
		switch setting.Key {
		case "vcs.revision":
			s.Commit = setting.Value
		case "vcs.modified":
			s.Dirty = setting.Value == "true"
		}
	}
	return s
}

// LinkerFlags returns the -ldflags that make s a program's Current.
func (s Stamp) LinkerFlags() string {
	const set = "-X github.com/proviso-mcp/proviso/host/internal/base/version."
	return fmt.Sprintf("%[1]slinkedVersion=%[2]s %[1]slinkedCommit=%[3]s %[1]slinkedDirty=%[4]t", set, s.Version, s.Commit, s.Dirty)
}

// String is what --version prints.
func (s Stamp) String() string {
	switch {
	case s.Commit == "":
		return s.Version + " (commit not recorded)"
	case s.Dirty:
		return fmt.Sprintf("%s (commit %.*s, with uncommitted changes)", s.Version, shortCommit, s.Commit)
	}
	return fmt.Sprintf("%s (commit %.*s)", s.Version, shortCommit, s.Commit)
}
