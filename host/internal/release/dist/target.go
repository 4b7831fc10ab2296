package dist

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// Target is an operating system and a processor, by Go's names.
type Target struct{ OS, Arch string }

// Targets are those of a whole release.
var Targets = []Target{{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"}}

// Native is this machine.
var Native = Target{runtime.GOOS, runtime.GOARCH}

// ParseTargets picks among Targets with a list such as "linux/amd64,darwin/arm64".
func ParseTargets(list string) ([]Target, error) {
	var picked []Target
	for name := range strings.SplitSeq(list, ",") {
		system, arch, _ := strings.Cut(strings.TrimSpace(name), "/")
		target := Target{system, arch}
		if !slices.Contains(Targets, target) {
			return nil, fmt.Errorf("%q is not one of %s", name, Targets)
		}
		if !slices.Contains(picked, target) {
			picked = append(picked, target)
		}
	}
	return picked, nil
}

func (t Target) String() string { return t.OS + "/" + t.Arch }

// Windows reports whether the target is a Windows one.
func (t Target) Windows() bool { return t.OS == "windows" }

// Program is the name of the executable file.
func (t Target) Program() string {
	if t.Windows() {
		return "proviso.exe"
	}
	return "proviso"
}
