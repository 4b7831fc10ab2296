package schemas

// How long a tool's reply may be, and how the host shortens it.
#Budget: {
	// The most characters in a reply. Unless it is over 36,000, the reply is also held
	// to 36,000 bytes, past which clients cut or drop it. --budget overrides both.
	characters?: int & >=128
	// An integer argument with which a caller lowers it.
	argument?: string
	// Lists and strings that may lose their ends, in the order to cut them,
	// as dotted paths. An optional struct at the top of the output goes whole.
	cut?: [...string]
	// What a readOnly tool answers when its reply still does not fit, in at most
	// 128 characters. Without it, the call fails.
	otherwise?: {...}
}
