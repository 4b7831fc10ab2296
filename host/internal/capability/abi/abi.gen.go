// Code generated from schemas/abi*.cue by `task bundle`. DO NOT EDIT.

package abi

import (
	"encoding/json"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
)

// The exports.
const (
	CallTool      = "call_tool"
	RunCommand    = "run_command"
	GetPrompt     = "get_prompt"
	RunCheck      = "run_check"
	ImportFile    = "import_file"
	WriteFormat   = "write_format"
	ReadResource  = "read_resource"
	ListResources = "list_resources"
	Complete      = "complete"
	Migrate       = "migrate"
	Warm          = "warm"
	ListHandlers  = "list_handlers"
)

// Exports lists them.
var Exports = []string{
	CallTool,
	RunCommand,
	GetPrompt,
	RunCheck,
	ImportFile,
	WriteFormat,
	ReadResource,
	ListResources,
	Complete,
	Migrate,
	Warm,
	ListHandlers,
}

// The contracts of the results that the host checks.
var (
	RunCommandContract    = shape(`{"type":"object","fields":[{"name":"text","required":true,"shape":{"type":"string"}},{"name":"data","required":true,"shape":{}},{"name":"failed","shape":{"type":"boolean"}}]}`)
	RunCheckContract      = shape(`{"type":"object","fields":[{"name":"findings","required":true,"shape":{"type":"array","item":{"type":"object","fields":[{"name":"message","required":true,"shape":{"type":"string"}},{"name":"nodeId","shape":{"type":"string"}},{"name":"fix","shape":{"type":"string"}},{"name":"artifactId","shape":{"type":"string"}},{"name":"code","shape":{"type":"string"}},{"name":"advice","shape":{"type":"boolean"}}]}}}]}`)
	ImportFileContract    = shape(`{"type":"object","fields":[{"name":"blocks","required":true,"shape":{"type":"array","item":{"type":"object","fields":[{"name":"kind","required":true,"shape":{"type":"string","enum":["heading","paragraph","code","table","sheet"]}},{"name":"text","shape":{"type":"string"}},{"name":"level","shape":{"type":"integer","bounds":[{"op":"\u003e=","limit":1},{"op":"\u003c=","limit":9}]}},{"name":"page","shape":{"type":"integer","bounds":[{"op":"\u003e=","limit":1}]}},{"name":"line","shape":{"type":"integer","bounds":[{"op":"\u003e=","limit":1}]}},{"name":"speaker","shape":{"type":"string"}},{"name":"time","shape":{"type":"string"}},{"name":"rows","shape":{"type":"array","item":{"type":"array","item":{"type":"string"}}}}]}}},{"name":"notes","shape":{"type":"array","item":{"type":"string"}}}]}`)
	WriteFormatContract   = shape(`{"type":"object","fields":[{"name":"text","shape":{"type":"string"}},{"name":"data","shape":{"type":"string"}}]}`)
	ListResourcesContract = shape(`{"type":"object","fields":[{"name":"resources","required":true,"shape":{"type":"array","item":{"type":"object","fields":[{"name":"uri","required":true,"shape":{"type":"string"}},{"name":"name","required":true,"shape":{"type":"string"}},{"name":"title","shape":{"type":"string"}},{"name":"description","shape":{"type":"string"}},{"name":"mimeType","shape":{"type":"string"}}]}}},{"name":"nextCursor","shape":{"type":"string"}}]}`)
	ListHandlersContract  = shape(`{"type":"object","rest":{"type":"array","item":{"type":"string"}}}`)
)

