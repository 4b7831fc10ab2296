package call

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/identity"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/ledger"
	"github.com/proviso-mcp/proviso/host/internal/capability/private"
	"github.com/proviso-mcp/proviso/host/internal/contract"
	"github.com/proviso-mcp/proviso/host/internal/plugin/manifest"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

const (
	notes      = manifest.Host + ".notes"
	claim      = "Every parcel is delivered by noon on the next working day."
	limitation = "Only on the mainland, and only for parcels under two kilograms."
)

type note struct {
	ID   string `json:"id"`
	Size int    `json:"size"`
}

// newPipeline has a real store, ledger and audit log, and no plugin: these tests answer in place of a module.
func newPipeline(t *testing.T) *Pipeline {
	t.Helper()
	t.Parallel()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "claims.json"),
		fmt.Appendf(nil, `{"claims": [{"id": "C-1", "text": %q, "limitation": %q}], "limitations": []}`, claim, limitation), 0o600))
	root, err := confine.Open(dir)
	must(t, err)
	c := config.Config{Root: dir, State: t.TempDir(), Audit: filepath.Join(t.TempDir(), "audit.jsonl"), Limits: config.DefaultLimits}
	logger := log.New(t.Output(), "", 0)
	auditLog, err := audit.Open(t.Context(), c, logger)
	must(t, err)
	record := object(required("id", aString), required("size", &contract.Shape{Type: contract.Integer}))
	records := store.New(store.Options{Dir: c.State, Collections: map[string]manifest.Collection{
		notes: {Record: record, Key: "id"}, manifest.Requests: {Record: record, Key: "id"},
	}})
	t.Cleanup(func() {
		records.Close()
		auditLog.Close()
		root.Close()
	})
	return &Pipeline{
		Surface: &mount.Surface{Config: c}, Ledger: ledger.New(root, "claims.json", true), Private: private.NewList(c), Audit: auditLog, Log: logger,
		Store: func(context.Context, string) (*store.Store, func(), error) { return records, func() {}, nil },
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writing returns an operation that puts a note, and then does something else.
func writing(then func(*capability.Call) (*jsontree.Value, error)) *Operation {
	return &Operation{
		Handler: manifest.Handler{Input: object(), Output: object()}, Plugin: HostPlugin, Kind: "test", Name: "write", Needs: identity.Write,
		Answer: func(_ context.Context, c *capability.Call, _ *jsontree.Value) (*jsontree.Value, error) {
			if err := store.Put(c.Tx, notes, note{ID: "a"}); err != nil {
				return nil, err
			}
			return then(c)
		},
	}
}

func succeed(*capability.Call) (*jsontree.Value, error) { return jsontree.NewObject(), nil }

func storedNotes(t *testing.T, p *Pipeline) []note {
	t.Helper()
	records, _, _ := p.Store(t.Context(), "")
	tx := records.Begin(manifest.Host, nil, &store.Writes{ReadOnly: true})
	defer tx.Close()
	all, err := store.List[note](t.Context(), tx, notes)
	must(t, err)
	return all
}

func TestAFailureAtAnyStepWritesNothing(t *testing.T) {
	reader := identity.Caller{Remote: true, Principal: "ada", Scopes: []identity.Scope{identity.Read}}
	unfinished := writing(succeed)
	unfinished.Finish = func(_, _ *jsontree.Value, _ *pairing.Guard) error {
		return fault.New(fault.BudgetExceeded, "Too long.")
	}
	for step, c := range map[string]struct {
		caller    identity.Caller
		arguments string
		op        *Operation
		code      string
	}{
		"scope":  {reader, "", writing(succeed), fault.Denied},
		"input":  {arguments: `{"extra": 1}`, op: writing(succeed), code: fault.Invalid},
		"panic":  {op: writing(func(*capability.Call) (*jsontree.Value, error) { panic("a fault of the host's") }), code: fault.Other},
		"output": {op: writing(func(*capability.Call) (*jsontree.Value, error) { return jsontree.NewList(), nil }), code: fault.BadResult},
		"finish": {op: unfinished, code: fault.BudgetExceeded},
		"record": {code: fault.BadRecord, op: writing(func(c *capability.Call) (*jsontree.Value, error) {
			return jsontree.NewObject(), store.Put(c.Tx, notes, map[string]string{"id": "b", "size": "large"})
		})},
	} {
		t.Run(step, func(t *testing.T) {
			p := newPipeline(t)
			_, err := p.Run(identity.With(t.Context(), c.caller), c.op, []byte(c.arguments))
			if err == nil || AsRefusal(err).Code != c.code {
				t.Errorf("got %v, want %s", err, c.code)
			}
			if left := storedNotes(t, p); len(left) > 0 {
				t.Errorf("it wrote %v", left)
			}
			if line, _ := os.ReadFile(p.Config.Audit); !strings.Contains(string(line), c.code) {
				t.Errorf("the audit log has %s", line)
			}
		})
	}
}

func TestAnOperationRunsAgainIfWhatItReadChangedUnlessItActed(t *testing.T) {
	for _, acts := range []bool{false, true} {
		t.Run(fmt.Sprint("acts=", acts), func(t *testing.T) {
			p, runs := newPipeline(t), 0
			_, err := p.Run(t.Context(), writing(func(c *capability.Call) (*jsontree.Value, error) {
				_, err := store.List[note](t.Context(), c.Tx, notes)
				if runs++; runs == 1 && err == nil {
					_, err = p.Run(t.Context(), writing(succeed), nil)
				}
				c.Acted = acts
				return jsontree.NewObject(), err
			}), nil)
			if acts && (runs != 1 || !errors.Is(err, errActed)) || !acts && (runs != 2 || err != nil) {
				t.Errorf("it ran %d times, and ended with %v", runs, err)
			}
		})
	}
}

func TestARefusalIsPairedAndKeepsItsCauseFromTheCaller(t *testing.T) {
	p := newPipeline(t)
	refusal := AsRefusal(p.Refuse(fault.New(fault.Other, "We said: %s", claim).Because(errors.New("/private/path")), "test"))
	for _, shown := range []string{refusal.Message, refusal.Body.String()} {
		if !strings.Contains(shown, limitation) || strings.Contains(shown, "/private") {
			t.Errorf("the caller sees %s", shown)
		}
	}
}
