package sdk

// Client is the program that made the request. It needs grants.client.
//
// [Client.Elicit], [Client.Sample] and [Client.Roots] are questions, each with a
// name of the plugin's choosing. A question that has no answer yet returns an
// error, which the handler should return. Its writes are dropped, and it runs
// again with the answer, so it must ask in the same words each time. Questions
// asked before it returns are put together. If the client cannot answer, the
// error is [CodeUnsupported].
type Client struct{}

// Progress reports how far the call has got, if the client asked to be told.
// done must rise from one report to the next; total is 0 if it is not known.
func (Client) Progress(done, total int, message string) {
	_ = clientProgress(clientProgressRequest{Done: float64(done), Total: float64(total), Message: message})
}

// Log sends a message, if the client asked for those of its level.
func (Client) Log(level Level, message string) {
	_ = clientLog(clientLogRequest{Level: level, Message: message})
}

// Changed tells clients of changes, if and when the call commits.
func (Client) Changed(stale Stale) {
	_ = tellInBatches(stale.URIs, func(some []string) error {
		stale.URIs = some
		return clientChanged(stale)
	})
}

// Elicit asks the person at the client.
func (Client) Elicit(name string, form Form) (Answer, error) {
	return clientElicit(clientElicitRequest{question{Name: name}, form})
}

// Conversation is what to ask a model. Its blocks are text, images and audio.
type Conversation struct {
	System    string
	Messages  []Message
	MaxTokens int
}

// Sample asks the client's model, which is shown nothing but the conversation.
func (Client) Sample(name string, c Conversation) (Sampled, error) {
	params := sampling{SystemPrompt: c.System, Messages: turns(c.Messages), MaxTokens: c.MaxTokens}
	return clientSample(clientSampleRequest{question{Name: name}, params})
}

// Roots asks the client for its folders. Knowing one grants nothing in it.
func (Client) Roots(name string) ([]ClientRoot, error) {
	listed, err := clientRoots(question{Name: name})
	return listed.Roots, err
}
