package git

import (
	"context"
	"errors"
	"os/exec"

	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// gapError is why a history is absent or cut short. It names no path, since a plugin passes it on to any caller.
type gapError abi.HistoryGap

func (g *gapError) Error() string { return g.Reason }

func newGap(kind, reason string) *gapError { return &gapError{Kind: kind, Reason: reason} }

var (
	errNoRepository = newGap("no_repository", "The served folder is not in a git repository.")
	errNoCommits    = newGap("no_commits", "The repository's HEAD names no commit.")
	errNoGit        = newGap("no_git", "The git program is not on the server's PATH.")
	errReftable     = newGap("old_git", "The repository keeps its refs in a reftable, which the git on the server's PATH "+
		"could not read. That needs git 2.45 or later.")
	errUnvouched = newGap("unvouched", "The .git file or link leads to no repository that is known to belong to this "+
		"work tree, so it is not followed. If it is yours, run `git config core.worktree \"$PWD\"` at the top of the work tree, "+
		"or `git worktree repair` in one that was moved.")
	errBorrowed = newGap("borrowed", "The repository borrows objects from another, by alternates or links, so it is not read. "+
		"If it is yours, run `git repack -a -d` and then delete objects/info/alternates.")
	errUnreadable = newGap("unreadable", "Git could not read the history: objects are missing, as in a treeless partial "+
		"clone, or damaged. Nothing is fetched for it; `git fetch --refetch --no-filter` completes a partial clone.")
	errTooLong = newGap("too_long", "The history is too long to read: it takes over 20 seconds, or holds over a million changes.")
	errShallow = newGap("shallow", "This is a shallow clone, so nothing is known from before the commit at which it begins. "+
		"`git fetch --unshallow` completes it.")
)

// gapOf explains a failure to read the history.
func gapOf(err error) *abi.HistoryGap {
	gap := errUnreadable
	switch {
	case errors.As(err, &gap):
	case errors.Is(err, exec.ErrNotFound):
		gap = errNoGit
	case errors.Is(err, context.DeadlineExceeded):
		gap = errTooLong
	}
	return new(abi.HistoryGap(*gap))
}
