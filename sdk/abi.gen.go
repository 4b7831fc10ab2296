// Code generated from schemas/abi*.cue by `task bundle`. DO NOT EDIT.

package sdk

import "encoding/json"

// Call is one request to the plugin. Its first fields are the capabilities, each of
// which refuses whatever the manifest was not granted. See also [Collection].
type Call struct {
	Adapter       Adapter
	Approval      Approval
	Browser       Browser
	Client        Client
	Contributions Contributions
	Corpus        Corpus
	Files         Files
	Git           Git
	HTTP          HTTP
	Ledger        Ledger

	// Budget is the most characters that a tool's reply may have. The host cuts
	// a longer one, so a tool that pages should end its page before then.
	Budget int

	// Principal names the caller, if the host verified their token. It is empty
	// on stdio and for a name that a caller only gave itself.
	Principal string

	// Caller is an opaque value that is equal for the calls of one caller: a principal,
	// one stdio server for as long as it runs, or the command line.
	Caller string

	settings json.RawMessage
	attached []Block
	body     []byte // the file that an importer is given
}

// The exports.
const (
	callTool      = "call_tool"
	runCommand    = "run_command"
	getPrompt     = "get_prompt"
	runCheck      = "run_check"
	importFile    = "import_file"
	writeFormat   = "write_format"
	readResource  = "read_resource"
	listResources = "list_resources"
	complete      = "complete"
	migrate       = "migrate"
	warm          = "warm"
	listHandlers  = "list_handlers"
)

func adapterRun(request AdapterJob) ([]byte, error) {
	return ask[[]byte](importAdapterRun, request)
}

func adapterFolders() (AdapterFolders, error) {
	return ask[AdapterFolders](importAdapterFolders, struct{}{})
}

func approvalRequest(request ApprovalRequest) (ApprovalResult, error) {
	return ask[ApprovalResult](importApprovalRequest, request)
}

func browserVisit(request Visit) ([]PageOutcome, error) {
	return ask[[]PageOutcome](importBrowserVisit, request)
}

func browserCompare(request Comparison) (Difference, error) {
	return ask[Difference](importBrowserCompare, request)
}

func clientProgress(request clientProgressRequest) error {
	return tell(importClientProgress, request)
}

func clientLog(request clientLogRequest) error {
	return tell(importClientLog, request)
}

func clientChanged(request Stale) error {
	return tell(importClientChanged, request)
}

func clientElicit(request clientElicitRequest) (Answer, error) {
	return ask[Answer](importClientElicit, request)
}

func clientSample(request clientSampleRequest) (Sampled, error) {
	return ask[Sampled](importClientSample, request)
}

func clientRoots(request question) (clientRootsResult, error) {
	return ask[clientRootsResult](importClientRoots, request)
}

func contributionsMethods() ([]Method, error) {
	return ask[[]Method](importContributionsMethods, struct{}{})
}

func contributionsMethod(request contributionsMethodRequest) (Method, error) {
	return ask[Method](importContributionsMethod, request)
}

func contributionsPhases() (map[string][]string, error) {
	return ask[map[string][]string](importContributionsPhases, struct{}{})
}

func contributionsUnits() (map[string]Unit, error) {
	return ask[map[string]Unit](importContributionsUnits, struct{}{})
}

func contributionsAccept(request contributionsAcceptRequest) ([]Failure, error) {
	return ask[[]Failure](importContributionsAccept, request)
}

func contributionsChecks() ([]CheckInfo, error) {
	return ask[[]CheckInfo](importContributionsChecks, struct{}{})
}

func contributionsMissing() ([]MissingChecks, error) {
	return ask[[]MissingChecks](importContributionsMissing, struct{}{})
}

func contributionsRun(request contributionsRunRequest) (findings, error) {
	return ask[findings](importContributionsRun, request)
}

func contributionsImporters() ([]ImporterInfo, error) {
	return ask[[]ImporterInfo](importContributionsImporters, struct{}{})
}

func contributionsImporter(request contributionsImporterRequest) (ImporterInfo, error) {
	return ask[ImporterInfo](importContributionsImporter, request)
}

func contributionsImport(request ImportOrder) (ImportResult, error) {
	return ask[ImportResult](importContributionsImport, request)
}

func contributionsFormats() ([]FormatInfo, error) {
	return ask[[]FormatInfo](importContributionsFormats, struct{}{})
}

func contributionsExport(request contributionsExportRequest) (exported, error) {
	return ask[exported](importContributionsExport, request)
}

