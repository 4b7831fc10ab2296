package sdk

// HTTP reaches the hosts that grants.http names and the operator has allowed.
// What a request does cannot be undone, even if the call then fails.
type HTTP struct{}

// Send makes a request. A status such as 404 is not an error. A body may be at most 8 MiB.
func (HTTP) Send(request HTTPRequest) (HTTPResponse, error) { return httpSend(request) }