// The host functions.
var (
	// Returns the standard output, at most 1 MiB, of a program that exits with 0. It fails with
	// NOT_FOUND if the operator has named none.
	AdapterRunFunc = Func[AdapterJob, []byte]{"adapter_run"}
	// Returns the folders of this call.
	AdapterFoldersFunc = Func[struct{}, AdapterFolders]{"adapter_folders"}
	// Asks through the client if it can, as client_elicit does, and otherwise leaves the request for
	// `proviso approve`. An approval is used up when this call commits. A remote caller is asked
	// only if it has the scope approve.
	ApprovalRequestFunc = Func[ApprovalRequest, ApprovalResult]{"approval_request"}
	// Returns an outcome for each page, in order. After an error no page was kept; it is DENIED for
	// a URL that is not allowed.
	BrowserVisitFunc = Func[Visit, []PageOutcome]{"browser_visit"}
	// Compares two screenshots pixel by pixel. It does not start Chromium.
	BrowserCompareFunc = Func[Comparison, Difference]{"browser_compare"}
	// Reports how far the call has got, if the client asked to be told.
	ClientProgressFunc = Func[ClientProgressRequest, struct{}]{"client_progress"}
	// Sends a message, if the client asked for those of its level.
	ClientLogFunc = Func[ClientLogRequest, struct{}]{"client_log"}
	// Tells clients of changes, if and when the call commits.
	ClientChangedFunc = Func[Stale, struct{}]{"client_changed"}
	// Asks the person at the client.
	ClientElicitFunc = Func[ClientElicitRequest, Answer]{"client_elicit"}
	// Asks the client's model, which is shown nothing but these messages and is offered no tools.
	ClientSampleFunc = Func[ClientSampleRequest, Sampled]{"client_sample"}
	// Asks the client for its folders. Knowing one grants nothing in it.
	ClientRootsFunc = Func[Question, ClientRootsResult]{"client_roots"}
	// Returns every method, by id.
	ContributionsMethodsFunc = Func[struct{}, []Method]{"contributions_methods"}
	// Returns one method. The error for an unknown id lists the known ones.
	ContributionsMethodFunc = Func[ContributionsMethodRequest, Method]{"contributions_method"}
	// Returns the phases of each plugin that has its own, in order, by the plugin's name.
	ContributionsPhasesFunc = Func[struct{}, map[string][]string]{"contributions_phases"}
	// Returns the unit of support of each plugin that names one, by the plugin's name.
	ContributionsUnitsFunc = Func[struct{}, map[string]Unit]{"contributions_units"}
	// Applies a method's rules to an artifact, and returns up to 20 failures of each.
	ContributionsAcceptFunc = Func[ContributionsAcceptRequest, []Failure]{"contributions_accept"}
	// Returns every check.
	ContributionsChecksFunc = Func[struct{}, []CheckInfo]{"contributions_checks"}
	// Returns the plugins whose blocking checks the root's proviso.lock requires, and which are not
	// mounted. While there is any, a plugin that judges work should pass none.
	ContributionsMissingFunc = Func[struct{}, []MissingChecks]{"contributions_missing"}
	// Runs a check, read-only, in the plugin that contributed it. A check that crashes or overruns
	// gives an error. A check may run checks, but those may not.
	ContributionsRunFunc = Func[ContributionsRunRequest, Findings]{"contributions_run"}
	// Returns every importer.
	ContributionsImportersFunc = Func[struct{}, []ImporterInfo]{"contributions_importers"}
	// Returns the importer that would read a file, by its name alone. If there is none, the error is
	// UNSUPPORTED.
	ContributionsImporterFunc = Func[ContributionsImporterRequest, ImporterInfo]{"contributions_importer"}
	// Has a file that grants.files allows read by the importer of its type. Its bytes do not pass
	// through the module. The last few results are remembered, so that checking one quotation after
	// another does not parse the file again.
	ContributionsImportFunc = Func[ImportOrder, ImportResult]{"contributions_import"}
	// Returns every export format.
	ContributionsFormatsFunc = Func[struct{}, []FormatInfo]{"contributions_formats"}
	// Has a report written in a contributed format, and returns the file's content.
	ContributionsExportFunc = Func[ContributionsExportRequest, Exported]{"contributions_export"}
	// Returns the sections that best answer a query in plain words.
	CorpusSearchFunc = Func[CorpusSearchRequest, SearchResult]{"corpus_search"}
	// Returns documents, by path.
	CorpusListFunc = Func[CorpusListRequest, Listing]{"corpus_list"}
	// Returns a part of a document.
	CorpusReadFunc = Func[Span, Passage]{"corpus_read"}
	// Splits each text into words, for a plugin that ranks things of its own. It takes at most 1 MiB
	// of text.
	CorpusWordsFunc = Func[CorpusWordsRequest, [][]Word]{"corpus_words"}
	// Returns the parts of at most 1,000 documents, by path, and passes over what is not one.
	CorpusParseFunc = Func[CorpusParseRequest, []Document]{"corpus_parse"}
	// Parses a text from elsewhere, as corpus_parse does.
	CorpusParseTextFunc = Func[CorpusParseTextRequest, Document]{"corpus_parse_text"}
	// Returns at most 64 KiB of YAML as JSON. Aliases and repeated keys are a VALIDATION_ERROR.
	CorpusParseYamlFunc = Func[CorpusParseYamlRequest, *jsontree.Value]{"corpus_parse_yaml"}
	// Tries a regular expression on the 240 bytes from each place where one of the phrases starts a
	// word. It sees the text in lower case, without accents or invisible characters, and with a line
	// feed before every line. It returns at most 200 distinct matches for each document.
	CorpusFindFunc = Func[CorpusFindRequest, []Occurrence]{"corpus_find"}
	// Says what changed, so that a module can keep a model of its corpus in memory.
	CorpusChangesFunc = Func[CorpusChangesRequest, Changes]{"corpus_changes"}
	// Keeps values, in the host's memory and its cache, until their documents or the plugin change.
	CorpusDeriveFunc = Func[[]Derived, struct{}]{"corpus_derive"}
	// Returns, best first, the documents that hold every term, and others that score at least half
	// as much as the best. A term finds its inflections and any word that starts with it.
	CorpusRankFunc = Func[Ranking, Ranked]{"corpus_rank"}
	// Returns a file as text without a byte order mark, or as it is stored. Line ends are kept. Text
	// is UTF-8, or what a byte order mark says. Any other file is a BAD_ENCODING unless its encoding
	// is named.
	FilesReadFunc = Func[FilesReadRequest, FilesReadResult]{"files_read"}
	// Reads a JSON object in parts, so that it need not fit in the module's memory. A file that a
	// person gave to a command may be up to 256 MiB this way. One that is not a JSON object is a
	// VALIDATION_ERROR.
	FilesReadObjectFunc = Func[FilesReadObjectRequest, json.RawMessage]{"files_read_object"}
	// Returns the granted regular files that match a glob, by path: at most 50,000. It follows no
	// link.
	FilesListFunc = Func[FilesListRequest, []FileInfo]{"files_list"}
	// Describes each path, in order. An absolute one that lies under the root comes back relative.
	FilesStatFunc = Func[FilesStatRequest, []FileInfo]{"files_stat"}
	// Stages a file, which appears when the call commits and cannot be read before then. A write
	// that is refused fails the whole call.
	FilesWriteFunc = Func[FilesWriteRequest, struct{}]{"files_write"}
	// Returns the limitations of the ledger's claims that a staged file quotes without them. At the
	// commit, the host adds those to Markdown, plain text, HTML or a JSON object, and refuses any
	// other file that still owes one.
	FilesOwedFunc = Func[FilesOwedRequest, []OwedLimitation]{"files_owed"}
	// Stages a copy of a file, as a write would. A file that cannot be read is an ordinary error.
	FilesCopyFunc = Func[FilesCopyRequest, struct{}]{"files_copy"}
	// Returns the commit that is checked out, or "". The other answers hold until it changes, or
	// until more of a shallow or partial clone is fetched.
	GitHeadFunc = Func[struct{}, string]{"git_head"}
	// Returns why the history is absent or cut short, or null if every commit can be read.
	GitGapFunc = Func[struct{}, *HistoryGap]{"git_gap"}
	// Returns the newest commit that touched each path, in order. It is null for a path that has
	// none, and for one that has not changed since the commit at which a shallow clone begins.
	GitLastFunc = Func[GitLastRequest, []*Commit]{"git_last"}
	// Returns a file's history, oldest first: its first version and at most 199 of its latest.
	GitVersionsFunc = Func[GitVersionsRequest, []FileVersion]{"git_versions"}
	// Returns a file as the commit that is checked out has it. It is null for one that is not there,
	// is not text or is over 1 MiB.
	GitCommittedFunc = Func[GitCommittedRequest, *CommittedFile]{"git_committed"}
	// Returns those of the files and folders that differ between a commit and the one that is
	// checked out, even paths that the plugin may only stat. Here null is not an empty list: it says
	// that the commit cannot be found.
	GitChangedFunc = Func[GitChangedRequest, []string]{"git_changed"}
	// Makes a request, of at most 100 in a call. A status such as 404 is not an error.
	HTTPSendFunc = Func[HTTPRequest, HTTPResponse]{"http_send"}
	// Returns the ledger, or an error that names the file and the cause.
	LedgerGetFunc = Func[LedgerGetRequest, Claims]{"ledger_get"}
	// Returns the file, even if it does not parse.
	LedgerSourceFunc = Func[struct{}, LedgerSource]{"ledger_source"}
	// Returns the first 20 places where the file is readable but not well-formed.
	LedgerFaultsFunc = Func[struct{}, []Violation]{"ledger_faults"}
	// Returns those of the records that exist, once each and in order, with the call's own writes.
	// If several hold more than 8 MiB together it fails with LIMIT_EXCEEDED and the details
	// {"limit": "records"}: ask for fewer.
	StoreGetFunc = Func[StoreGetRequest, []json.RawMessage]{"store_get"}
	// Returns one page of committed records.
	StoreListFunc = Func[StoreListRequest, Page]{"store_list"}
	// Counts committed records. Of the query's paging it uses only the limit, for groups.
	StoreCountFunc = Func[StoreCountRequest, Counts]{"store_count"}
	// Adds or replaces records.
	StorePutFunc = Func[StorePutRequest, struct{}]{"store_put"}
	// Removes records, unless others refer to them.
	StoreDeleteFunc = Func[Keys, struct{}]{"store_delete"}
	// Blanks the erasable fields of records, scrubs their words from other collections as the
	// manifest's reference describes, and removes the old bytes from the store's files. The call's
	// own puts follow it.
	StoreEraseFunc = Func[StoreEraseRequest, struct{}]{"store_erase"}
	// Removes whole scopes: every record of this plugin in them, and every record of any plugin that
	// refers to those. The collection's key must be its scope, and only a command may purge.
	StorePurgeFunc = Func[Keys, struct{}]{"store_purge"}
	// Returns a sentence for the person who asked for an erasure or a purge, if the store keeps the
	// words somewhere that those cannot reach, such as PostgreSQL's write-ahead log. Otherwise it is
	// empty.
	StoreRemainsFunc = Func[struct{}, string]{"store_remains"}
)

// CallToolResult is the result of call_tool.
type CallToolResult struct {
	// Content to send after the result.
	Content []Block `json:"content,omitempty"`
	// The result, which must fit the output contract. Without it, the first block must be that JSON
	// as text.
	StructuredContent json.RawMessage `json:"structuredContent,omitempty"`
	// Makes the call fail, with the first block's text as its message.
	IsError bool `json:"isError,omitempty"`
}

// GetPromptResult is the result of get_prompt.
type GetPromptResult struct {
	Messages []Turn `json:"messages"`
}

// ReadResourceRequest is the request of read_resource.
type ReadResourceRequest struct {
	URI string `json:"uri"`
}

// ReadResourceResult is the result of read_resource.
type ReadResourceResult struct {
	Contents []Embedded `json:"contents"`
}

// CompleteRequest is the request of complete.
type CompleteRequest struct {
	Ref struct {
		// One of ["prompt","resource"].
		Type string `json:"type"`
		// The prompt's name.
		Name string `json:"name,omitempty"`
		// The template, as the manifest has it.
		URI string `json:"uri,omitempty"`
	} `json:"ref"`
	// The argument, and what has been typed so far.
	Argument struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	} `json:"argument"`
	// The arguments that are filled in already.
	Context struct {
		Arguments map[string]string `json:"arguments,omitempty"`
	} `json:"context"`
}

// CompleteResult is the result of complete.
type CompleteResult struct {
	Completion struct {
		// The host sends the first 100.
		Values  []string `json:"values"`
		Total   int      `json:"total,omitempty"`
		HasMore bool     `json:"hasMore,omitempty"`
	} `json:"completion"`
}