func corpusSearch(request corpusSearchRequest) (SearchResult, error) {
	return ask[SearchResult](importCorpusSearch, request)
}

func corpusList(request corpusListRequest) (Listing, error) {
	return ask[Listing](importCorpusList, request)
}

func corpusRead(request Span) (Passage, error) {
	return ask[Passage](importCorpusRead, request)
}

func corpusWords(request corpusWordsRequest) ([][]Word, error) {
	return ask[[][]Word](importCorpusWords, request)
}

func corpusParse(request corpusParseRequest) ([]Document, error) {
	return ask[[]Document](importCorpusParse, request)
}

func corpusParseText(request corpusParseTextRequest) (Document, error) {
	return ask[Document](importCorpusParseText, request)
}

func corpusParseYaml(request corpusParseYamlRequest) (json.RawMessage, error) {
	return ask[json.RawMessage](importCorpusParseYaml, request)
}

func corpusFind(request corpusFindRequest) ([]Occurrence, error) {
	return ask[[]Occurrence](importCorpusFind, request)
}

func corpusChanges[T any](request corpusChangesRequest) (Changes[T], error) {
	return ask[Changes[T]](importCorpusChanges, request)
}

func corpusDerive[T any](request []Derived[T]) error {
	return tell(importCorpusDerive, request)
}

func corpusRank(request Ranking) (Ranked, error) {
	return ask[Ranked](importCorpusRank, request)
}

func filesRead(request filesReadRequest) (filesReadResult, error) {
	return ask[filesReadResult](importFilesRead, request)
}

func filesReadObject[T any](request filesReadObjectRequest) (T, error) {
	return ask[T](importFilesReadObject, request)
}

func filesList(request filesListRequest) ([]FileInfo, error) {
	return ask[[]FileInfo](importFilesList, request)
}

func filesStat(request filesStatRequest) ([]FileInfo, error) {
	return ask[[]FileInfo](importFilesStat, request)
}

func filesWrite(request filesWriteRequest) error {
	return tell(importFilesWrite, request)
}

func filesOwed(request filesOwedRequest) ([]OwedLimitation, error) {
	return ask[[]OwedLimitation](importFilesOwed, request)
}

func filesCopy(request filesCopyRequest) error {
	return tell(importFilesCopy, request)
}

func gitHead() (string, error) {
	return ask[string](importGitHead, struct{}{})
}

func gitGap() (*HistoryGap, error) {
	return ask[*HistoryGap](importGitGap, struct{}{})
}

func gitLast(request gitLastRequest) ([]*Commit, error) {
	return ask[[]*Commit](importGitLast, request)
}

func gitVersions(request gitVersionsRequest) ([]FileVersion, error) {
	return ask[[]FileVersion](importGitVersions, request)
}

func gitCommitted(request gitCommittedRequest) (*CommittedFile, error) {
	return ask[*CommittedFile](importGitCommitted, request)
}

func gitChanged(request gitChangedRequest) ([]string, error) {
	return ask[[]string](importGitChanged, request)
}

func httpSend(request HTTPRequest) (HTTPResponse, error) {
	return ask[HTTPResponse](importHTTPSend, request)
}

func ledgerGet(request ledgerGetRequest) (Claims, error) {
	return ask[Claims](importLedgerGet, request)
}

func ledgerSource() (LedgerSource, error) {
	return ask[LedgerSource](importLedgerSource, struct{}{})
}

func ledgerFaults() ([]Violation, error) {
	return ask[[]Violation](importLedgerFaults, struct{}{})
}

func storeGet[T any](request storeGetRequest) ([]T, error) {
	return ask[[]T](importStoreGet, request)
}

func storeList[T any](request storeListRequest) (Page[T], error) {
	return ask[Page[T]](importStoreList, request)
}

func storeCount(request storeCountRequest) (Counts, error) {
	return ask[Counts](importStoreCount, request)
}

func storePut[T any](request storePutRequest[T]) error {
	return tell(importStorePut, request)
}

func storeDelete(request keys) error {
	return tell(importStoreDelete, request)
}

func storeErase(request storeEraseRequest) error {
	return tell(importStoreErase, request)
}

func storePurge(request keys) error {
	return tell(importStorePurge, request)
}

func storeRemains() (string, error) {
	return ask[string](importStoreRemains, struct{}{})
}

