package client

import (
	"context"
	"net/url"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/contract/jsonschema"
)

// What a person can do with a form.
const (
	Accept  = "accept"
	Decline = "decline"
	Cancel  = "cancel"
)

const maxFormLen = 20_000

// elicit says whose question it is, so that a plugin cannot pass one off as the host's.
func (c *Session) elicit(_ context.Context, r abi.ClientElicitRequest) (*jsontree.Value, error) {
	f := r.Params
	wording, _ := capability.Marshal(f) // it came as JSON
	q, err := newQuestion(r.Question, wording)
	if err != nil {
		return nil, err
	}
	if len(wording) > maxFormLen || (f.Schema == nil) == (f.URL == "") {
		return nil, fault.New(fault.Invalid, "A form has a message, either a schema or a URL, and at most %d characters in all.", maxFormLen)
	}
	f.Message = c.Plugin + ": " + f.Message
	if f.URL != "" {
		return c.visit(q, f)
	}
	return c.fill(q, f)
}

func acted(answer *jsontree.Value) bool {
	return slices.Contains([]string{Accept, Decline, Cancel}, answer.GetString("action"))
}

func (c *Session) fill(q Question, f abi.Form) (*jsontree.Value, error) {
	schema, err := jsonschema.Compile(f.Schema)
	if err != nil {
		return nil, fault.New(fault.Invalid, "The form's schema cannot be used: %v.", err)
	}
	q.Kind, q.Params = Form, c.formParams(f.Message, f.Schema)
	return c.ask(q, func(answer *jsontree.Value) bool {
		if content := answer.Get("content"); content == nil || content.Kind == jsontree.Null {
			answer.Set("content", jsontree.NewObject())
		}
		return acted(answer) && (answer.GetString("action") != Accept || schema.Check(answer.Get("content")) == nil)
	})
}

func (c *Session) formParams(message string, schema *jsontree.Value) *jsontree.Value {
	return jsontree.NewObject().Set("mode", jsontree.NewString("form")).
		Set("message", jsontree.NewString(c.Guard.Append(message, schema.String()))).Set("requestedSchema", schema)
}

func (c *Session) visit(q Question, f abi.Form) (*jsontree.Value, error) {
	if page, err := url.Parse(f.URL); err != nil || page.Scheme != "https" && page.Scheme != "http" {
		return nil, fault.New(fault.Invalid, "A page for a person to open must be an http or https URL.")
	}
	q.Kind, q.Params = Page, jsontree.NewObject().Set("mode", jsontree.NewString("url")).
		Set("message", jsontree.NewString(c.Guard.Append(f.Message, f.URL))).
		Set("url", jsontree.NewString(f.URL)).Set("elicitationId", jsontree.NewString(q.Digest))
	return c.ask(q, acted)
}

// The form has a field, because some clients accept an empty one without showing it.
const consentForm = `{"type":"object","required":["approve"],"properties":{"approve":{"type":"boolean","title":"I approve this"}}}`

// Consent puts the host's own question to a person. Only the form's own field says Accept or Decline, and
// anything else is Cancel: a client that is set never to ask declines by itself, or accepts with no content.
// An answer that was not asked for does not count.
func (c *Session) Consent(subject, message string) (string, error) {
	schema, _ := jsontree.Parse([]byte(consentForm))
	name := "consent:" + subject
	delete(c.Offered, name)
	answer, err := c.ask(Question{name, Form, c.formParams(message, schema), digest(name, message)}, acted)
	switch approve := answer.Get("content").Get("approve"); {
	case fault.Is(err, fault.Unsupported):
		return Cancel, nil
	case answer.GetString("action") != Accept || approve == nil || approve.Kind != jsontree.Bool:
		return Cancel, err
	case approve.Text == "true":
		return Accept, nil
	}
	return Decline, nil
}
