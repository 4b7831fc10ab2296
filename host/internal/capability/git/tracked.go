package git

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
)

// Tracks reports whether the index of the repository around root has a file or folder of the root,
// in any letter case. It is false if there is no repository, or git cannot say.
func Tracks(root, name string) bool {
	r, found := find(root)
	if !found {
		return false
	}
	dir, err := os.MkdirTemp("", "proviso-git-")
	if err != nil {
		return false
	}
	defer os.RemoveAll(dir)
	if r.furnish(dir, cmp.Or(r.checkedOut(), "ref: refs/heads/none")) != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	command := r.command(ctx, dir, "ls-files", "-z", "--", ":(literal,icase)"+r.prefix+name)
	command.Env = append(command.Env, "GIT_INDEX_FILE="+filepath.Join(r.own, "index"), "GIT_LITERAL_PATHSPECS=0")
	listed, _ := command.Output()
	return len(listed) > 0
}