// MigrateResult is the result of migrate.
type MigrateResult struct {
	// One for each that was given, in order, with the same key and scope.
	Records []json.RawMessage `json:"records"`
}

// WarmResult is the result of warm.
type WarmResult struct {
	Changed bool `json:"changed"`
}

// Envelope is the input of every export.
type Envelope struct {
	// The export's own request.
	Request *jsontree.Value `json:"request"`
	Context struct {
		// Always 0.
		ID int `json:"id"`
		// It has a progressToken if the client asked for reports.
		Meta struct {
			ProgressToken string `json:"progressToken,omitempty"`
		} `json:"_meta"`
		// The values of the manifest's settings.
		Settings *jsontree.Value `json:"settings"`
		// An opaque value that is equal for the calls of one caller.
		Caller string `json:"caller"`
		// Who a verified token says is calling.
		Principal string `json:"principal,omitempty"`
		// For a tool, the most characters that its reply may have. The default counts bytes, so a reply
		// that the host must not cut, such as a page before a cursor, should count bytes too.
		Budget int `json:"budget,omitempty"`
	} `json:"context"`
}

// Refusal is what any export or host function sends when it fails.
type Refusal struct {
	Error Error `json:"error"`
}

// Error is a refusal that the caller sees. Word it so that a model can repair its call.
type Error struct {
	// Capitals, digits and underscores, such as NOT_FOUND.
	Code    string          `json:"code"`
	Message string          `json:"message"`
	Details *jsontree.Value `json:"details,omitempty"`
}

// Invocation is the request of an export that has several handlers.
type Invocation struct {
	// The handler's name in the manifest.
	Name      string          `json:"name"`
	Arguments *jsontree.Value `json:"arguments"`
}

// Block is a piece of content beside a tool's result, or in a message.
type Block struct {
	// One of ["text","image","audio","resource","resource_link"].
	Type string `json:"type"`
	Text string `json:"text,omitempty"`
	// An image or audio needs data, and a media type that starts with "image/" or "audio/".
	Data     []byte `json:"data,omitempty"`
	MIMEType string `json:"mimeType,omitempty"`
	// A link needs a URI and a name.
	URI         string    `json:"uri,omitempty"`
	Name        string    `json:"name,omitempty"`
	Resource    *Embedded `json:"resource,omitempty"`
	Description string    `json:"description,omitempty"`
}

// Content is a resource: text, or else a blob.
type Content struct {
	// Defaults to the one in the manifest.
	MIMEType string `json:"mimeType,omitempty"`
	Text     string `json:"text,omitempty"`
	Blob     []byte `json:"blob,omitempty"`
}

// Embedded is a resource with its content. The URI cannot be another plugin's.
type Embedded struct {
	URI string `json:"uri"`
	// Defaults to the one in the manifest.
	MIMEType string `json:"mimeType,omitempty"`
	Text     string `json:"text,omitempty"`
	Blob     []byte `json:"blob,omitempty"`
}

// Turn is a message as MCP has it, with one block.
type Turn struct {
	// One of ["user","assistant"].
	Role    string `json:"role"`
	Content Block  `json:"content"`
}

// Report is the outcome of a command.
type Report struct {
	// What is printed for a person.
	Text string `json:"text"`
	// Fits the output contract, and is printed instead with --json.
	Data json.RawMessage `json:"data"`
	// Makes the exit code 1. Unlike an error, it does not stop the commit.
	Failed bool `json:"failed,omitempty"`
}

// Findings is the outcome of a check.
type Findings struct {
	Findings []Finding `json:"findings"`
}

// Finding is something that a check objects to.
type Finding struct {
	Message string `json:"message"`
	NodeID  string `json:"nodeId,omitempty"`
	Fix     string `json:"fix,omitempty"`
	// A check of a gate can say which artifact it means, and name the kind of fault.
	ArtifactID string `json:"artifactId,omitempty"`
	Code       string `json:"code,omitempty"`
	// It blocks nothing, even if its check does. A check of a gate sends advice only when asked
	// withAdvice.
	Advice bool `json:"advice,omitempty"`
}

// ListRequest asks for a page of resources.
type ListRequest struct {
	// Empty, or the next cursor of an earlier page.
	Cursor string `json:"cursor"`
	// The most resources to return.
	Limit int `json:"limit"`
}

// ResourcePage is some of the resources that a plugin has now.
type ResourcePage struct {
	Resources  []ResourceInfo `json:"resources"`
	NextCursor string         `json:"nextCursor,omitempty"`
}

