package abi

// Chromium. It needs grants.browser, and a handler that is not read-only. Pages reach only this machine and the
// origins that the operator allowed. What they do there cannot be undone, even if the call then fails.
capabilities: browser: {
	// Returns an outcome for each page, in order. After an error no page was kept; it is DENIED for a URL that is
	// not allowed.
	browser_visit: {request: #Visit, result: [...#PageOutcome]}

	// Compares two screenshots pixel by pixel. It does not start Chromium.
	browser_compare: {request: #Comparison, result: #Difference}
}

// #Visit is one script to run in each of at most 256 pages. They open side by side, and share no cookies or storage.
// The script starts with the document, and sees its DOM but not its variables. It may await, one at a time:
//
//	browser.idle()        the load event, and then a quiet network or at most 5 s
//	browser.load(file)    a script from a package in the manifest's setup, such as "axe-core/axe.min.js"
//	browser.clickable()   gives {nodes, clipped}: the first 1,000 that answer a click, apart from links and form controls
//	browser.press(key)    a character, or Tab, Escape, Enter, Backspace, Home, End or ArrowUp and its like;
//	                      or one after "Shift+"
//	browser.click(x, y)   at a point in the viewport
//	browser.screenshot()  of the whole page, cut at 16,384 px; gives {width, height, clipped, hash}
//
// If the page goes to another address before any of the last three, the script starts again there.
#Visit: {
	pages!: [...#WebPage]
	// Serves the pages whose URLs start with a slash.
	site?: #Site
	// Overrides CSS media features, such as prefers-reduced-motion.
	media?: [string]: string
	// The body of an async JavaScript function, which returns at most 1 MiB of JSON.
	script!: string
	// For the whole visit. Zero gives the most that the host allows.
	timeoutMs?: int
}

// #WebPage is an HTTP or HTTPS address, and a viewport in CSS pixels.
#WebPage: {
	url!:    string
	width!:  int @host(type=int64)
	height!: int @host(type=int64)
	// A path at which to stage the script's last screenshot as a file, if the script returns.
	screenshot?: string
}

// #Site is one page that the host bundles and serves.
#Site: {
	// Served at /. It may refer to /bundle.js, which is a module, and to /bundle.css.
	html!: string
	// TSX. It imports files that the plugin may read, and packages from
	// the root's node_modules or, failing that, from the manifest's setup.
	entry!: string
	// Where under the root the entry's imports start from.
	folder?: string
}

// #PageOutcome is what became of one page.
#PageOutcome: {
	// What the script returned, unless the error says why it did not.
	value: *null | _ @host(type=json.RawMessage)
	error: *"" | string
	// The status of the document's HTTP response.
	status: *0 | int
	// The first 20 that the page did not catch.
	exceptions: [...string]
	// The first 20 origins or schemes that the page was kept from.
	blocked: [...string]
}

// #Comparison names two PNG files that the plugin may read.
#Comparison: {
	before!: string
	after!:  string
	// From 0 to 1, how far apart two colours may be and count as one.
	threshold: *0 | number
	// A path at which to stage a picture of the changes as a file.
	diff?: string
}

// #Difference is how two pictures differ. A file that cannot be read has no size.
// They are compared, and the diff is written, only if they have the same width.
#Difference: {
	before!: #Size
	after!:  #Size
	// Counts pixels: not those of anti-aliasing, and all in rows that only one picture has.
	changed!: int
}

// #Size is that of a picture, in pixels.
#Size: {
	width!:  int
	height!: int
}
