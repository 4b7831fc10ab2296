package client

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// Kind is a kind of question, named as the client capability that answers it.
type Kind string

// The kinds.
const (
	Form     Kind = "elicitation"
	Page     Kind = "elicitation.url"
	Sampling Kind = "sampling"
	Roots    Kind = "roots"
)

// Question is a request to the client. It ends the call and drops its writes.
// The call runs again with the answer, so waiting holds no lock, instance or time.
type Question struct {
	Name string
	Kind Kind
	// Params are MCP's, checked and paired.
	Params *jsontree.Value
	// Digest makes an answer hold only for the very same question.
	Digest string
}

// Questions is the error with which a call ends when it needs answers.
type Questions []Question

func (Questions) Error() string { return "the call needs an answer from the client" }

const maxQuestions = 16

// Unable is the details of the error for a question that the client cannot answer.
type Unable struct {
	Needs Kind `json:"needs"`
}

var errWaiting = fault.New("INPUT_REQUIRED", "The call will run again when the client has answered.")

func digest(parts ...string) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// ask returns the client's result. If there is none that fits, it returns an error for the plugin to return.
func (c *Session) ask(q Question, fits func(*jsontree.Value) bool) (*jsontree.Value, error) {
	if !slices.Contains(c.Able, q.Kind) {
		return nil, fault.New(fault.Unsupported, "This needs a client that supports %s.", q.Kind).With(Unable{q.Kind})
	}
	if offered := c.Offered[q.Name]; offered != nil && c.Answers[q.Digest] == nil {
		c.Answers[q.Digest] = offered
	}
	if answer, err := jsontree.Parse(c.Answers[q.Digest]); err == nil && answer.Kind == jsontree.Null {
		return nil, fault.New(fault.Unsupported, "The client gave no answer to a request for %s.", q.Kind)
	} else if err == nil && fits(answer) {
		return answer, nil
	}
	switch i := slices.IndexFunc(c.Asked, func(other Question) bool { return other.Name == q.Name }); {
	case i >= 0 && c.Asked[i].Digest != q.Digest:
		return nil, fault.New(fault.Invalid, "Two questions have the name %q.", q.Name)
	case len(c.Asked) == maxQuestions:
		return nil, fault.Limit("questions", "A call may ask at most %d questions at once.", maxQuestions)
	case i < 0:
		c.Asked = append(c.Asked, q)
	}
	return nil, errWaiting
}

// A plugin's names have no colon, so they are never the host's.
var questionName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,48}$`)

// newQuestion names a plugin's question, whose answer is bound to its wording unless it is loose.
func newQuestion(asked abi.Question, wording []byte) (Question, error) {
	if !questionName.MatchString(asked.Name) {
		return Question{}, fault.New(fault.Invalid, "A question's name has 1 to 48 letters, digits, - and _.")
	}
	if asked.Loose {
		return Question{Name: asked.Name, Digest: digest(asked.Name)}, nil
	}
	return Question{Name: asked.Name, Digest: digest(asked.Name, string(wording))}, nil
}

func (c *Session) roots(_ context.Context, r abi.Question) (*jsontree.Value, error) {
	q, err := newQuestion(r, nil)
	if err != nil {
		return nil, err
	}
	q.Kind, q.Params = Roots, jsontree.NewObject()
	return c.ask(q, func(answer *jsontree.Value) bool { return answer.Get("roots") != nil })
}
