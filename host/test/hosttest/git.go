package hosttest

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// GitRepo is a git repository that a test makes.
type GitRepo struct {
	t    *testing.T
	Dir  string
	Date string
}

// NewGitRepo runs git init in a folder.
func NewGitRepo(t *testing.T, dir string, options ...string) *GitRepo {
	t.Helper()
	r := &GitRepo{t, dir, "2020-01-01T12:00:00+00:00"}
	r.Git(append([]string{"init"}, options...)...)
	return r
}

// TryGit runs git without the user's configuration, and returns what it printed.
func (r *GitRepo) TryGit(args ...string) (string, error) {
	command := exec.CommandContext(r.t.Context(), Need(r.t, "git"),
		append([]string{"-c", "user.name=Ada Example", "-c", "user.email=ada@example.com"}, args...)...)
	command.Dir = r.Dir
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_COMMITTER_DATE=" + r.Date}
	output, err := command.CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

// Git is TryGit for a command that must succeed.
func (r *GitRepo) Git(args ...string) string {
	r.t.Helper()
	output, err := r.TryGit(args...)
	if err != nil {
		r.t.Fatalf("git %v: %v: %s", args, err, output)
	}
	return output
}

// Commit writes names and contents, and returns the new commit.
func (r *GitRepo) Commit(files ...string) string {
	r.t.Helper()
	for i := 0; i < len(files); i += 2 {
		Write(r.t, r.Dir, files[i], files[i+1])
	}
	r.Git("add", "--all")
	r.Git("commit", "--message", "Change")
	return r.Git("rev-parse", "HEAD")
}
