package sdk

// Text returns a block of text.
func Text(text string) Block { return Block{Type: "text", Text: text} }

// Image returns a picture, of a type such as image/png.
func Image(mimeType string, data []byte) Block {
	return Block{Type: "image", MIMEType: mimeType, Data: data}
}

// Audio returns a sound, of a type such as audio/wav.
func Audio(mimeType string, data []byte) Block {
	return Block{Type: "audio", MIMEType: mimeType, Data: data}
}

// Embed returns a resource with its content. The URI cannot be another plugin's.
func Embed(uri string, content Content) Block {
	return Block{Type: "resource", Resource: &Embedded{uri, content}}
}

// LinkTo returns a pointer to a resource, which the client may read.
func LinkTo(uri, name string) Block { return Block{Type: "resource_link", URI: uri, Name: name} }

// Attach sends blocks after a tool's result. Their text counts towards its
// budget, and is never cut. A client too old for a kind of block gets text that says so.
func (c *Call) Attach(blocks ...Block) { c.attached = append(c.attached, blocks...) }

// Message is one turn of a conversation: its text, if any, then its blocks.
type Message struct {
	// Assistant marks the model's own turn. Otherwise it is the user's.
	Assistant bool
	Text      string
	Blocks    []Block
}

func turns(messages []Message) []turn {
	var all []turn
	for _, m := range messages {
		role := "user"
		if m.Assistant {
			role = "assistant"
		}
		if m.Text != "" {
			all = append(all, turn{role, Text(m.Text)})
		}
		for _, block := range m.Blocks {
			all = append(all, turn{role, block})
		}
	}
	return all
}
