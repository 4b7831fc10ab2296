package abi

// Reaches the hosts that grants.http names and the operator has allowed.
// What a request does cannot be undone, even if the call then fails.
capabilities: http: {
	// Makes a request, of at most 100 in a call. A status such as 404 is not an error.
	http_send: {request: #HTTPRequest, result: #HTTPResponse}
}

// #HTTPRequest is an HTTP request. The host adds the secrets that the manifest declares.
#HTTPRequest: {
	// GET if empty. A read-only handler can use only GET and HEAD.
	method?: string
	url!:    string
	headers?: [string]: string
	body?: #Bytes
}

// #HTTPResponse is an HTTP response, after any redirects and with secrets blanked.
#HTTPResponse: {
	status!: int
	// Names are in lower case.
	headers!: [string]: string
	// At most 8 MiB.
	body!: #Bytes
}
