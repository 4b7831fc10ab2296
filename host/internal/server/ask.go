package server

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/capability/client"
)

// maxRounds bounds the questioning of a client that the server asks directly. A newer one keeps its own count.
const maxRounds = 10

// exchange is a request that a plugin may answer with questions.
type exchange struct {
	peer
	subject   string // the method, and the tool, prompt or resource
	arguments json.RawMessage
	state     string
	responses mcp.InputResponseMap
}

// inputRequired is the result that sends a request back with questions.
type inputRequired struct {
	requests mcp.InputRequestMap
	state    string
}

// converse calls run until it has no questions left. An older client is asked
// at once. A newer one is sent the questions, and comes back with the answers.
func (s surface) converse(ctx context.Context, e exchange, run func(client.Caller) error) (*inputRequired, error) {
	caller, err := s.resume(ctx, e)
	if err != nil {
		return nil, err
	}
	for range maxRounds {
		err := run(caller)
		questions, asks := errors.AsType[client.Questions](err)
		switch {
		case asks && e.stateless():
			return s.sendBack(ctx, e, questions, caller.Answers)
		case e.stateless():
			return nil, missingCapability(err)
		case !asks:
			return nil, err
		}
		for _, q := range questions {
			caller.Answers[q.Digest] = e.put(ctx, q)
		}
	}
	return nil, fault.Limit("questions", "The plugin was still asking questions after %d rounds. Nothing was written.", maxRounds)
}

func (s surface) resume(ctx context.Context, e exchange) (client.Caller, error) {
	caller := s.caller(ctx, e.peer)
	last, err := s.key.open(ctx, e)
	if err != nil {
		return caller, err
	}
	caller.Answers, caller.Offered = last.Answers, map[string]json.RawMessage{}
	for name, response := range e.responses {
		answer, _ := json.Marshal(response)
		if digest, asked := last.Asked[name]; asked {
			caller.Answers[digest] = answer
		} else if e.state == "" {
			caller.Offered[name] = answer
		}
	}
	return caller, nil
}

func (s surface) sendBack(ctx context.Context, e exchange, questions client.Questions, answers map[string]json.RawMessage) (_ *inputRequired, err error) {
	requests, asked := mcp.InputRequestMap{}, map[string]string{}
	for _, q := range questions {
		if requests[q.Name], err = inputRequest(q); err != nil {
			return nil, err
		}
		if form, ok := requests[q.Name].(*mcp.ElicitParams); ok {
			form.ElicitationID = "" // 2026-07-28 has none
		}
		asked[q.Name] = q.Digest
	}
	return &inputRequired{requests, s.key.seal(ctx, e, round{Asked: asked, Answers: answers})}, nil
}

func inputRequest(q client.Question) (request mcp.InputRequest, err error) {
	switch q.Kind {
	case client.Sampling:
		request = &mcp.CreateMessageWithToolsParams{}
	case client.Roots:
		request = &mcp.ListRootsParams{}
	default:
		request = &mcp.ElicitParams{}
	}
	err = json.Unmarshal(q.Params.JSON(), request)
	if form, ok := request.(*mcp.ElicitParams); ok && q.Kind == client.Form {
		form.RequestedSchema = json.RawMessage(q.Params.Get("requestedSchema").JSON()) // with its fields in their order
	}
	return request, err
}

// put asks an older client directly. If that fails, the answer is null.
func (p peer) put(ctx context.Context, q client.Question) json.RawMessage {
	request, err := inputRequest(q)
	var result mcp.InputResponse
	if err == nil {
		switch params := request.(type) {
		case *mcp.ElicitParams:
			result, err = p.session.Elicit(ctx, params)
		case *mcp.CreateMessageWithToolsParams:
			result, err = p.session.CreateMessageWithTools(ctx, params)
		case *mcp.ListRootsParams:
			result, err = p.session.ListRoots(ctx, params)
		}
	}
	if err != nil {
		result = nil
	}
	answer, _ := json.Marshal(result)
	return answer
}
