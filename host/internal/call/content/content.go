// Package content holds MCP's blocks of content, as a plugin sends them.
package content

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/call/pairing"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

// The types of Block.
const (
	TypeText     = "text"
	TypeImage    = "image"
	TypeAudio    = "audio"
	TypeResource = "resource"
	TypeLink     = "resource_link"
)

// Block is one piece of a tool's result or of a message. What it has no field for is not passed on.
type Block abi.Block

// Resource is one part of a resource: text, or else a blob.
type Resource = abi.Embedded

// Message is one turn of a conversation.
type Message struct {
	Role    string `json:"role"`
	Content Block  `json:"content"`
}

// Text returns a block of text.
func Text(s string) Block { return Block{Type: TypeText, Text: s} }

// Check returns an error for a block that a client could not use.
func (b Block) Check() error {
	switch b.Type {
	case TypeText:
	case TypeImage, TypeAudio:
		if len(b.Data) == 0 || !strings.HasPrefix(b.MIMEType, b.Type+"/") {
			return fmt.Errorf("%s needs data, and a mimeType that starts with %[1]s/", b.Type)
		}
	case TypeResource:
		if b.Resource == nil || b.Resource.URI == "" {
			return errors.New("an embedded resource needs a uri")
		}
	case TypeLink:
		if b.URI == "" || b.Name == "" {
			return errors.New("a link needs a uri and a name")
		}
	default:
		return fmt.Errorf("%.40q is not a type of content", b.Type)
	}
	return nil
}

// Check returns an error for a message that a client could not use.
func (m Message) Check() error {
	if m.Role != "user" && m.Role != "assistant" {
		return errors.New("a message's role is user or assistant")
	}
	return m.Content.Check()
}

// prose is the text of a block that a reader is sure to be shown.
func (b Block) prose() string {
	switch b.Type {
	case TypeText:
		return b.Text
	case TypeResource:
		return b.Resource.Text
	}
	return ""
}

// Prose joins the text of checked blocks.
func Prose(blocks []Block) string {
	var all strings.Builder
	for _, b := range blocks {
		all.WriteString(b.prose())
	}
	return all.String()
}

// Owed returns, as plain text, the limitations that checked blocks owe. A
// quotation counts wherever it is, and a limitation only where a reader sees it.
func Owed(guard *pairing.Guard, blocks []Block) string {
	if len(blocks) == 0 {
		return ""
	}
	prose, all := jsontree.NewList(), jsontree.NewList()
	for _, b := range blocks {
		prose.Items = append(prose.Items, jsontree.NewString(b.prose()))
		r := cmp.Or(b.Resource, &Resource{})
		for _, s := range []string{b.prose(), b.Name, b.Description, b.URI, b.MIMEType, r.URI, r.MIMEType} {
			all.Items = append(all.Items, jsontree.NewString(s))
		}
		all.Items = append(append(all.Items, pairing.Readings(b.Data)...), pairing.Readings(r.Blob)...)
	}
	return guard.Note(prose, all)
}