// ResourceInfo describes a resource in a listing.
type ResourceInfo struct {
	URI         string `json:"uri"`
	Name        string `json:"name"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	MIMEType    string `json:"mimeType,omitempty"`
}

// Migration is some records of an earlier version.
type Migration struct {
	Version int               `json:"version"`
	Records []*jsontree.Value `json:"records"`
}

// AdapterJob is one run of a program.
type AdapterJob struct {
	// The adapter's name in the manifest.
	Name string `json:"name"`
	// Its standard input.
	Input []byte `json:"input"`
	// When it is killed, with its children. Zero gives the most that the host allows.
	TimeoutMs int `json:"timeoutMs,omitempty"`
}

// AdapterFolders are absolute paths to tell a program of.
type AdapterFolders struct {
	Root string `json:"root"`
	// For the program's files. It is empty at first, and removed when the call ends.
	Scratch string `json:"scratch"`
}

// ApprovalRequest is what a person is asked. An approval holds only while all of it is unchanged.
type ApprovalRequest struct {
	// The scope of the records that will refer to the approval.
	Scope string `json:"scope"`
	// Names what is asked in that scope. A new request replaces an older one on the same subject.
	Subject string `json:"subject,omitempty"`
	// What the person reads.
	Summary string `json:"summary"`
	// What they read after it, up to 32,000 bytes. Unlike the summary it is not kept once the
	// approval is used, and an erasure in the scope removes a request that is waiting, so this is
	// the place for people's words.
	Details string `json:"details,omitempty"`
	// Whatever else the approval depends on. It is not shown.
	State string `json:"state,omitempty"`
}

// ApprovalResult is the outcome of a request.
type ApprovalResult struct {
	Status ApprovalStatus `json:"status"`
	// Once approved, a key in host.approvals, to which a record can declare a reference.
	ID string `json:"id"`
	// While pending, what a person runs to approve. Then the tool is called again.
	Command    string `json:"command,omitempty"`
	ApprovedBy string `json:"approvedBy,omitempty"`
	ApprovedAt string `json:"approvedAt,omitempty"`
}

// ApprovalStatus is what has become of a request. It is declined only if a person sent the form unticked.
// A client can dismiss a form by itself, so that leaves the request pending.
type ApprovalStatus string

// The values of ApprovalStatus.
const (
	ApprovalGiven    ApprovalStatus = "approved"
	ApprovalPending  ApprovalStatus = "pending"
	ApprovalDeclined ApprovalStatus = "declined"
)

// Visit is one script to run in each of at most 256 pages. They open side by side, and share no cookies or storage.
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
type Visit struct {
	Pages []WebPage `json:"pages"`
	// Serves the pages whose URLs start with a slash.
	Site *Site `json:"site,omitempty"`
	// Overrides CSS media features, such as prefers-reduced-motion.
	Media map[string]string `json:"media,omitempty"`
	// The body of an async JavaScript function, which returns at most 1 MiB of JSON.
	Script string `json:"script"`
	// For the whole visit. Zero gives the most that the host allows.
	TimeoutMs int `json:"timeoutMs,omitempty"`
}

// WebPage is an HTTP or HTTPS address, and a viewport in CSS pixels.
type WebPage struct {
	URL    string `json:"url"`
	Width  int64  `json:"width"`
	Height int64  `json:"height"`
	// A path at which to stage the script's last screenshot as a file, if the script returns.
	Screenshot string `json:"screenshot,omitempty"`
}

// Site is one page that the host bundles and serves.
type Site struct {
	// Served at /. It may refer to /bundle.js, which is a module, and to /bundle.css.
	HTML string `json:"html"`
	// TSX. It imports files that the plugin may read, and packages from the root's node_modules or,
	// failing that, from the manifest's setup.
	Entry string `json:"entry"`
	// Where under the root the entry's imports start from.
	Folder string `json:"folder,omitempty"`
}

// PageOutcome is what became of one page.
type PageOutcome struct {
	// What the script returned, unless the error says why it did not.
	Value json.RawMessage `json:"value,omitempty"`
	Error string          `json:"error,omitempty"`
	// The status of the document's HTTP response.
	Status int `json:"status,omitempty"`
	// The first 20 that the page did not catch.
	Exceptions []string `json:"exceptions,omitempty"`
	// The first 20 origins or schemes that the page was kept from.
	Blocked []string `json:"blocked,omitempty"`
}

// Comparison names two PNG files that the plugin may read.
type Comparison struct {
	Before string `json:"before"`
	After  string `json:"after"`
	// From 0 to 1, how far apart two colours may be and count as one.
	Threshold float64 `json:"threshold,omitempty"`
	// A path at which to stage a picture of the changes as a file.
	Diff string `json:"diff,omitempty"`
}

// Difference is how two pictures differ. A file that cannot be read has no size.
// They are compared, and the diff is written, only if they have the same width.
type Difference struct {
	Before Size `json:"before"`
	After  Size `json:"after"`
	// Counts pixels: not those of anti-aliasing, and all in rows that only one picture has.
	Changed int `json:"changed"`
}

// Size is that of a picture, in pixels.
type Size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// ClientProgressRequest is the request of client_progress.
type ClientProgressRequest struct {
	// Must rise from one report to the next.
	Done float64 `json:"done"`
	// Zero if it is not known.
	Total   float64 `json:"total,omitempty"`
	Message string  `json:"message,omitempty"`
}

// ClientLogRequest is the request of client_log.
type ClientLogRequest struct {
	Level   Level  `json:"level"`
	Message string `json:"message"`
}

// ClientElicitRequest is the request of client_elicit.
type ClientElicitRequest struct {
	Question
	Params Form `json:"params"`
}

// ClientSampleRequest is the request of client_sample.
type ClientSampleRequest struct {
	Question
	Params Sampling `json:"params"`
}

// ClientRootsResult is the result of client_roots.
type ClientRootsResult struct {
	Roots []ClientRoot `json:"roots"`
}

// Level is how much a log message matters.
type Level string

// The values of Level.
const (
	LevelDebug     Level = "debug"
	LevelInfo      Level = "info"
	LevelNotice    Level = "notice"
	LevelWarning   Level = "warning"
	LevelError     Level = "error"
	LevelCritical  Level = "critical"
	LevelAlert     Level = "alert"
	LevelEmergency Level = "emergency"
)

// Stale is what a client should fetch again: its lists of tools, prompts or resources, or some resources.
type Stale struct {
	Tools     bool `json:"tools,omitempty"`
	Prompts   bool `json:"prompts,omitempty"`
	Resources bool `json:"resources,omitempty"`
	// Resources whose content changed. The host finds that out by itself for a subscriber, unless
	// the plugin may use HTTP.
	URIs []string `json:"uris,omitempty"`
}

// Question is what every question has.
type Question struct {
	// Of the plugin's choosing: 1 to 48 letters, digits, - and _.
	Name string `json:"name"`
	// Binds the answer to the name alone. Otherwise the question must be in the same words at each
	// run.
	Loose bool `json:"loose,omitempty"`
}

// Form is what to ask a person, in at most 20,000 characters.
type Form struct {
	Message string `json:"message"`
	// The JSON Schema of a flat object. The host checks the answer against it.
	Schema *jsontree.Value `json:"requestedSchema,omitempty"`
	// Instead, a page for them to open, for what must not pass through the client.
	URL string `json:"url,omitempty"`
}

// Answer is what a person did with a form.
type Answer struct {
	Action Action `json:"action"`
	// Fits the form's schema if they accepted it.
	Content *jsontree.Value `json:"content,omitempty"`
}

// Action is the button that a person pressed.
type Action string

// The values of Action.
const (
	ActionAccept  Action = "accept"
	ActionDecline Action = "decline"
	ActionCancel  Action = "cancel"
)

// Sampling is the part of MCP's sampling request that a plugin may set.
type Sampling struct {
	SystemPrompt string `json:"systemPrompt,omitempty"`
	// Their blocks are text, images and audio.
	Messages      []Turn   `json:"messages"`
	MaxTokens     int      `json:"maxTokens"`
	Temperature   float64  `json:"temperature,omitempty"`
	StopSequences []string `json:"stopSequences,omitempty"`
}

// Sampled is a model's reply.
type Sampled struct {
	Content    Block  `json:"content"`
	Model      string `json:"model,omitempty"`
	StopReason string `json:"stopReason,omitempty"`
}

// ClientRoot is a folder that the client has open.
type ClientRoot struct {
	URI  string `json:"uri"`
	Name string `json:"name,omitempty"`
}

// ContributionsMethodRequest is the request of contributions_method.
type ContributionsMethodRequest struct {
	ID string `json:"id"`
}

// ContributionsAcceptRequest is the request of contributions_accept.
type ContributionsAcceptRequest struct {
	// The method's id.
	ID string `json:"id"`
	// A bare artifact counts as having no verified evidence and no inputs.
	Input ArtifactCheck `json:"input"`
}

// ContributionsRunRequest is the request of contributions_run.
type ContributionsRunRequest struct {
	// The check's id.
	ID    string          `json:"id"`
	Input *jsontree.Value `json:"input"`
}

// ContributionsImporterRequest is the request of contributions_importer.
type ContributionsImporterRequest struct {
	Path string `json:"path"`
}

// ContributionsExportRequest is the request of contributions_export.
type ContributionsExportRequest struct {
	// The format's id.
	ID    string          `json:"id"`
	Input *jsontree.Value `json:"input"`
}

// Method is a contributed method. The manifest's reference describes the fields that its author wrote.
type Method struct {
	ID string `json:"id"`
	// The plugin that contributed it.
	Plugin     string   `json:"plugin"`
	Version    int      `json:"version"`
	Title      string   `json:"title"`
	Summary    string   `json:"summary"`
	Phases     []string `json:"phases"`
	Source     string   `json:"source,omitempty"`
	Keywords   []string `json:"keywords"`
	OutputKind string   `json:"outputKind"`
	Node       string   `json:"node"`
	// What goes in each field, by name.
	Fields map[string]string `json:"fields"`
	// The same fields, in the order in which they were declared.
	FieldSpecs []FieldSpec `json:"fieldSpecs"`
	OwnFigures []string    `json:"ownFigures,omitempty"`
	// Its plugin's unit of support, if that names one.
	Unit     *Unit             `json:"unit,omitempty"`
	Edges    map[string]string `json:"edges"`
	Inputs   map[string]string `json:"inputs"`
	Evidence struct {
		Items   int      `json:"items"`
		Sources int      `json:"sources"`
		Kinds   []string `json:"kinds"`
	} `json:"evidence"`
	Layout     Layout `json:"layout"`
	Steps      []Step `json:"steps"`
	Acceptance []Rule `json:"acceptance"`
	// Unless it is set, contributions_accept needs no evidence.
	RulesReadEvidence bool     `json:"rulesReadEvidence,omitempty"`
	SkipAdvice        []string `json:"skipAdvice,omitempty"`
	// Changes whenever the rules or the types of the fields do, even if the version does not.
	RulesDigest string `json:"rulesDigest"`
	ReviewGate  string `json:"reviewGate"`
	Limitation  string `json:"limitation"`
}

// FieldSpec is the title and the type of one of a node's fields.
type FieldSpec struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// One of text, number, integer, date, choice, reference and list.
	Type     string   `json:"type"`
	Required bool     `json:"required,omitempty"`
	Min      *float64 `json:"min,omitempty"`
	Max      *float64 `json:"max,omitempty"`
	// The values of a choice, or of a list's items.
	Choices []string `json:"choices,omitempty"`
	// The kind of input whose nodes a reference, or a list's items, name: as NODE or, to tell two
	// inputs apart, ARTIFACT/NODE.
	Input string `json:"input,omitempty"`
}

// Unit is what support is counted in.
type Unit struct {
	One  string `json:"one"`
	Many string `json:"many"`
	// "file" or "participant".
	Per string `json:"per"`
}

// Layout says how an artifact is drawn.
type Layout struct {
	Kind        string   `json:"kind"`
	GroupBy     string   `json:"groupBy,omitempty"`
	Groups      []string `json:"groups"`
	StepBy      string   `json:"stepBy,omitempty"`
	Steps       []string `json:"steps,omitempty"`
	Corners     []string `json:"corners,omitempty"`
	Show        []string `json:"show,omitempty"`
	Flags       []Flag   `json:"flags,omitempty"`
	KeyFindings string   `json:"keyFindings,omitempty"`
	RankBy      string   `json:"rankBy,omitempty"`
}

// Flag makes the nodes stand out that have a value in a field.
type Flag struct {
	Field string `json:"field"`
	Value string `json:"value,omitempty"`
	Label string `json:"label"`
	Tone  string `json:"tone"`
}

// Step is one instruction of a method, and the role that follows it.
type Step struct {
	Role        string `json:"role"`
	Instruction string `json:"instruction"`
}

// Rule is an acceptance rule. Its test stays with the host.
type Rule struct {
	ID      string `json:"id"`
	Message string `json:"message"`
}

// Artifact is what a method's rules are applied to.
type Artifact struct {
	Title string `json:"title"`
	Nodes []Node `json:"nodes"`
	Edges []Edge `json:"edges"`
}

// Node is one statement of an artifact, with the evidence that it rests on.
type Node struct {
	ID     string `json:"id"`
	Label  string `json:"label"`
	Detail string `json:"detail,omitempty"`
	// Always text. A list has one item on each line.
	Fields   map[string]string `json:"fields"`
	Evidence []Citation        `json:"evidence"`
}

// Edge joins two nodes, by their ids. An artifact has at most one of each type from one node to another.
type Edge struct {
	From     string     `json:"from"`
	Type     string     `json:"type"`
	To       string     `json:"to"`
	Label    string     `json:"label,omitempty"`
	Evidence []Citation `json:"evidence"`
}

// Citation points at a piece of evidence.
type Citation struct {
	EvidenceID string `json:"evidenceId"`
}

// Failure is one way in which an artifact breaks a rule.
type Failure struct {
	Rule    string `json:"rule"`
	Message string `json:"message"`
	NodeID  string `json:"nodeId,omitempty"`
	Violation
}

// CheckInfo is a contributed check. The manifest's reference describes each field.
type CheckInfo struct {
	// As "plugin.check".
	ID          string `json:"id"`
	Description string `json:"description"`
	// One of ["artifact","gate"].
	Of       string   `json:"of"`
	Version  int      `json:"version"`
	Blocking bool     `json:"blocking"`
	Methods  []string `json:"methods,omitempty"`
	Kinds    []string `json:"kinds,omitempty"`
}

// MissingChecks is a plugin whose blocking checks are required, and cannot be run.
type MissingChecks struct {
	Plugin string `json:"plugin"`
	// Sentences that say which checks are missing, and what a person can do about it.
	Message string `json:"message"`
	Fix     string `json:"fix"`
}

// ArtifactCheck is what a check of an artifact is given.
type ArtifactCheck struct {
	ProjectID  string `json:"projectId"`
	ArtifactID string `json:"artifactId"`
	MethodID   string `json:"methodId"`
	Kind       string `json:"kind"`
	Artifact
	// What the nodes and edges cite, by id.
	Evidence map[string]CitedEvidence `json:"evidence"`
	// What it was built on.
	Inputs []InputArtifact `json:"inputs,omitempty"`
}

// InputArtifact is the very revision of an artifact that another was built on.
type InputArtifact struct {
	ArtifactID string `json:"artifactId"`
	Revision   int    `json:"revision"`
	MethodID   string `json:"methodId"`
	Kind       string `json:"kind"`
	Artifact
}

// CitedEvidence is a quote, an observation or a metric.
type CitedEvidence struct {
	Kind        string `json:"kind"`
	Source      string `json:"source"`
	Participant string `json:"participant,omitempty"`
	Body        string `json:"body"`
	// The words were found in the file at path, and it has not changed.
	Verified bool `json:"verified"`
	// The file, as the evidence shows it.
	Path string `json:"path,omitempty"`
	// Its lines there, as "4" or "4-5". Of an imported passage, only the first is known.
	Lines string `json:"lines,omitempty"`
	Page  int    `json:"page,omitempty"`
	// The commit that the lines were read at.
	Commit string `json:"commit,omitempty"`
	// When it was said or written, as the file gives it.
	Time string `json:"time,omitempty"`
	// Equal for verified evidence from one participant or one file, by the method's unit. Absent if
	// it shows none.
	Origin string `json:"origin,omitempty"`
}

// GateCheck is what a check of a gate is given.
type GateCheck struct {
	ProjectID string `json:"projectId"`
	From      string `json:"from"`
	To        string `json:"to"`
	// Set when only that artifact matters, as in an export of it.
	ArtifactID string `json:"artifactId,omitempty"`
	// The caller tells advice from the findings that block.
	WithAdvice bool `json:"withAdvice,omitempty"`
}

// ImporterInfo is a contributed importer. The manifest's reference describes each field.
type ImporterInfo struct {
	// As "plugin.importer".
	ID          string   `json:"id"`
	Description string   `json:"description"`
	Extensions  []string `json:"extensions"`
	Version     int      `json:"version"`
	Fallback    bool     `json:"fallback"`
}

// ImportOrder asks for a file to be imported.
type ImportOrder struct {
	Root string `json:"root,omitempty"`
	Path string `json:"path"`
	// Passed on to the importer.
	MaxRows int `json:"maxRows,omitempty"`
	// Lowers the importer's time limit. Its time also counts against the caller's limit for host
	// functions.
	Seconds int `json:"seconds,omitempty"`
	// Without it, or without grants.client, the importer's progress is not reported.
	Progress *ProgressSpan `json:"progress,omitempty"`
}

// ProgressSpan is the part of a call's progress, from one number to another of a total, that an importer's is scaled to.
type ProgressSpan struct {
	From  int `json:"from"`
	To    int `json:"to"`
	Total int `json:"total"`
	// Sent in place of the importer's own, which could quote the file.
	Message string `json:"message"`
}

// ImportResult is a file as an importer read it.
type ImportResult struct {
	// The importer's id, and its version.
	Importer string `json:"importer"`
	Version  int    `json:"version"`
	// The SHA-256 of the file's bytes, in hexadecimal.
	Hash    string          `json:"hash"`
	Content json.RawMessage `json:"content"`
}

// ImportRequest is what an importer is told, beside the bytes.
type ImportRequest struct {
	// Which of its extensions the file has.
	Extension string `json:"extension"`
	// If set, refuse with LIMIT_EXCEEDED as soon as the file is seen to have more rows than this.
	MaxRows int `json:"maxRows,omitempty"`
}

// Imported is the content of a file. Its text counts as the file's own words, so leave out
// what cannot be read for certain, and say so in a note.
type Imported struct {
	// In reading order.
	Blocks []ImportedBlock `json:"blocks"`
	// What a person should know, such as which pages were not read.
	Notes []string `json:"notes,omitempty"`
}

// ImportedBlock is one piece of a file.
type ImportedBlock struct {
	Kind BlockKind `json:"kind"`
	// For a sheet, its name.
	Text string `json:"text,omitempty"`
	// Of a heading, from 1.
	Level int `json:"level,omitempty"`
	// Where it starts, from 1, if the file has pages or lines.
	Page int `json:"page,omitempty"`
	Line int `json:"line,omitempty"`
	// Who said or wrote a paragraph, and when, if the format records that.
	Speaker string `json:"speaker,omitempty"`
	Time    string `json:"time,omitempty"`
	// The cells of a table or a sheet. A sheet has a row for each of its own, even an empty one.
	Rows [][]string `json:"rows,omitempty"`
}

// BlockKind is what a block is. A table is part of a document, and keeps its shape. A sheet is read as a CSV file
// is, a row or an answer at a time.
type BlockKind string

// The values of BlockKind.
const (
	BlockHeading   BlockKind = "heading"
	BlockParagraph BlockKind = "paragraph"
	BlockCode      BlockKind = "code"
	BlockTable     BlockKind = "table"
	BlockSheet     BlockKind = "sheet"
)

// FormatInfo is a contributed export format. The manifest's reference describes each field.
type FormatInfo struct {
	// As "plugin.name".
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Extension   string `json:"extension"`
	MediaType   string `json:"mediaType"`
}

// ExportReport is what an export format is given. A file must show each artifact's status and limitation.
type ExportReport struct {
	ProjectID string `json:"projectId"`
	// The project's name.
	Title       string           `json:"title"`
	GeneratedAt string           `json:"generatedAt"`
	Factcheck   ExportFactcheck  `json:"factcheck"`
	Artifacts   []ExportArtifact `json:"artifacts"`
	// What the artifacts cite, by id.
	Evidence map[string]ExportEvidence `json:"evidence"`
	// The limitations of the ledger's claims that the file quotes. If it lacks one, it is asked for
	// again with that here.
	ClaimLimitations []OwedLimitation `json:"claimLimitations,omitempty"`
}

// ExportFactcheck is the result of checking the artifacts' citations.
type ExportFactcheck struct {
	Pass       bool     `json:"pass"`
	Limitation string   `json:"limitation"`
	Findings   []string `json:"findings"`
}

// ExportArtifact is the current revision of an artifact.
type ExportArtifact struct {
	ID       string `json:"id"`
	Revision int    `json:"revision"`
	MethodID string `json:"methodId"`
	// The method's title.
	Method string `json:"method"`
	Kind   string `json:"kind"`
	// Only "final" has passed review. The others are "draft" and "vetoed".
	Status     string `json:"status"`
	Limitation string `json:"limitation"`
	Artifact
}

// ExportEvidence is cited evidence, with its place. Of what was retracted there is only the kind and the state.
type ExportEvidence struct {
	Kind string `json:"kind"`
	// "active", "superseded" or "retracted".
	State       string `json:"state"`
	Source      string `json:"source"`
	Participant string `json:"participant,omitempty"`
	Body        string `json:"body"`
	Verified    bool   `json:"verified"`
	// The file that it is in, relative to the root.
	Path string `json:"path,omitempty"`
	// Its first and last lines, from 1.
	Line    int    `json:"line,omitempty"`
	EndLine int    `json:"endLine,omitempty"`
	Page    int    `json:"page,omitempty"`
	Section string `json:"section,omitempty"`
	Commit  string `json:"commit,omitempty"`
}

// Exported is a file's content: text, or else data.
type Exported struct {
	Text string `json:"text,omitempty"`
	Data []byte `json:"data,omitempty"`
}

// CorpusSearchRequest is the request of corpus_search.
type CorpusSearchRequest struct {
	Query string `json:"query"`
	// The most hits to return, up to 1,000.
	Limit int `json:"limit"`
	// Keeps to this folder or document.
	Under string `json:"under,omitempty"`
}

// CorpusListRequest is the request of corpus_list.
type CorpusListRequest struct {
	// Keeps to the paths that sort after this one.
	After string `json:"after,omitempty"`
	// How many to return; all of them if zero.
	Limit int `json:"limit,omitempty"`
}

// CorpusWordsRequest is the request of corpus_words.
type CorpusWordsRequest struct {
	Texts []string `json:"texts"`
}

// CorpusParseRequest is the request of corpus_parse.
type CorpusParseRequest struct {
	Paths []string `json:"paths"`
	// Lower-case headings. Lines and code are filled only under these, and for the first 24 lines
	// around the title.
	Under []string `json:"under,omitempty"`
}

// CorpusParseTextRequest is the request of corpus_parse_text.
type CorpusParseTextRequest struct {
	Text  string   `json:"text"`
	Under []string `json:"under,omitempty"`
	// A file name, whose extension gives the format. Without one it is Markdown.
	Path string `json:"path,omitempty"`
}

// CorpusParseYamlRequest is the request of corpus_parse_yaml.
type CorpusParseYamlRequest struct {
	Text string `json:"text"`
}

// CorpusFindRequest is the request of corpus_find.
type CorpusFindRequest struct {
	// At most 100 phrases.
	Near []string `json:"near"`
	// In RE2's syntax, and at most 2,000 bytes.
	Pattern string `json:"pattern"`
}

// CorpusChangesRequest is the request of corpus_changes.
type CorpusChangesRequest struct {
	// The version that the last answer gave.
	Since string `json:"since,omitempty"`
}

// SearchResult is the outcome of a query.
type SearchResult struct {
	// The words that were looked for.
	Terms []string `json:"terms"`
	// Those that no document holds.
	Unmatched []string `json:"unmatched"`
	Documents int      `json:"documents"`
	// Counts the sections that hold any term.
	Total int   `json:"total"`
	Hits  []Hit `json:"hits"`
	// The first 20 of the files that could not be read, and how many there are.
	Skipped      []Skipped `json:"skipped,omitempty"`
	SkippedCount int       `json:"skippedCount,omitempty"`
	// The first 20 of the places that were passed over, and how many there are.
	Omitted      []Skipped `json:"omitted,omitempty"`
	OmittedCount int       `json:"omittedCount,omitempty"`
}

// Hit is a section, shown by its line that holds most of the query.
type Hit struct {
	Path    string  `json:"path"`
	Title   string  `json:"title"`
	Heading string  `json:"heading"`
	Line    int     `json:"line"`
	Excerpt string  `json:"excerpt"`
	Score   float64 `json:"score"`
	// Where other editions of its page are, which match too and are left out: the newest in each of
	// up to five languages.
	AlsoUnder []string `json:"alsoUnder,omitempty"`
}

// Listing is some of the documents, by path.
type Listing struct {
	Documents []DocumentInfo `json:"documents"`
	More      bool           `json:"more"`
	Skipped   []Skipped      `json:"skipped"`
	// The folders that grants.corpus.discover found documents in.
	Folders []string `json:"folders,omitempty"`
	// The first 1,000 of the places that were passed over.
	Omitted []Skipped `json:"omitted,omitempty"`
}

// DocumentInfo describes a document.
type DocumentInfo struct {
	Path        string `json:"path"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Bytes       int    `json:"bytes"`
	Hash        string `json:"hash"`
}

