package call

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/capability/approval"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// Waiting returns what plugins have asked a person of the caller's tenant to approve, with the limitations that it owes.
func (h *Host) Waiting(ctx context.Context) (waiting []approval.Request, err error) {
	err = h.runErrand(ctx, errand{kind: "approval", name: "list_approvals", needs: identity.Approve,
		do: func(tx *store.Tx) (returned []audit.Reference, err error) {
			waiting, err = approval.Waiting(ctx, tx)
			for i, r := range waiting {
				waiting[i].Summary, returned = h.Guard().Append(r.Summary), append(returned, audit.Refer(r.ID, ""))
			}
			return returned, err
		}})
	return waiting, err
}

// Approval returns the one with that ID among those that are Waiting.
func (h *Host) Approval(ctx context.Context, id string) (request approval.Request, err error) {
	err = h.runErrand(ctx, errand{kind: "approval", name: "get_approval", query: asking("id", id), needs: identity.Approve,
		do: func(tx *store.Tx) ([]audit.Reference, error) {
			waiting, err := approval.Waiting(ctx, tx)
			if err != nil {
				return nil, err
			}
			request, err = approval.Find(waiting, id)
			request.Summary = h.Guard().Append(request.Summary)
			return []audit.Reference{audit.Refer(id, "")}, err
		}})
	return request, err
}

// Approve records a person's yes to the waiting request with that ID, which is a digest of what they were shown.
func (h *Host) Approve(ctx context.Context, request approval.Request, person string) error {
	return h.runErrand(ctx, errand{kind: "approval", name: "approve", query: asking("id", request.ID), needs: identity.Approve, writes: true,
		do: func(tx *store.Tx) ([]audit.Reference, error) {
			return []audit.Reference{audit.Refer(request.ID, "")}, approval.Approve(ctx, tx, request.ID, person)
		}})
}

// approveCommand returns a command that works from any folder and, for a remote caller, on any machine.
func (s *session) approveCommand(id string) string {
	h := s.host
	if s.caller.Remote {
		return "proviso approve " + id + " --server " + shellWord(cmp.Or(h.Config.URL, "URL"))
	}
	words := []string{program(), "approve", id, "--root", h.Config.Root}
	if h.Config.Store != "" {
		address, _ := store.WithoutPassword(h.Config.Store)
		words = append(words, "--store", address)
	} else if h.Config.State != filepath.Join(h.Config.Root, config.StateFolder) {
		words = append(words, "--state", h.Config.State)
	}
	if s.caller.Tenant != "" {
		words = append(words, "--tenant", s.caller.Tenant)
	}
	for i, word := range words {
		words[i] = shellWord(word)
	}
	return strings.Join(words, " ")
}

// program is "proviso" if that is what the PATH finds, and otherwise this program's path.
func program() string {
	self, err := os.Executable()
	if err != nil {
		return "proviso"
	}
	found, _ := exec.LookPath("proviso")
	if resolved, _ := filepath.EvalSymlinks(found); resolved == self {
		return "proviso"
	}
	return self
}

var plainWord = regexp.MustCompile(`^[\w@+=:,./-]+$`)

func shellWord(word string) string {
	switch {
	case plainWord.MatchString(filepath.ToSlash(word)):
		return word
	case runtime.GOOS == "windows":
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
