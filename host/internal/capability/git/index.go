package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// errFound stops git once its output has given the answer.
var errFound = errors.New("found")

// Tracks reports whether the index of the repository around root has a file or folder of the root,
// in any letter case. It is false if there is no repository, or git cannot say.
// Nobody need vouch for a .git file here, since a yes can only make the host refuse.
func Tracks(root, name string) bool {
	r, err := find(root)
	if err != nil {
		return false
	}
	read := fields(func(string) error { return errFound })
	return errors.Is(r.listIndex(context.Background(), read, "--", ":(literal,icase)"+r.prefix+name), errFound)
}

// vouchByIndex accepts a repository that has itself checked out or added one of the work tree's files: its index
// holds that file's inode, size and time, which no clone or archive can bring along. After --separate-git-dir
// nothing else leads back from the repository to the work tree.
func (r repository) vouchByIndex(ctx context.Context) error {
	err := r.listIndex(ctx, func(output *bufio.Reader) error {
		for {
			name, err := output.ReadString(0)
			if err != nil {
				return errUnvouched
			}
			var seconds, nanoseconds, size, other int64
			var inode uint32
			if _, err := fmt.Fscanf(output, " ctime: %d:%d\n mtime: %d:%d\n dev: %d ino: %d\n uid: %d gid: %d\n size: %d flags: %x\n",
				&other, &other, &seconds, &nanoseconds, &other, &inode, &other, &other, &size, &other); err != nil {
				return errUnvouched
			}
			// Without inodes, a time of whole seconds could be guessed.
			if (inode != 0 || nanoseconds != 0) && r.holds(strings.TrimSuffix(name, "\x00"), inode, size, time.Unix(seconds, nanoseconds)) {
				return errFound
			}
		}
	}, "--debug")
	if errors.Is(err, errFound) {
		return nil
	}
	return err
}

// holds reports whether the work tree has that very file, and not by way of a link.
func (r repository) holds(name string, inode uint32, size int64, modified time.Time) bool {
	path := filepath.Join(r.top, name)
	info, err := os.Lstat(path)
	if err != nil || !filepath.IsLocal(name) || inodeOf(info) != inode || info.Size() != size || !info.ModTime().Equal(modified) {
		return false
	}
	resolved, _ := filepath.EvalSymlinks(path)
	return resolved == path
}

func (r repository) listIndex(ctx context.Context, read func(*bufio.Reader) error, args ...string) error {
	files := map[string]string{}
	entries, _ := os.ReadDir(r.own) // git says so if it needs one
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "sharedindex.") { // the other part of a split index
			files[entry.Name()] = readRaw(r.own, entry.Name())
		}
	}
	return r.run(ctx, invocation{
		args:  append([]string{"ls-files", "-z"}, args...),
		env:   []string{"GIT_INDEX_FILE=" + filepath.Join(r.own, "index"), "GIT_LITERAL_PATHSPECS=0"},
		files: files,
	}, read)
}