// Skipped is what was not read. A skipped file is granted, but too large or in an encoding that nobody named.
// An omitted file or folder was passed over: git ignores it, say, or it is a link. A remote caller is not told which.
type Skipped struct {
	Path string `json:"path"`
	// Sentences that say why, and which flag includes it if one does.
	Reason string `json:"reason"`
}

// Span is a part of a document.
type Span struct {
	Path string `json:"path"`
	// From 1, picks the section that holds this line, with those nested in it. Zero picks the whole
	// document.
	Line int `json:"line,omitempty"`
	// With line, picks just the lines from that one to this.
	EndLine int `json:"endLine,omitempty"`
	// How many characters of that to pass over.
	Offset int `json:"offset,omitempty"`
	// The most characters to return. Zero reads to the end.
	Limit int `json:"limit,omitempty"`
}

// Passage is the text of a [Span], with LF line ends. The fields from the title on are set only for a section.
type Passage struct {
	Text string `json:"text"`
	// The length of the whole section or document.
	Characters int    `json:"characters"`
	Title      string `json:"title,omitempty"`
	Heading    string `json:"heading"`
	// Zero for what precedes the first heading.
	Level     int `json:"level"`
	StartLine int `json:"startLine"`
	EndLine   int `json:"endLine"`
}

// Word is a word as search sees it.
type Word struct {
	// In lower case, without accents.
	Form string `json:"form"`
	// What its inflections share.
	Stem string `json:"stem"`
	// Marks a function word of English.
	Stop bool `json:"stop,omitempty"`
}

