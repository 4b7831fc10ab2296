package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

const (
	maxFieldBytes = 64 << 10
	maxChanges    = 1_000_000
)

// change is a commit that touched a file, with the content that it left.
type change struct {
	commit *abi.Commit
	blob   string // empty unless it left a regular file
	// The commit's parents are not in this shallow clone, so git takes every file for new.
	boundary bool
}

// fields calls use with each NUL-terminated field of git's output.
func fields(use func(field string) error) func(*bufio.Reader) error {
	return func(output *bufio.Reader) error {
		for count := 0; ; count++ {
			field, err := output.ReadSlice(0)
			switch {
			case errors.Is(err, io.EOF):
				return nil
			case err != nil:
				return err
			case count > 10*maxChanges:
				return errTooLong
			}
			if err := use(string(field[:len(field)-1])); err != nil {
				return err
			}
		}
	}
}

// log returns the changes to each wanted file, newest first, in one pass over the history.
func (c checkout) log(ctx context.Context, wanted func(string) bool) (map[string][]change, error) {
	changes, kept, current := map[string][]change{}, 0, &abi.Commit{}
	boundaries := map[string]bool{}
	for id := range strings.FieldsSeq(c.shallow) {
		boundaries[id] = true
	}
	var raw []string // modes, ids and a status, while their path is awaited
	read := fields(func(field string) error {
		if raw != nil {
			if path, inside := strings.CutPrefix(field, c.prefix); inside && (changes[path] != nil || wanted(path)) {
				changes[path], kept = append(changes[path], change{current, blobOf(raw), boundaries[current.ID]}), kept+1
			}
			raw = nil
		} else if field = strings.TrimLeft(field, "\n"); strings.HasPrefix(field, ":") {
			raw = strings.Fields(field)
		} else if parts := strings.SplitN(field, " ", 3); len(parts) == 3 {
			current = &abi.Commit{ID: parts[0], Time: strings.Replace(parts[1], "Z", "+00:00", 1), Author: text.Clip(parts[2], 200)}
		}
		if kept > maxChanges {
			return errTooLong
		}
		return nil
	})
	args := []string{"log", "-z", "--raw", "-c", "--root", "--no-renames", "--no-abbrev", "--date-order", "--format=%H %cI %an <%ae>", c.head}
	return changes, c.walk(ctx, args, read)
}

// walk runs a command that reads the commits and trees of the served root.
func (c checkout) walk(ctx context.Context, args []string, read func(*bufio.Reader) error) error {
	git := invocation{args: append(args, c.scope()...)}
	if c.shallow != "" {
		git.files = map[string]string{"shallow": c.shallow + "\n"}
	}
	return c.run(ctx, git, read)
}

// blobOf reads a raw diff line: a mode for each parent and for the result, as many ids, and a status.
func blobOf(raw []string) string {
	if len(raw) < 5 || !strings.HasPrefix(raw[len(raw)/2-1], "100") {
		return ""
	}
	return strings.Clone(raw[len(raw)-2])
}

// differing returns the paths whose content differs between a commit and the one that is checked out.
func (c checkout) differing(ctx context.Context, since string) ([]string, error) {
	var paths []string
	read := fields(func(field string) error {
		if paths = append(paths, strings.TrimPrefix(field, c.prefix)); len(paths) > maxChanges {
			return errTooLong
		}
		return nil
	})
	args := []string{"diff-tree", "-z", "-r", "--name-only", "--no-renames", since + "^{commit}", c.head}
	err := c.walk(ctx, args, read)
	return paths, err
}
