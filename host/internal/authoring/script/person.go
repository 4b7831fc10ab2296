package script

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// person fills in forms as a transcript says.
type person struct {
	mu      sync.Mutex // the client asks on a goroutine of its own
	answers []*mcp.ElicitResult
	asked   []*mcp.ElicitParams
}

func (p *person) will(action, content string) error {
	if !slices.Contains([]string{"accept", "decline", "cancel"}, action) {
		return errors.New("answer takes accept and a JSON object, or decline, or cancel")
	}
	answer := &mcp.ElicitResult{Action: action}
	if action == "accept" {
		if err := json.Unmarshal([]byte(cmp.Or(content, "{}")), &answer.Content); err != nil {
			return fmt.Errorf("the answer is not a JSON object: %w", err)
		}
	}
	p.answers = append(p.answers, answer)
	return nil
}

func (p *person) answer(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.asked = append(p.asked, request.Params); len(p.asked) > len(p.answers) {
		return &mcp.ElicitResult{Action: "cancel"}, nil
	}
	return p.answers[len(p.asked)-1], nil
}

// callAsking calls a tool from a client that can show forms, and expects one for each answer.
func (s *stage) callAsking(ctx context.Context, params *mcp.CallToolParams) (*mcp.CallToolResult, []*mcp.ElicitParams, error) {
	session, err := s.connect(ctx, &mcp.ClientOptions{ElicitationHandler: s.person.answer})
	if err != nil {
		return nil, nil, err
	}
	result, err := session.CallTool(ctx, params)
	asked, answers := s.person.asked, s.person.answers
	s.person.asked, s.person.answers = nil, nil
	if err == nil && len(asked) != len(answers) {
		err = fmt.Errorf("the call has answers for %d forms, and showed %d", len(answers), len(asked))
	}
	return result, asked, err
}