// Document is a parsed document.
type Document struct {
	Path  string `json:"path"`
	Hash  string `json:"hash"`
	Bytes int    `json:"bytes"`
	// Its YAML or TOML as JSON, or else the field list or attributes before its first subheading, by
	// lower-case name.
	FrontMatter *jsontree.Value `json:"frontMatter,omitempty"`
	// Why the front matter cannot be read, if it cannot.
	FrontMatterError string `json:"frontMatterError,omitempty"`
	// Front matter that cannot be read, as it is written.
	FrontMatterText string `json:"frontMatterText,omitempty"`
	// Starts with what precedes the first heading.
	Parts []Part `json:"parts"`
	// The target of each Markdown link that names no host.
	Links []string `json:"links,omitempty"`
	// Says that parsing stopped at 5,000 parts, lines or links.
	Clipped bool `json:"clipped,omitempty"`
}

// Part runs from a heading to the next one of any level.
type Part struct {
	Heading string `json:"heading,omitempty"`
	Level   int    `json:"level,omitempty"`
	Line    int    `json:"line"`
	// Says that it has no paragraph.
	Empty bool `json:"empty,omitempty"`
	// The lines of its paragraphs, without list and quotation markers.
	Lines []Line `json:"lines,omitempty"`
	// Its fenced blocks.
	Code []string `json:"code,omitempty"`
}

