package git

import (
	"bufio"
	"context"
	"errors"
	"os/exec"
	"regexp"
	"strings"
)

const tablesList = "reftable/tables.list"

var objectID = regexp.MustCompile(`^(?:[0-9a-f]{40}|[0-9a-f]{64})$`)

// checkedOut returns the commit that is checked out. It is asked at every call, so it starts git
// only for a reftable, and only when the list of tables has changed, as it does with every ref.
func (h *History) checkedOut(ctx context.Context, r repository) (string, error) {
	head := readFile(r.own, "HEAD")
	ref, symbolic := strings.CutPrefix(head, "ref: ")
	if ref == "refs/heads/.invalid" {
		key := r.own + readFile(r.own, tablesList) + readFile(r.common, tablesList)
		return h.reftableHead.get(ctx, key, func() (string, error) { return r.reftableHead(ctx) })
	}
	if symbolic {
		if head = readFile(r.common, ref); head == "" {
			before, _, found := strings.Cut(readFile(r.common, "packed-refs")+"\n", " "+ref+"\n")
			if found {
				head = before[strings.LastIndex(before, "\n")+1:]
			}
		}
	}
	if !objectID.MatchString(head) {
		return "", errNoCommits
	}
	return head, nil
}

// reftableHead has git read copies of the tables, since a stranger's list could name those of another repository.
// They are laid out as for a linked work tree, whose HEAD is in one stack of tables and its branch in another.
func (r repository) reftableHead(ctx context.Context) (head string, _ error) {
	files := map[string]string{"commondir": "common", "common/refs/heads": "", "common/config": r.config("refStorage = reftable\n")}
	for into, dir := range map[string]string{"": r.own, "common/": r.common} {
		files[into+tablesList] = ""
		for name := range strings.FieldsSeq(readFile(dir, tablesList)) {
			table := readRaw(dir, "reftable/"+name)
			if table == "" || strings.ContainsAny(name, `/\`) {
				return "", errUnreadable
			}
			files[into+"reftable/"+name] = table
			files[into+tablesList] += name + "\n"
		}
	}
	err := r.run(ctx, invocation{args: []string{"rev-parse", "--verify", "--quiet", "HEAD"}, files: files}, func(output *bufio.Reader) error {
		line, _ := output.ReadString('\n') // the exit status tells of a failure
		head = strings.TrimSpace(line)
		return nil
	})
	if exit, failed := errors.AsType[*exec.ExitError](err); failed && exit.ExitCode() == 1 {
		return "", errNoCommits
	} else if failed {
		return "", errReftable
	}
	return head, err
}