// callToolResult is the result of call_tool.
type callToolResult[T any] struct {
	// Content to send after the result.
	Content []Block `json:"content,omitempty"`
	// The result, which must fit the output contract. Without it, the first block must be that JSON
	// as text.
	StructuredContent T `json:"structuredContent"`
	// Makes the call fail, with the first block's text as its message.
	IsError bool `json:"isError,omitempty"`
}

// getPromptResult is the result of get_prompt.
type getPromptResult struct {
	Messages []turn `json:"messages"`
}

// readResourceRequest is the request of read_resource.
type readResourceRequest struct {
	URI string `json:"uri"`
}

// readResourceResult is the result of read_resource.
type readResourceResult struct {
	Contents []Embedded `json:"contents"`
}

// completeRequest is the request of complete.
type completeRequest struct {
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

// completeResult is the result of complete.
type completeResult struct {
	Completion struct {
		// The host sends the first 100.
		Values  []string `json:"values"`
		Total   int      `json:"total,omitempty"`
		HasMore bool     `json:"hasMore,omitempty"`
	} `json:"completion"`
}

// migrateResult is the result of migrate.
type migrateResult[T any] struct {
	// One for each that was given, in order, with the same key and scope.
	Records []T `json:"records"`
}

// warmResult is the result of warm.
type warmResult struct {
	Changed bool `json:"changed"`
}

// envelope is the input of every export.
type envelope struct {
	// The export's own request.
	Request json.RawMessage `json:"request"`
	Context struct {
		// Always 0.
		ID int `json:"id"`
		// It has a progressToken if the client asked for reports.
		Meta struct {
			ProgressToken string `json:"progressToken,omitempty"`
		} `json:"_meta"`
		// The values of the manifest's settings.
		Settings json.RawMessage `json:"settings"`
		// An opaque value that is equal for the calls of one caller.
		Caller string `json:"caller"`
		// Who a verified token says is calling.
		Principal string `json:"principal,omitempty"`
		// For a tool, the most characters that its reply may have. The default counts bytes, so a reply
		// that the host must not cut, such as a page before a cursor, should count bytes too.
		Budget int `json:"budget,omitempty"`
	} `json:"context"`
}

// refusal is what any export or host function sends when it fails.
type refusal struct {
	Error *Error `json:"error"`
}

// Error is a refusal that the caller sees. Word it so that a model can repair its call.
type Error struct {
	// Capitals, digits and underscores, such as NOT_FOUND.
	Code    string          `json:"code"`
	Message string          `json:"message"`
	Details json.RawMessage `json:"details,omitempty"`
}

// invocation is the request of an export that has several handlers.
type invocation struct {
	// The handler's name in the manifest.
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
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
	Content
}

// turn is a message as MCP has it, with one block.
type turn struct {
	// One of ["user","assistant"].
	Role    string `json:"role"`
	Content Block  `json:"content"`
}

// Report is the outcome of a command.
type Report[Data any] struct {
	// What is printed for a person.
	Text string `json:"text"`
	// Fits the output contract, and is printed instead with --json.
	Data Data `json:"data"`
	// Makes the exit code 1. Unlike an error, it does not stop the commit.
	Failed bool `json:"failed,omitempty"`
}

// findings is the outcome of a check.
type findings struct {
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

// migration is some records of an earlier version.
type migration struct {
	Version int               `json:"version"`
	Records []json.RawMessage `json:"records"`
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
	Subject string `json:"subject"`
	// What the person reads.
	Summary string `json:"summary"`
	// What they read after it, up to 32,000 bytes. Unlike the summary it is not kept once the
	// approval is used, and an erasure in the scope removes a request that is waiting, so this is
	// the place for people's words.
	Details string `json:"details"`
	// Whatever else the approval depends on. It is not shown.
	State string `json:"state"`
}

// ApprovalResult is the outcome of a request.
type ApprovalResult struct {
	Status ApprovalStatus `json:"status"`
	// Once approved, a key in host.approvals, to which a record can declare a reference.
	ID string `json:"id"`
	// While pending, what a person runs to approve. Then the tool is called again.
	Command    string `json:"command"`
	ApprovedBy string `json:"approvedBy"`
	ApprovedAt string `json:"approvedAt"`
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
	Width  int    `json:"width"`
	Height int    `json:"height"`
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
	Value json.RawMessage `json:"value"`
	Error string          `json:"error"`
	// The status of the document's HTTP response.
	Status int `json:"status"`
	// The first 20 that the page did not catch.
	Exceptions []string `json:"exceptions"`
	// The first 20 origins or schemes that the page was kept from.
	Blocked []string `json:"blocked"`
}

// Comparison names two PNG files that the plugin may read.
type Comparison struct {
	Before string `json:"before"`
	After  string `json:"after"`
	// From 0 to 1, how far apart two colours may be and count as one.
	Threshold float64 `json:"threshold"`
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

// clientProgressRequest is the request of client_progress.
type clientProgressRequest struct {
	// Must rise from one report to the next.
	Done float64 `json:"done"`
	// Zero if it is not known.
	Total   float64 `json:"total,omitempty"`
	Message string  `json:"message,omitempty"`
}

// clientLogRequest is the request of client_log.
type clientLogRequest struct {
	Level   Level  `json:"level"`
	Message string `json:"message"`
}

// clientElicitRequest is the request of client_elicit.
type clientElicitRequest struct {
	question
	Params Form `json:"params"`
}

// clientSampleRequest is the request of client_sample.
type clientSampleRequest struct {
	question
	Params sampling `json:"params"`
}

// clientRootsResult is the result of client_roots.
type clientRootsResult struct {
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

// question is what every question has.
type question struct {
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
	Schema json.RawMessage `json:"requestedSchema,omitempty"`
	// Instead, a page for them to open, for what must not pass through the client.
	URL string `json:"url,omitempty"`
}

// Answer is what a person did with a form.
type Answer struct {
	Action Action `json:"action"`
	// Fits the form's schema if they accepted it.
	Content json.RawMessage `json:"content"`
}

// Action is the button that a person pressed.
type Action string

// The values of Action.
const (
	ActionAccept  Action = "accept"
	ActionDecline Action = "decline"
	ActionCancel  Action = "cancel"
)

// sampling is the part of MCP's sampling request that a plugin may set.
type sampling struct {
	SystemPrompt string `json:"systemPrompt,omitempty"`
	// Their blocks are text, images and audio.
	Messages      []turn   `json:"messages"`
	MaxTokens     int      `json:"maxTokens"`
	Temperature   float64  `json:"temperature,omitempty"`
	StopSequences []string `json:"stopSequences,omitempty"`
}

// Sampled is a model's reply.
type Sampled struct {
	Content    Block  `json:"content"`
	Model      string `json:"model"`
	StopReason string `json:"stopReason"`
}

// ClientRoot is a folder that the client has open.
type ClientRoot struct {
	URI  string `json:"uri"`
	Name string `json:"name"`
}

// contributionsMethodRequest is the request of contributions_method.
type contributionsMethodRequest struct {
	ID string `json:"id"`
}

// contributionsAcceptRequest is the request of contributions_accept.
type contributionsAcceptRequest struct {
	// The method's id.
	ID string `json:"id"`
	// A bare artifact counts as having no verified evidence and no inputs.
	Input any `json:"input"`
}

// contributionsRunRequest is the request of contributions_run.
type contributionsRunRequest struct {
	// The check's id.
	ID    string `json:"id"`
	Input any    `json:"input"`
}

// contributionsImporterRequest is the request of contributions_importer.
type contributionsImporterRequest struct {
	Path string `json:"path"`
}

// contributionsExportRequest is the request of contributions_export.
type contributionsExportRequest struct {
	// The format's id.
	ID    string       `json:"id"`
	Input ExportReport `json:"input"`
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
	Methods  []string `json:"methods"`
	Kinds    []string `json:"kinds"`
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
	Hash    string   `json:"hash"`
	Content Imported `json:"content"`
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

// exported is a file's content: text, or else data.
type exported struct {
	Text string `json:"text,omitempty"`
	Data []byte `json:"data,omitempty"`
}

// corpusSearchRequest is the request of corpus_search.
type corpusSearchRequest struct {
	Query string `json:"query"`
	// The most hits to return, up to 1,000.
	Limit int `json:"limit"`
	// Keeps to this folder or document.
	Under string `json:"under,omitempty"`
}

// corpusListRequest is the request of corpus_list.
type corpusListRequest struct {
	// Keeps to the paths that sort after this one.
	After string `json:"after,omitempty"`
	// How many to return; all of them if zero.
	Limit int `json:"limit,omitempty"`
}

// corpusWordsRequest is the request of corpus_words.
type corpusWordsRequest struct {
	Texts []string `json:"texts"`
}

// corpusParseRequest is the request of corpus_parse.
type corpusParseRequest struct {
	Paths []string `json:"paths"`
	// Lower-case headings. Lines and code are filled only under these, and for the first 24 lines
	// around the title.
	Under []string `json:"under,omitempty"`
}

// corpusParseTextRequest is the request of corpus_parse_text.
type corpusParseTextRequest struct {
	Text  string   `json:"text"`
	Under []string `json:"under,omitempty"`
	// A file name, whose extension gives the format. Without one it is Markdown.
	Path string `json:"path,omitempty"`
}

// corpusParseYamlRequest is the request of corpus_parse_yaml.
type corpusParseYamlRequest struct {
	Text string `json:"text"`
}

// corpusFindRequest is the request of corpus_find.
type corpusFindRequest struct {
	// At most 100 phrases.
	Near []string `json:"near"`
	// In RE2's syntax, and at most 2,000 bytes.
	Pattern string `json:"pattern"`
}

// corpusChangesRequest is the request of corpus_changes.
type corpusChangesRequest struct {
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
	SkippedCount int       `json:"skippedCount"`
	// The first 20 of the places that were passed over, and how many there are.
	Omitted      []Skipped `json:"omitted,omitempty"`
	OmittedCount int       `json:"omittedCount"`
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
	Title      string `json:"title"`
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
	Stop bool `json:"stop"`
}

// Document is a parsed document.
type Document struct {
	Path  string `json:"path"`
	Hash  string `json:"hash"`
	Bytes int    `json:"bytes"`
	// Its YAML or TOML as JSON, or else the field list or attributes before its first subheading, by
	// lower-case name.
	FrontMatter json.RawMessage `json:"frontMatter,omitempty"`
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
	Heading string `json:"heading"`
	Level   int    `json:"level"`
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
	Fenced bool `json:"fenced"`
}

// Changes is how the corpus differs from an earlier version of it.
type Changes[T any] struct {
	// What to pass next time.
	Version string `json:"version"`
	// Says that the earlier version is unknown, so every file counts as changed.
	All     bool        `json:"all"`
	Changed []Change[T] `json:"changed"`
	Removed []string    `json:"removed"`
}

// Change is a file that is new or has changed.
type Change[T any] struct {
	Path string `json:"path"`
	// What the plugin derived from this content, if it has.
	Value *T `json:"value"`
	// Why the file cannot be read, if it cannot.
	Skipped string `json:"skipped"`
}

// Derived is what a plugin made of a [Document]. It must depend on nothing but
// that document, its path and the plugin's settings.
type Derived[T any] struct {
	Path  string `json:"path"`
	Hash  string `json:"hash"`
	Value T      `json:"value"`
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
	Unmatched []string `json:"unmatched"`
	// Counts the matches that have the labels.
	Total int `json:"total"`
	// Counts those that do not.
	Unlabelled int     `json:"unlabelled"`
	Documents  []Match `json:"documents"`
	// The first 20 of the files that could not be read, and how many there are.
	Skipped      []Skipped `json:"skipped,omitempty"`
	SkippedCount int       `json:"skippedCount"`
	// The first 20 of the places that were passed over, and how many there are.
	Omitted      []Skipped `json:"omitted,omitempty"`
	OmittedCount int       `json:"omittedCount"`
}

// Match is a document that answers a query.
type Match struct {
	Path string `json:"path"`
	// Where its [Piece] starts, if it is one.
	Line  int     `json:"line,omitempty"`
	Score float64 `json:"score"`
	// The terms that it does not hold.
	Lacks []string `json:"lacks"`
	// Where the others stand.
	Fields Fields `json:"fields"`
	// The heading of the excerpt's section.
	Heading string `json:"heading"`
	// A heading or else a line that holds a term. It is empty if a term stands in the path, title or
	// keywords.
	Excerpt string `json:"excerpt"`
}

// Fields is a set of places in a document, as bits: 1 for its body, 2 for a heading, 4 for its path, 8 for its title,
// and 16, 32, 64 and 128 for the keywords of its [Derived].
type Fields uint8

// filesReadRequest is the request of files_read.
type filesReadRequest struct {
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

// filesReadResult is the result of files_read.
type filesReadResult struct {
	File
	Data []byte `json:"data,omitempty"`
}

// filesReadObjectRequest is the request of files_read_object.
type filesReadObjectRequest struct {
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

// filesListRequest is the request of files_list.
type filesListRequest struct {
	Root string `json:"root,omitempty"`
	// In it, *, ? and [a-z] match within one name, and ** matches any number of folders.
	Glob string `json:"glob"`
}

// filesStatRequest is the request of files_stat.
type filesStatRequest struct {
	Root  string   `json:"root,omitempty"`
	Paths []string `json:"paths"`
}

// filesWriteRequest is the request of files_write.
type filesWriteRequest struct {
	Path string `json:"path"`
	Data []byte `json:"data,omitempty"`
	// Adds to what this call has staged at the path, since one request is limited in size.
	More bool `json:"more,omitempty"`
}

// filesOwedRequest is the request of files_owed.
type filesOwedRequest struct {
	Path string `json:"path"`
}

// filesCopyRequest is the request of files_copy.
type filesCopyRequest struct {
	Root string `json:"root,omitempty"`
	Path string `json:"path"`
	// A path under the served root.
	To string `json:"to"`
}

// File is a file's text, with its hash.
type File struct {
	Text string `json:"text"`
	// The SHA-256 of its bytes, in hexadecimal.
	Hash string `json:"hash"`
	// The standard name of the encoding that was asked for, if the file needed it.
	Encoding string `json:"encoding,omitempty"`
}

// FileInfo describes a path.
type FileInfo struct {
	Path string   `json:"path"`
	Kind FileKind `json:"kind"`
	Size int64    `json:"size"`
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

// gitLastRequest is the request of git_last.
type gitLastRequest struct {
	Paths []string `json:"paths"`
}

// gitVersionsRequest is the request of git_versions.
type gitVersionsRequest struct {
	Path string `json:"path"`
}

// gitCommittedRequest is the request of git_committed.
type gitCommittedRequest struct {
	Path string `json:"path"`
}

// gitChangedRequest is the request of git_changed.
type gitChangedRequest struct {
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

// ledgerGetRequest is the request of ledger_get.
type ledgerGetRequest struct {
	// A hash. If the ledger still has it, only its path and hash are returned.
	Known string `json:"known,omitempty"`
}

// Claims is the ledger's contents, with text trimmed and absent lists empty.
type Claims struct {
	Path string `json:"path"`
	Hash string `json:"hash"`
	// As the file has it, if it does.
	Contract json.RawMessage `json:"claimsContract"`
	// As the file has it, if it does.
	MeasuredAgainst json.RawMessage `json:"measuredAgainst"`
	Claims          []Claim         `json:"claims"`
	// Those of the product as a whole.
	Limitations []StandingLimitation `json:"limitations"`
}

// Claim is something that the product is said to do.
type Claim struct {
	ID         string `json:"id"`
	Text       string `json:"text"`
	Limitation string `json:"limitation"`
	// Set if the host will refuse to send this claim. It completes "its limitation ...".
	Unsound  string        `json:"unsound"`
	Evidence ClaimEvidence `json:"evidence"`
}

// StandingLimitation is something that the product does not do.
type StandingLimitation struct {
	ID       string        `json:"id"`
	Headline string        `json:"headline"`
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

// storeGetRequest is the request of store_get.
type storeGetRequest struct {
	keys
	// If set, the only fields returned of a stored record.
	Fields []string `json:"fields,omitempty"`
}

// storeListRequest is the request of store_list.
type storeListRequest struct {
	Collection string `json:"collection"`
	Query
}

// storeCountRequest is the request of store_count.
type storeCountRequest struct {
	Collection string `json:"collection"`
	Query
	// An indexed field, to count the records that have each of its values.
	By string `json:"by,omitempty"`
}

// storePutRequest is the request of store_put.
type storePutRequest[T any] struct {
	Collection string `json:"collection"`
	Records    []T    `json:"records"`
}

// storeEraseRequest is the request of store_erase.
type storeEraseRequest struct {
	keys
	// Names to scrub with them, where they are written as names and no record that stands and is
	// referred to has them.
	Names []string `json:"names,omitempty"`
}

// keys names some records.
type keys struct {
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
type Where map[string]any

// Page is some of the records that a query selects.
type Page[T any] struct {
	Records []T `json:"records"`
	// Empty on the last page.
	NextCursor string `json:"nextCursor"`
}

// Counts says how many records a query selects.
type Counts struct {
	Total int `json:"total"`
	// How many values the field has.
	Distinct int `json:"distinct"`
	// The commonest of them, first.
	Groups []Group `json:"groups"`
}

// Group is how many records have one value of a field.
type Group struct {
	Value string `json:"value"`
	Count int    `json:"count"`
}