// Line is a line of text, with its number.
type Line struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Occurrence is a match of a pattern.
type Occurrence struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Says that it stands between two lines that start with three backticks.
	Fenced bool `json:"fenced,omitempty"`
}

// Changes is how the corpus differs from an earlier version of it.
type Changes struct {
	// What to pass next time.
	Version string `json:"version"`
	// Says that the earlier version is unknown, so every file counts as changed.
	All     bool     `json:"all,omitempty"`
	Changed []Change `json:"changed,omitempty"`
	Removed []string `json:"removed,omitempty"`
}

// Change is a file that is new or has changed.
type Change struct {
	Path string `json:"path"`
	// What the plugin derived from this content, if it has.
	Value json.RawMessage `json:"value,omitempty"`
	// Why the file cannot be read, if it cannot.
	Skipped string `json:"skipped,omitempty"`
}

// Derived is what a plugin made of a [Document]. It must depend on nothing but
// that document, its path and the plugin's settings.
type Derived struct {
	Path  string          `json:"path"`
	Hash  string          `json:"hash"`
	Value json.RawMessage `json:"value"`
	// What a [Ranking] can require.
	Labels []string `json:"labels,omitempty"`
	// Up to four texts that rank almost as the title does. Front matter is ranked only through them.
	Keywords []string `json:"keywords,omitempty"`
	// Runs of lines that are ranked as documents of their own, in order. The document keeps the
	// other lines.
	Pieces []Piece `json:"pieces,omitempty"`
}

// Piece is a run of lines in a document, such as one entry of a log. Its first line is its title.
type Piece struct {
	Line    int `json:"line"`
	EndLine int `json:"endLine"`
	// As in [Derived], whose own it does not share.
	Labels   []string `json:"labels,omitempty"`
	Keywords []string `json:"keywords,omitempty"`
}

// Place is a document, or with a line, the [Piece] that starts there.
type Place struct {
	Path string `json:"path"`
	Line int    `json:"line,omitempty"`
}

// Ranking asks for the whole documents that best answer a query.
type Ranking struct {
	Query string `json:"query"`
	// Lower-case words to leave out of the query, as function words are.
	Ignore []string `json:"ignore,omitempty"`
	// A document must have all of these.
	Labels []string `json:"labels,omitempty"`
	// These count as lacking the labels, for what a plugin learns of one document from another.
	Except []Place `json:"except,omitempty"`
	Limit  int     `json:"limit"`
}

// Ranked is the outcome of a [Ranking].
type Ranked struct {
	// The words that were looked for.
	Terms []string `json:"terms"`
	// Those that no document holds.
	Unmatched []string `json:"unmatched,omitempty"`
	// Counts the matches that have the labels.
	Total int `json:"total"`
	// Counts those that do not.
	Unlabelled int     `json:"unlabelled,omitempty"`
	Documents  []Match `json:"documents"`
	// The first 20 of the files that could not be read, and how many there are.
	Skipped      []Skipped `json:"skipped,omitempty"`
	SkippedCount int       `json:"skippedCount,omitempty"`
	// The first 20 of the places that were passed over, and how many there are.
	Omitted      []Skipped `json:"omitted,omitempty"`
	OmittedCount int       `json:"omittedCount,omitempty"`
}

// Match is a document that answers a query.
type Match struct {
	Path string `json:"path"`
	// Where its [Piece] starts, if it is one.
	Line  int     `json:"line,omitempty"`
	Score float64 `json:"score"`
	// The terms that it does not hold.
	Lacks []string `json:"lacks,omitempty"`
	// Where the others stand.
	Fields Fields `json:"fields"`
	// The heading of the excerpt's section.
	Heading string `json:"heading,omitempty"`
	// A heading or else a line that holds a term. It is empty if a term stands in the path, title or
	// keywords.
	Excerpt string `json:"excerpt,omitempty"`
}

// Fields is a set of places in a document, as bits: 1 for its body, 2 for a heading, 4 for its path, 8 for its title,
// and 16, 32, 64 and 128 for the keywords of its [Derived].
type Fields uint8

// FilesReadRequest is the request of files_read.
type FilesReadRequest struct {
	Root string `json:"root,omitempty"`
	Path string `json:"path"`
	// A hash, or "*" for any. If the file has it, the content is left out.
	Known string `json:"known,omitempty"`
	// Asks for data instead of text.
	Binary bool `json:"binary,omitempty"`
	// The encoding of a file that is not UTF-8 and has no byte order mark, by its WHATWG name, such
	// as windows-1251.
	Encoding string `json:"encoding,omitempty"`
}

// FilesReadResult is the result of files_read.
type FilesReadResult struct {
	File
	Data []byte `json:"data,omitempty"`
}

// FilesReadObjectRequest is the request of files_read_object.
type FilesReadObjectRequest struct {
	Root string `json:"root,omitempty"`
	Path string `json:"path"`
	// The members to leave out.
	Without []string `json:"without,omitempty"`
	// Asks instead for about 1 MiB of the items of this member. There are none past its end, or if
	// it is absent.
	List string `json:"list,omitempty"`
	// The first of those items, from 0.
	From int `json:"from,omitempty"`
}

// FilesListRequest is the request of files_list.
type FilesListRequest struct {
	Root string `json:"root,omitempty"`
	// In it, *, ? and [a-z] match within one name, and ** matches any number of folders.
	Glob string `json:"glob"`
}

// FilesStatRequest is the request of files_stat.
type FilesStatRequest struct {
	Root  string   `json:"root,omitempty"`
	Paths []string `json:"paths"`
}

// FilesWriteRequest is the request of files_write.
type FilesWriteRequest struct {
	Path string `json:"path"`
	Data []byte `json:"data,omitempty"`
	// Adds to what this call has staged at the path, since one request is limited in size.
	More bool `json:"more,omitempty"`
}

// FilesOwedRequest is the request of files_owed.
type FilesOwedRequest struct {
	Path string `json:"path"`
}

// FilesCopyRequest is the request of files_copy.
type FilesCopyRequest struct {
	Root string `json:"root,omitempty"`
	Path string `json:"path"`
	// A path under the served root.
	To string `json:"to"`
}

// File is a file's text, with its hash.
type File struct {
	Text string `json:"text,omitempty"`
	// The SHA-256 of its bytes, in hexadecimal.
	Hash string `json:"hash"`
	// The standard name of the encoding that was asked for, if the file needed it.
	Encoding string `json:"encoding,omitempty"`
}

// FileInfo describes a path.
type FileInfo struct {
	Path string   `json:"path"`
	Kind FileKind `json:"kind"`
	Size int64    `json:"size,omitempty"`
	// The store keeps a file at this path, which was uploaded or written over HTTP.
	Stored bool `json:"stored,omitempty"`
	// That one is not what this call reads: for a local caller, a file on disk comes first.
	Shadowed bool `json:"shadowed,omitempty"`
	// It is missing to this remote caller, but the disk has such a file, of this size. Only a caller
	// that shares the workspace's own records is told, so that their paths can be followed. Do not
	// pass it on for other paths.
	Unshared bool `json:"unshared,omitempty"`
}

