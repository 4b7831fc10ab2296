package dist

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"github.com/proviso-mcp/proviso/host/internal/base/version"
)

// Source is a checkout of the repository.
type Source struct {
	Dir   string
	Stamp version.Stamp
	// Time is the commit's. Every packed file has it, so that packing again gives the same bytes.
	Time time.Time
}

// Describe asks git about the checkout in dir.
func Describe(ctx context.Context, dir string) (Source, error) {
	git := func(args ...string) (string, error) { return run(ctx, dir, nil, "git", args...) }
	s := Source{Dir: dir}
	head, err := git("log", "-1", "--no-show-signature", "--format=%H %ct")
	if err != nil {
		return s, fmt.Errorf("a release records its commit, so it needs a git checkout: %w", err)
	}
	var seconds int64
	if _, err := fmt.Sscan(head, &s.Stamp.Commit, &seconds); err != nil {
		return s, fmt.Errorf("git log printed %q: %w", head, err)
	}
	s.Time = time.Unix(seconds, 0).UTC()

	changes, err := git("status", "--porcelain", "--untracked-files=normal")
	if err != nil {
		return s, err
	}
	s.Stamp.Dirty = changes != ""

	tags, err := git("tag", "--merged", "HEAD")
	s.Stamp.Version = version.OfTag(highest(strings.Fields(tags)))
	return s, err
}

// highest picks the tag that Go would base a pseudo-version on, or none.
func highest(tags []string) string {
	best := ""
	for _, tag := range tags {
		if tag == semver.Canonical(tag) && semver.Compare(tag, best) > 0 {
			best = tag
		}
	}
	return best
}

// run returns what a program printed, given more variables in its environment.
func run(ctx context.Context, dir string, env []string, program string, args ...string) (string, error) {
	var stderr strings.Builder
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Stderr = dir, &stderr
	command.Env = append(command.Environ(), env...)
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, args[0], err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSpace(string(output)), nil
}
