package call

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/audit"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/content"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

const maxKeyBytes = 255

type idempotencyKey struct{}

// WithIdempotencyKey gives a key to the tool call that is made with the context. If a call of the same
// principal was committed with that key, this one gets its reply and does not run.
func WithIdempotencyKey(ctx context.Context, key string) context.Context {
	return context.WithValue(ctx, idempotencyKey{}, key)
}

// keptReply is a Reply as the store keeps it.
type keptReply struct {
	Structured json.RawMessage `json:"structured,omitempty"`
	Blocks     []content.Block `json:"blocks,omitempty"` // without the first, if Repeated
	Repeated   bool            `json:"repeated,omitempty"`
}

// replay reports whether the call was committed before, in which case it has set the reply.
func (s *session) replay(ctx context.Context, records *store.Store, input *jsontree.Value) (bool, error) {
	key, keyed := ctx.Value(idempotencyKey{}).(string)
	if !keyed || s.op.tool == nil || s.Writes.ReadOnly {
		return false, nil
	}
	if key == "" || len(key) > maxKeyBytes {
		return false, fault.New(fault.Invalid, "An idempotency key must be one string of 1 to %d bytes, such as a UUID.", maxKeyBytes)
	}
	s.outcome = s.identify(key, input)
	earlier, err := s.Tx.Outcome(ctx, s.outcome.Key)
	s.Tx.Close() // the call's own snapshot should not age while it waits for an instance
	switch s.keyUnused = earlier == nil; {
	case err != nil || earlier == nil:
		return false, err
	case earlier.Request != s.outcome.Request:
		return false, fault.New(fault.KeyReused, "This idempotency key was used for another tool or other arguments. "+
			"Nothing was written; give each new call a new key.")
	case earlier.Reply == "" && earlier.Erased && s.op.tool.Idempotent != nil && *s.op.tool.Idempotent:
		return false, nil // an erasure keeps no reply, and this one is safe to make again
	}
	if err := records.Finish(ctx, *earlier); err != nil {
		return false, err
	}
	if earlier.Reply == "" {
		return false, fault.New(fault.AlreadyDone, "The call with this idempotency key was committed, and was not repeated. "+
			"Its reply is not kept, because of its size, its age or an erasure. Read the records to see what it wrote.")
	}
	if s.op.tool.reply, err = decodeReply(earlier.Reply); err != nil {
		return false, err
	}
	_, returned := s.op.Returned()
	return true, s.op.entry.Answer(audit.Replayed, returned, false)
}

// identify digests the request under the caller's key, which is not stored, so that its words cannot be guessed from the digest.
func (s *session) identify(key string, input *jsontree.Value) *store.Outcome {
	request := hmac.New(sha256.New, []byte(key))
	fmt.Fprintf(request, "%q %q", s.op.Plugin.Name, s.op.Name)
	writeSorted(request, input)
	return &store.Outcome{
		Key:     fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q", s.Caller.Principal, key))),
		Request: fmt.Sprintf("%x", request.Sum(nil)),
	}
}

// writeSorted writes a value in a way that does not depend on the order of its members.
func writeSorted(w io.Writer, v *jsontree.Value) {
	fmt.Fprintf(w, "(%d %q", v.Kind, v.Text)
	for _, item := range v.Items {
		writeSorted(w, item)
	}
	byName := func(a, b jsontree.Member) int { return strings.Compare(a.Name, b.Name) }
	for _, m := range slices.SortedFunc(slices.Values(v.Members), byName) {
		fmt.Fprintf(w, "%q", m.Name)
		writeSorted(w, m.Value)
	}
	fmt.Fprint(w, ")")
}

// unlessOvertaken returns err, or ErrStale if the call's twin was committed while it ran. It may have failed for that very reason.
func (s *session) unlessOvertaken(ctx context.Context, err error) error {
	if !s.keyUnused || s.Acted {
		return err
	}
	s.Tx.Close()
	if twin, _ := s.Tx.Outcome(ctx, s.outcome.Key); twin != nil {
		return store.ErrStale
	}
	return err
}

// repeatedWait ends a kept reply that tells of waiting for approval, which may be over by the time of a repeat.
const repeatedWait = "This repeats the reply to an earlier call with the same idempotency key. " +
	"Approval may have been given since: a call with a new key will tell."

// remember has the commit keep the reply under the call's key, if it has one. A call that
// did nothing, or only asked for approval, is safe to make again, and so does not use the key up.
func (s *session) remember(ctx context.Context) error {
	if s.outcome == nil {
		return nil
	}
	waits, writes := s.Tx.Pending()
	if !writes && !s.Acted && len(s.files().Staged) == 0 {
		return s.unlessOvertaken(ctx, nil)
	}
	reply := s.op.tool.reply
	kept := keptReply{Structured: reply.Encoded, Blocks: reply.Blocks}
	if kept.Repeated = len(reply.Blocks) > 0 && reply.Encoded != nil && reply.Blocks[0].Text == string(reply.Encoded); kept.Repeated {
		kept.Blocks = reply.Blocks[1:]
	}
	if waits {
		kept.Blocks = append(slices.Clip(kept.Blocks), content.Text(repeatedWait))
	}
	data, err := capability.Marshal(kept)
	s.outcome.Reply = string(data)
	s.Tx.Remember(*s.outcome)
	return err
}

func decodeReply(data string) (reply Reply, err error) {
	var kept keptReply
	if err := json.Unmarshal([]byte(data), &kept); err != nil {
		return reply, err
	}
	reply = Reply{Encoded: kept.Structured, Blocks: kept.Blocks, Replayed: true}
	if kept.Repeated {
		reply.Blocks = slices.Insert(reply.Blocks, 0, content.Text(string(kept.Structured)))
	}
	if kept.Structured != nil {
		reply.Structured, err = jsontree.Parse(kept.Structured)
	}
	return reply, err
}