// FileKind is what stands at a path. Denied means that the plugin may not know.
type FileKind string

// The values of FileKind.
const (
	KindFile    FileKind = "file"
	KindFolder  FileKind = "folder"
	KindMissing FileKind = "missing"
	KindDenied  FileKind = "denied"
)

// OwedLimitation is what must stand beside a quotation of a claim.
type OwedLimitation struct {
	// The claim's.
	ID         string `json:"id"`
	Limitation string `json:"limitation"`
	// The ledger's path.
	Source string `json:"source"`
}

// GitLastRequest is the request of git_last.
type GitLastRequest struct {
	Paths []string `json:"paths"`
}

// GitVersionsRequest is the request of git_versions.
type GitVersionsRequest struct {
	Path string `json:"path"`
}

// GitCommittedRequest is the request of git_committed.
type GitCommittedRequest struct {
	Path string `json:"path"`
}

// GitChangedRequest is the request of git_changed.
type GitChangedRequest struct {
	Since string   `json:"since"`
	Paths []string `json:"paths"`
}

// HistoryGap is why the history is absent or cut short.
type HistoryGap struct {
	// One of no_repository, no_commits, no_git, old_git, unvouched, borrowed, unreadable, too_long
	// and shallow. Only a shallow clone has any history.
	Kind string `json:"kind"`
	// A sentence for the user, with the remedy if there is one.
	Reason string `json:"reason"`
}

// Commit is one commit.
type Commit struct {
	ID string `json:"id"`
	// The committer's time, in RFC 3339 with a numeric offset.
	Time string `json:"time"`
	// As "Name <email>".
	Author string `json:"author"`
}

// CommittedFile is a file's text, with the id of the commit that is checked out.
type CommittedFile struct {
	Commit string `json:"commit"`
	Text   string `json:"text"`
}

// FileVersion is a file as a commit left it.
type FileVersion struct {
	Commit
	// Empty if the file was removed, or the version was skipped.
	Text string `json:"text"`
	// Why the text was not read: a partial clone lacks it, it is not UTF-8, it is over 1 MiB, or
	// later versions hold 4 MiB.
	Skipped string `json:"skipped,omitempty"`
	// A shallow clone begins at this commit. The file had this text then, but an earlier commit may
	// have written it.
	Boundary bool `json:"boundary,omitempty"`
	// How many versions are left out just before this one.
	Omitted int `json:"omitted,omitempty"`
}

// HTTPRequest is an HTTP request. The host adds the secrets that the manifest declares.
type HTTPRequest struct {
	// GET if empty. A read-only handler can use only GET and HEAD.
	Method  string            `json:"method,omitempty"`
	URL     string            `json:"url"`
	Headers map[string]string `json:"headers,omitempty"`
	Body    []byte            `json:"body,omitempty"`
}

// HTTPResponse is an HTTP response, after any redirects and with secrets blanked.
type HTTPResponse struct {
	Status int `json:"status"`
	// Names are in lower case.
	Headers map[string]string `json:"headers"`
	// At most 8 MiB.
	Body []byte `json:"body"`
}

// LedgerGetRequest is the request of ledger_get.
type LedgerGetRequest struct {
	// A hash. If the ledger still has it, only its path and hash are returned.
	Known string `json:"known,omitempty"`
}

// Claims is the ledger's contents, with text trimmed and absent lists empty.
type Claims struct {
	Path string `json:"path"`
	Hash string `json:"hash"`
	// As the file has it, if it does.
	Contract *jsontree.Value `json:"claimsContract,omitempty"`
	// As the file has it, if it does.
	MeasuredAgainst *jsontree.Value `json:"measuredAgainst,omitempty"`
	Claims          []Claim         `json:"claims,omitempty"`
	// Those of the product as a whole.
	Limitations []StandingLimitation `json:"limitations,omitempty"`
}

// Claim is something that the product is said to do.
type Claim struct {
	ID         string `json:"id"`
	Text       string `json:"text"`
	Limitation string `json:"limitation,omitempty"`
	// Set if the host will refuse to send this claim. It completes "its limitation ...".
	Unsound  string        `json:"unsound,omitempty"`
	Evidence ClaimEvidence `json:"evidence"`
}

// StandingLimitation is something that the product does not do.
type StandingLimitation struct {
	ID       string        `json:"id"`
	Headline string        `json:"headline,omitempty"`
	Text     string        `json:"text"`
	Evidence ClaimEvidence `json:"evidence"`
}

// ClaimEvidence is what an entry of the ledger rests on.
type ClaimEvidence struct {
	// The jobs that it serves.
	Jobs      []string `json:"jtbd"`
	Tests     []string `json:"tests"`
	Docs      []string `json:"docs"`
	RepoFacts []string `json:"repoFacts"`
	TestName  string   `json:"testName,omitempty"`
	Assertion string   `json:"assertion,omitempty"`
}

// LedgerSource is the ledger's file as it is written.
type LedgerSource struct {
	Path   string `json:"path"`
	Exists bool   `json:"exists"`
	Text   string `json:"text"`
}

// Violation is one way in which a value departs from a type.
type Violation struct {
	// A path such as claims[2].id.
	Field string `json:"field"`
	// Completes a sentence that starts with the field.
	Problem string `json:"problem"`
}

// StoreGetRequest is the request of store_get.
type StoreGetRequest struct {
	Keys
	// If set, the only fields returned of a stored record.
	Fields []string `json:"fields,omitempty"`
}

// StoreListRequest is the request of store_list.
type StoreListRequest struct {
	Collection string `json:"collection"`
	Query
}

// StoreCountRequest is the request of store_count.
type StoreCountRequest struct {
	Collection string `json:"collection"`
	Query
	// An indexed field, to count the records that have each of its values.
	By string `json:"by,omitempty"`
}

// StorePutRequest is the request of store_put.
type StorePutRequest struct {
	Collection string            `json:"collection"`
	Records    []json.RawMessage `json:"records"`
}

// StoreEraseRequest is the request of store_erase.
type StoreEraseRequest struct {
	Keys
	// Names to scrub with them, where they are written as names and no record that stands and is
	// referred to has them.
	Names []string `json:"names,omitempty"`
}

// Keys names some records.
type Keys struct {
	Collection string   `json:"collection"`
	IDs        []string `json:"ids"`
}

// Query selects records.
type Query struct {
	// Keeps to one value of the collection's scope field.
	Scope string `json:"scope,omitempty"`
	// Indexed fields, and what each must equal or, if it is a list, contain.
	Where Where `json:"where,omitempty"`
	// Ranks records by these words, and leaves out those with none of them.
	Search string `json:"search,omitempty"`
	// Makes a search keep to records with all of its first 32 words, and not rank them, which is far
	// cheaper.
	AllWords bool `json:"allWords,omitempty"`
	// If set, the only fields returned. Decoding is slow in a module, so ask for few.
	Fields []string `json:"fields,omitempty"`
	// Reverses the order, which is that of first writing.
	NewestFirst bool `json:"newestFirst,omitempty"`
	// The next cursor of an earlier page.
	Cursor string `json:"cursor,omitempty"`
	// The most records in a page: 100 if zero, and at most 10,000.
	Limit int `json:"limit,omitempty"`
	// Ends a page early, though never before its first record. It is 8 MiB if zero, and at most
	// that.
	Bytes int `json:"bytes,omitempty"`
}

// Where is a filter, by field. A list of up to 100 values matches any of them.
type Where map[string]*jsontree.Value

// Page is some of the records that a query selects.
type Page struct {
	Records []json.RawMessage `json:"records"`
	// Empty on the last page.
	NextCursor string `json:"nextCursor,omitempty"`
}

// Counts says how many records a query selects.
type Counts struct {
	Total int `json:"total"`
	// How many values the field has.
	Distinct int `json:"distinct,omitempty"`
	// The commonest of them, first.
	Groups []Group `json:"groups,omitempty"`
}

// Group is how many records have one value of a field.
type Group struct {
	Value string `json:"value"`
	Count int    `json:"count"`
}
