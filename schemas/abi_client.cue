package abi

// The program that made the request. It needs grants.client. A call sends at most 1,000 reports and messages.
//
// client_elicit, client_sample and client_roots are questions. One that has no answer yet fails with INPUT_REQUIRED,
// and the export should then return. Its writes are dropped, and it runs again with the answer. Up to 16 questions
// asked before it returns are put together. If the client cannot answer, the error is UNSUPPORTED.
capabilities: client: {
	// Reports how far the call has got, if the client asked to be told.
	client_progress: request: {
		// Must rise from one report to the next.
		done!: number
		// Zero if it is not known.
		total?:   number
		message?: string
	}

	// Sends a message, if the client asked for those of its level.
	client_log: request: {level!: #Level, message!: string}

	// Tells clients of changes, if and when the call commits.
	client_changed: request: #Stale

	// Asks the person at the client.
	client_elicit: {
		request: {
			_#Question
			params!: #Form
		}
		result: #Answer
	}

	// Asks the client's model, which is shown nothing but these messages and is offered no tools.
	client_sample: {
		request: {
			_#Question
			params!: _#Sampling
		}
		result: #Sampled
	}

	// Asks the client for its folders. Knowing one grants nothing in it.
	client_roots: {
		request: _#Question
		result: roots!: [...#ClientRoot]
	}
}

// #Level is how much a log message matters.
#Level: "debug" | "info" | "notice" | "warning" | "error" | "critical" | "alert" | "emergency"

// #Stale is what a client should fetch again: its lists of tools, prompts or resources, or some resources.
#Stale: {
	tools?:     bool
	prompts?:   bool
	resources?: bool
	// Resources whose content changed. The host finds that out by itself for a subscriber,
	// unless the plugin may use HTTP.
	uris?: [...string] @go(name=URIs)
}

// _#Question is what every question has.
_#Question: {
	// Of the plugin's choosing: 1 to 48 letters, digits, - and _.
	name!: string
	// Binds the answer to the name alone. Otherwise the question must be in the same words at each run.
	loose?: bool
}

// #Form is what to ask a person, in at most 20,000 characters.
#Form: {
	message!: string
	// The JSON Schema of a flat object. The host checks the answer against it.
	requestedSchema?: _ @go(name=Schema)
	// Instead, a page for them to open, for what must not pass through the client.
	url?: string
}

// #Answer is what a person did with a form.
#Answer: {
	action!: #Action
	// Fits the form's schema if they accepted it.
	content: *null | _
}

// #Action is the button that a person pressed.
#Action: "accept" | "decline" | "cancel"

// _#Sampling is the part of MCP's sampling request that a plugin may set.
_#Sampling: {
	systemPrompt?: string
	// Their blocks are text, images and audio.
	messages!: [..._#Turn]
	maxTokens!:   int
	temperature?: number
	stopSequences?: [...string]
}

// #Sampled is a model's reply.
#Sampled: {
	content!:   #Block
	model:      *"" | string
	stopReason: *"" | string
}

// #ClientRoot is a folder that the client has open.
#ClientRoot: {
	uri!: string
	name: *"" | string
}
