// Code generated from schemas/abi*.cue by `task bundle`. DO NOT EDIT.

import { ask } from "./wire";

/** The host functions, by capability. */
export const capabilities = {
  /**
   * Runs programs that the operator named. It needs grants.adapter, and a handler that is not read-only. A
   * program has the operator's own rights, and what it does cannot be undone.
   */
  adapter: {
    /**
     * Returns the standard output, at most 1 MiB, of a program that exits with 0. It fails with NOT_FOUND if
     * the operator has named none.
     */
    run: (request: AdapterJob): Uint8Array =>
      bytes(ask<any>("adapter_run", request)),
    /** Returns the folders of this call. */
    folders: (): AdapterFolders =>
      ask<any>("adapter_folders"),
  },
  /** A person's consent, which only the host can record. It needs grants.approval. */
  approval: {
    /**
     * Asks through the client if it can, as client_elicit does, and otherwise leaves the request for `proviso
     * approve`. An approval is used up when this call commits. A remote caller is asked only if it has the
     * scope approve.
     */
    request: (request: ApprovalRequest): ApprovalResult =>
      readApprovalResult(ask<any>("approval_request", request)),
  },
  /**
   * Chromium. It needs grants.browser, and a handler that is not read-only. Pages reach only this machine
   * and the origins that the operator allowed. What they do there cannot be undone, even if the call then
   * fails.
   */
  browser: {
    /**
     * Returns an outcome for each page, in order. After an error no page was kept; it is DENIED for a URL that
     * is not allowed.
     */
    visit: (request: Visit): PageOutcome[] =>
      list(ask<any>("browser_visit", request), (item) => readPageOutcome(item)),
    /** Compares two screenshots pixel by pixel. It does not start Chromium. */
    compare: (request: Comparison): Difference =>
      ask<any>("browser_compare", request),
  },
  /**
   * The program that made the request. It needs grants.client. A call sends at most 1,000 reports and
   * messages. client_elicit, client_sample and client_roots are questions. One that has no answer yet fails
   * with INPUT_REQUIRED, and the export should then return. Its writes are dropped, and it runs again with
   * the answer. Up to 16 questions asked before it returns are put together. If the client cannot answer,
   * the error is UNSUPPORTED.
   */
  client: {
    /** Reports how far the call has got, if the client asked to be told. */
    progress: (request: ClientProgressRequest): void =>
      void ask<any>("client_progress", request),
    /** Sends a message, if the client asked for those of its level. */
    log: (request: ClientLogRequest): void =>
      void ask<any>("client_log", request),
    /** Tells clients of changes, if and when the call commits. */
    changed: (request: Stale = {}): void =>
      void ask<any>("client_changed", request),
    /** Asks the person at the client. */
    elicit: (request: ClientElicitRequest): Answer =>
      readAnswer(ask<any>("client_elicit", request)),
    /** Asks the client's model, which is shown nothing but these messages and is offered no tools. */
    sample: (request: ClientSampleRequest): Sampled =>
      readSampled(ask<any>("client_sample", request)),
    /** Asks the client for its folders. Knowing one grants nothing in it. */
    roots: (request: Question): ClientRootsResult =>
      readClientRootsResult(ask<any>("client_roots", request)),
  },
  /**
   * The methods, phases, checks, importers and export formats that mounted plugins offer. It needs
   * grants.contributions.
   */
  contributions: {
    /** Returns every method, by id. */
    methods: (): Method[] =>
      list(ask<any>("contributions_methods"), (item) => readMethod(item)),
    /** Returns one method. The error for an unknown id lists the known ones. */
    method: (request: ContributionsMethodRequest): Method =>
      readMethod(ask<any>("contributions_method", request)),
    /** Returns the phases of each plugin that has its own, in order, by the plugin's name. */
    phases: (): { [name: string]: string[] } =>
      map(ask<any>("contributions_phases"), (item) => item ?? []),
    /** Returns the unit of support of each plugin that names one, by the plugin's name. */
    units: (): { [name: string]: Unit } =>
      ask<any>("contributions_units") ?? {},
    /** Applies a method's rules to an artifact, and returns up to 20 failures of each. */
    accept: (request: ContributionsAcceptRequest): Failure[] =>
      ask<any>("contributions_accept", request) ?? [],
    /** Returns every check. */
    checks: (): CheckInfo[] =>
      list(ask<any>("contributions_checks"), (item) => readCheckInfo(item)),
    /**
     * Returns the plugins whose blocking checks the root's proviso.lock requires, and which are not mounted.
     * While there is any, a plugin that judges work should pass none.
     */
    missing: (): MissingChecks[] =>
      ask<any>("contributions_missing") ?? [],
    /**
     * Runs a check, read-only, in the plugin that contributed it. A check that crashes or overruns gives an
     * error. A check may run checks, but those may not.
     */
    run: (request: ContributionsRunRequest): Findings =>
      readFindings(ask<any>("contributions_run", request)),
    /** Returns every importer. */
    importers: (): ImporterInfo[] =>
      list(ask<any>("contributions_importers"), (item) => readImporterInfo(item)),
    /**
     * Returns the importer that would read a file, by its name alone. If there is none, the error is
     * UNSUPPORTED.
     */
    importer: (request: ContributionsImporterRequest): ImporterInfo =>
      readImporterInfo(ask<any>("contributions_importer", request)),
    /**
     * Has a file that grants.files allows read by the importer of its type. Its bytes do not pass through the
     * module. The last few results are remembered, so that checking one quotation after another does not parse
     * the file again.
     */
    import: (request: ImportOrder): ImportResult =>
      readImportResult(ask<any>("contributions_import", request)),
    /** Returns every export format. */
    formats: (): FormatInfo[] =>
      ask<any>("contributions_formats") ?? [],
    /** Has a report written in a contributed format, and returns the file's content. */
    export: (request: ContributionsExportRequest): Exported =>
      readExported(ask<any>("contributions_export", request)),
  },
  /**
   * The documents that grants.corpus names, which the host parses, indexes and ranks. MDX, reStructuredText
   * and AsciiDoc, known by their extensions, are read as the Markdown that they stand for, with the same
   * line numbers. Every function sees the files as they are now.
   */
  corpus: {
    /** Returns the sections that best answer a query in plain words. */
    search: (request: CorpusSearchRequest): SearchResult =>
      readSearchResult(ask<any>("corpus_search", request)),
    /** Returns documents, by path. */
    list: (request: CorpusListRequest = {}): Listing =>
      readListing(ask<any>("corpus_list", request)),
    /** Returns a part of a document. */
    read: (request: Span): Passage =>
      readPassage(ask<any>("corpus_read", request)),
    /** Splits each text into words, for a plugin that ranks things of its own. It takes at most 1 MiB of text. */
    words: (request: CorpusWordsRequest): Word[][] =>
      list(ask<any>("corpus_words", request), (item) => list(item, (item) => readWord(item))),
    /** Returns the parts of at most 1,000 documents, by path, and passes over what is not one. */
    parse: (request: CorpusParseRequest): Document[] =>
      list(ask<any>("corpus_parse", request), (item) => readDocument(item)),
    /** Parses a text from elsewhere, as corpus_parse does. */
    parseText: (request: CorpusParseTextRequest): Document =>
      readDocument(ask<any>("corpus_parse_text", request)),
    /** Returns at most 64 KiB of YAML as JSON. Aliases and repeated keys are a VALIDATION_ERROR. */
    parseYaml: (request: CorpusParseYamlRequest): unknown =>
      ask<any>("corpus_parse_yaml", request),
    /**
     * Tries a regular expression on the 240 bytes from each place where one of the phrases starts a word. It
     * sees the text in lower case, without accents or invisible characters, and with a line feed before every
     * line. It returns at most 200 distinct matches for each document.
     */
    find: (request: CorpusFindRequest): Occurrence[] =>
      list(ask<any>("corpus_find", request), (item) => readOccurrence(item)),
    /** Says what changed, so that a module can keep a model of its corpus in memory. */
    changes: <T>(request: CorpusChangesRequest = {}): Changes<T> =>
      readChanges(ask<any>("corpus_changes", request)),
    /** Keeps values, in the host's memory and its cache, until their documents or the plugin change. */
    derive: <T>(request: Derived<T>[]): void =>
      void ask<any>("corpus_derive", request),
    /**
     * Returns, best first, the documents that hold every term, and others that score at least half as much as
     * the best. A term finds its inflections and any word that starts with it.
     */
    rank: (request: Ranking): Ranked =>
      readRanked(ask<any>("corpus_rank", request)),
  },
  /**
   * Reads and writes what grants.files names. Paths are slash-separated and relative to the root, and a file
   * may be at most 32 MiB. A request's root, if set, names an extra one, which cannot be written: one from
   * grants.files.roots, a field in a command's paths (where "." is what the person gave), "@corpus", or an
   * adapter's "@scratch".
   */
  files: {
    /**
     * Returns a file as text without a byte order mark, or as it is stored. Line ends are kept. Text is UTF-8,
     * or what a byte order mark says. Any other file is a BAD_ENCODING unless its encoding is named.
     */
    read: (request: FilesReadRequest): FilesReadResult =>
      readFilesReadResult(ask<any>("files_read", request)),
    /**
     * Reads a JSON object in parts, so that it need not fit in the module's memory. A file that a person gave
     * to a command may be up to 256 MiB this way. One that is not a JSON object is a VALIDATION_ERROR.
     */
    readObject: <T>(request: FilesReadObjectRequest): T =>
      ask<any>("files_read_object", request),
    /** Returns the granted regular files that match a glob, by path: at most 50,000. It follows no link. */
    list: (request: FilesListRequest): FileInfo[] =>
      list(ask<any>("files_list", request), (item) => readFileInfo(item)),
    /** Describes each path, in order. An absolute one that lies under the root comes back relative. */
    stat: (request: FilesStatRequest): FileInfo[] =>
      list(ask<any>("files_stat", request), (item) => readFileInfo(item)),
    /**
     * Stages a file, which appears when the call commits and cannot be read before then. A write that is
     * refused fails the whole call.
     */
    write: (request: FilesWriteRequest): void =>
      void ask<any>("files_write", request),
    /**
     * Returns the limitations of the ledger's claims that a staged file quotes without them. At the commit,
     * the host adds those to Markdown, plain text, HTML or a JSON object, and refuses any other file that
     * still owes one.
     */
    owed: (request: FilesOwedRequest): OwedLimitation[] =>
      ask<any>("files_owed", request) ?? [],
    /** Stages a copy of a file, as a write would. A file that cannot be read is an ordinary error. */
    copy: (request: FilesCopyRequest): void =>
      void ask<any>("files_copy", request),
  },
  /**
   * The history of the files that the plugin may read. It needs grants.git. Where there is no history to be
   * had, its answers are empty and not errors, and git_gap says why. Renames are not followed, and what is
   * not committed is not seen.
   */
  git: {
    /**
     * Returns the commit that is checked out, or "". The other answers hold until it changes, or until more of
     * a shallow or partial clone is fetched.
     */
    head: (): string =>
      ask<any>("git_head"),
    /** Returns why the history is absent or cut short, or null if every commit can be read. */
    gap: (): HistoryGap | null =>
      ask<any>("git_gap"),
    /**
     * Returns the newest commit that touched each path, in order. It is null for a path that has none, and for
     * one that has not changed since the commit at which a shallow clone begins.
     */
    last: (request: GitLastRequest): (Commit | null)[] =>
      ask<any>("git_last", request) ?? [],
    /** Returns a file's history, oldest first: its first version and at most 199 of its latest. */
    versions: (request: GitVersionsRequest): FileVersion[] =>
      ask<any>("git_versions", request) ?? [],
    /**
     * Returns a file as the commit that is checked out has it. It is null for one that is not there, is not
     * text or is over 1 MiB.
     */
    committed: (request: GitCommittedRequest): CommittedFile | null =>
      ask<any>("git_committed", request),
    /**
     * Returns those of the files and folders that differ between a commit and the one that is checked out,
     * even paths that the plugin may only stat. Here null is not an empty list: it says that the commit cannot
     * be found.
     */
    changed: (request: GitChangedRequest): string[] | null =>
      unlessNull(ask<any>("git_changed", request), (item) => item ?? []),
  },
  /**
   * Reaches the hosts that grants.http names and the operator has allowed. What a request does cannot be
   * undone, even if the call then fails.
   */
  http: {
    /** Makes a request, of at most 100 in a call. A status such as 404 is not an error. */
    send: (request: HTTPRequest): HTTPResponse =>
      readHTTPResponse(ask<any>("http_send", request)),
  },
  /** The claims ledger, as the host itself read it. It needs grants.ledger. */
  ledger: {
    /** Returns the ledger, or an error that names the file and the cause. */
    get: (request: LedgerGetRequest = {}): Claims =>
      readClaims(ask<any>("ledger_get", request)),
    /** Returns the file, even if it does not parse. */
    source: (): LedgerSource =>
      ask<any>("ledger_source"),
    /** Returns the first 20 places where the file is readable but not well-formed. */
    faults: (): Violation[] =>
      ask<any>("ledger_faults") ?? [],
  },
  /**
   * Typed records. A collection is one of the plugin's own, or "plugin.collection" for one that grants.store
   * lets it read. All of a call's reads see one moment. Writes take effect when the call commits, which is
   * when their types and references are checked, and one that is refused fails the whole call.
   */
  store: {
    /**
     * Returns those of the records that exist, once each and in order, with the call's own writes. If several
     * hold more than 8 MiB together it fails with LIMIT_EXCEEDED and the details {"limit": "records"}: ask for
     * fewer.
     */
    get: <T>(request: StoreGetRequest): T[] =>
      ask<any>("store_get", request) ?? [],
    /** Returns one page of committed records. */
    list: <T>(request: StoreListRequest): Page<T> =>
      readPage(ask<any>("store_list", request)),
    /** Counts committed records. Of the query's paging it uses only the limit, for groups. */
    count: (request: StoreCountRequest): Counts =>
      readCounts(ask<any>("store_count", request)),
    /** Adds or replaces records. */
    put: <T>(request: StorePutRequest<T>): void =>
      void ask<any>("store_put", request),
    /** Removes records, unless others refer to them. */
    delete: (request: Keys): void =>
      void ask<any>("store_delete", request),
    /**
     * Blanks the erasable fields of records, scrubs their words from other collections as the manifest's
     * reference describes, and removes the old bytes from the store's files. The call's own puts follow it.
     */
    erase: (request: StoreEraseRequest): void =>
      void ask<any>("store_erase", request),
    /**
     * Removes whole scopes: every record of this plugin in them, and every record of any plugin that refers to
     * those. The collection's key must be its scope, and only a command may purge.
     */
    purge: (request: Keys): void =>
      void ask<any>("store_purge", request),
    /**
     * Returns a sentence for the person who asked for an erasure or a purge, if the store keeps the words
     * somewhere that those cannot reach, such as PostgreSQL's write-ahead log. Otherwise it is empty.
     */
    remains: (): string =>
      ask<any>("store_remains"),
  },
};

/** What a module exports. */
export interface Exports {
  /** Runs a tool. Its arguments fit the input contract, and have their defaults. */
  call_tool: { request: Invocation; result: CallToolResult<unknown> };
  /** Runs a command. Its arguments fit the input contract, and have their defaults. */
  run_command: { request: Invocation; result: Report<unknown> };
  /** Fills a prompt that has no file. Its arguments are an object of strings. */
  get_prompt: { request: Invocation; result: GetPromptResult };
  /** Runs a contributed check, read-only. Its arguments are an ArtifactCheck or a GateCheck. */
  run_check: { request: Invocation; result: Findings };
  /**
   * Runs a contributed importer. Its arguments are an ImportRequest. The input goes on after the envelope,
   * which has no line feed in it, with one line feed and then the file's bytes. It may use client_progress
   * and no other host function.
   */
  import_file: { request: Invocation; result: Imported };
  /** Writes a contributed export format. Its arguments are an ExportReport. It may use no host function. */
  write_format: { request: Invocation; result: Exported };
  /** Reads a resource, read-only. The module itself matches the URI against its templates. */
  read_resource: { request: ReadResourceRequest; result: ReadResourceResult };
  /** Lists the resources of every template that is marked listed, read-only. */
  list_resources: { request: ListRequest; result: ResourcePage };
  /** Suggests values for an argument of a prompt or template that is marked completed, read-only. */
  complete: { request: CompleteRequest; result: CompleteResult };
  /** Converts records of an earlier version. The name is the collection's, and the arguments are a Migration. */
  migrate: { request: Invocation; result: MigrateResult<unknown> };
  /**
   * Fills the module's caches before [its snapshot](snapshots) is taken, and again before each call that
   * begins from it, unless it used no host function. It has no caller, and only the corpus, the ledger, git
   * and reading files. A module need not export it.
   */
  warm: { request: unknown; result: WarmResult };
  /**
   * Names the module's handlers, by export, for `proviso plugin build` and `proviso doctor` to compare with
   * the manifest. Those of read_resource and complete are URIs, templates and prompts. That of
   * list_resources is "". A module need not export it.
   */
  list_handlers: { request: unknown; result: { [name: string]: string[] } };
}

/** CallToolResult is the result of call_tool. */
export type CallToolResult<T = unknown> = {
  /** Content to send after the result. */
  content?: Block[];
  /** The result, which must fit the output contract. Without it, the first block must be that JSON as text. */
  structuredContent?: T;
  /** Makes the call fail, with the first block's text as its message. */
  isError?: boolean;
};

/** GetPromptResult is the result of get_prompt. */
export type GetPromptResult = {
  messages: Turn[];
};

/** ReadResourceRequest is the request of read_resource. */
export type ReadResourceRequest = {
  uri: string;
};

/** ReadResourceResult is the result of read_resource. */
export type ReadResourceResult = {
  contents: Embedded[];
};

/** CompleteRequest is the request of complete. */
export type CompleteRequest = {
  ref: {
    type: "prompt" | "resource";
    /** The prompt's name. */
    name?: string;
    /** The template, as the manifest has it. */
    uri?: string;
  };
  /** The argument, and what has been typed so far. */
  argument: {
    name: string;
    value: string;
  };
  /** The arguments that are filled in already. */
  context: {
    arguments?: { [name: string]: string };
  };
};

/** CompleteResult is the result of complete. */
export type CompleteResult = {
  completion: {
    /** The host sends the first 100. */
    values: string[];
    total?: number;
    hasMore?: boolean;
  };
};

/** MigrateResult is the result of migrate. */
export type MigrateResult<T = unknown> = {
  /** One for each that was given, in order, with the same key and scope. */
  records: T[];
};

/** WarmResult is the result of warm. */
export type WarmResult = {
  /** Whether the caches differ from before, so that the snapshot is taken again. */
  changed: boolean;
};

/** Envelope is the input of every export. */
export type Envelope = {
  /** The export's own request. */
  request: unknown;
  context: {
    /** Always 0. */
    id: number;
    /** It has a progressToken if the client asked for reports. */
    _meta: {
      progressToken?: string;
    };
    /** The values of the manifest's settings. */
    settings: unknown;
    /** An opaque value that is equal for the calls of one caller. */
    caller: string;
    /** Who a verified token says is calling. */
    principal?: string;
    /**
     * For a tool, the most characters that its reply may have. The default counts bytes, so a reply that the
     * host must not cut, such as a page before a cursor, should count bytes too.
     */
    budget?: number;
  };
};

/** Refusal is what any export or host function sends when it fails. */
export type Refusal = {
  /** Error is a refusal that the caller sees. Word it so that a model can repair its call. */
  error: Error;
};

/** Error is a refusal that the caller sees. Word it so that a model can repair its call. */
export type Error = {
  /** Capitals, digits and underscores, such as NOT_FOUND. */
  code: string;
  message: string;
  details?: unknown;
};

/** Invocation is the request of an export that has several handlers. */
export type Invocation = {
  /** The handler's name in the manifest. */
  name: string;
  arguments: unknown;
};

/** Block is a piece of content beside a tool's result, or in a message. */
export type Block = {
  type: "text" | "image" | "audio" | "resource" | "resource_link";
  text?: string;
  /** An image or audio needs data, and a media type that starts with "image/" or "audio/". */
  data?: Uint8Array;
  mimeType?: string;
  /** A link needs a URI and a name. */
  uri?: string;
  name?: string;
  /** Embedded is a resource with its content. The URI cannot be another plugin's. */
  resource?: Embedded;
  description?: string;
};

/** Content is a resource: text, or else a blob. */
export type Content = {
  /** Defaults to the one in the manifest. */
  mimeType?: string;
  text?: string;
  /** Bytes is binary data, in base64 with padding. */
  blob?: Uint8Array;
};

/** Embedded is a resource with its content. The URI cannot be another plugin's. */
export type Embedded = {
  /** Defaults to the one in the manifest. */
  mimeType?: string;
  text?: string;
  /** Bytes is binary data, in base64 with padding. */
  blob?: Uint8Array;
  uri: string;
};

/** Turn is a message as MCP has it, with one block. */
export type Turn = {
  role: "user" | "assistant";
  /** Block is a piece of content beside a tool's result, or in a message. */
  content: Block;
};

/** Report is the outcome of a command. */
export type Report<T = unknown> = {
  /** What is printed for a person. */
  text: string;
  /** Fits the output contract, and is printed instead with --json. */
  data: T;
  /** Makes the exit code 1. Unlike an error, it does not stop the commit. */
  failed?: boolean;
};

/** Findings is the outcome of a check. */
export type Findings = {
  /** _Findings is the outcome of a check. */
  findings: Finding[];
};

/** Finding is something that a check objects to. */
export type Finding = {
  message: string;
  nodeId?: string;
  fix?: string;
  /** A check of a gate can say which artifact it means, and name the kind of fault. */
  artifactId?: string;
  code?: string;
  /** It blocks nothing, even if its check does. A check of a gate sends advice only when asked withAdvice. */
  advice?: boolean;
};

/** ListRequest asks for a page of resources. */
export type ListRequest = {
  /** Empty, or the next cursor of an earlier page. */
  cursor: string;
  /** The most resources to return. */
  limit: number;
};

/** ResourcePage is some of the resources that a plugin has now. */
export type ResourcePage = {
  resources: ResourceInfo[];
  nextCursor?: string;
};

/** ResourceInfo describes a resource in a listing. */
export type ResourceInfo = {
  uri: string;
  name: string;
  title?: string;
  description?: string;
  mimeType?: string;
};

/** Migration is some records of an earlier version. */
export type Migration = {
  version: number;
  records: unknown[];
};

/** AdapterJob is one run of a program. */
export type AdapterJob = {
  /** The adapter's name in the manifest. */
  name: string;
  /** Its standard input. */
  input: Uint8Array;
  /** When it is killed, with its children. Zero gives the most that the host allows. */
  timeoutMs?: number;
};

/** AdapterFolders are absolute paths to tell a program of. */
export type AdapterFolders = {
  root: string;
  /** For the program's files. It is empty at first, and removed when the call ends. */
  scratch: string;
};

/** ApprovalRequest is what a person is asked. An approval holds only while all of it is unchanged. */
export type ApprovalRequest = {
  /** The scope of the records that will refer to the approval. */
  scope: string;
  /** Names what is asked in that scope. A new request replaces an older one on the same subject. Default: "". */
  subject?: string;
  /** What the person reads. */
  summary: string;
  /**
   * What they read after it, up to 32,000 bytes. Unlike the summary it is not kept once the approval is
   * used, and an erasure in the scope removes a request that is waiting, so this is the place for people's
   * words. Default: "".
   */
  details?: string;
  /** Whatever else the approval depends on. It is not shown. Default: "". */
  state?: string;
};

/** ApprovalResult is the outcome of a request. */
export type ApprovalResult = {
  /**
   * ApprovalStatus is what has become of a request. It is declined only if a person sent the form unticked.
   * A client can dismiss a form by itself, so that leaves the request pending.
   */
  status: ApprovalStatus;
  /** Once approved, a key in host.approvals, to which a record can declare a reference. */
  id: string;
  /** While pending, what a person runs to approve. Then the tool is called again. */
  command: string;
  approvedBy: string;
  approvedAt: string;
};

/**
 * ApprovalStatus is what has become of a request. It is declined only if a person sent the form unticked.
 * A client can dismiss a form by itself, so that leaves the request pending.
 */
export type ApprovalStatus = "approved" | "pending" | "declined";

/**
 * Visit is one script to run in each of at most 256 pages. They open side by side, and share no cookies or
 * storage. The script starts with the document, and sees its DOM but not its variables. It may await, one
 * at a time: browser.idle() the load event, and then a quiet network or at most 5 s browser.load(file) a
 * script from a package in the manifest's setup, such as "axe-core/axe.min.js" browser.clickable() gives
 * {nodes, clipped}: the first 1,000 that answer a click, apart from links and form controls
 * browser.press(key) a character, or Tab, Escape, Enter, Backspace, Home, End or ArrowUp and its like; or
 * one after "Shift+" browser.click(x, y) at a point in the viewport browser.screenshot() of the whole
 * page, cut at 16,384 px; gives {width, height, clipped, hash} If the page goes to another address before
 * any of the last three, the script starts again there.
 */
export type Visit = {
  pages: WebPage[];
  /** Serves the pages whose URLs start with a slash. */
  site?: Site;
  /** Overrides CSS media features, such as prefers-reduced-motion. */
  media?: { [name: string]: string };
  /** The body of an async JavaScript function, which returns at most 1 MiB of JSON. */
  script: string;
  /** For the whole visit. Zero gives the most that the host allows. */
  timeoutMs?: number;
};

/** WebPage is an HTTP or HTTPS address, and a viewport in CSS pixels. */
export type WebPage = {
  url: string;
  width: number;
  height: number;
  /** A path at which to stage the script's last screenshot as a file, if the script returns. */
  screenshot?: string;
};

/** Site is one page that the host bundles and serves. */
export type Site = {
  /** Served at /. It may refer to /bundle.js, which is a module, and to /bundle.css. */
  html: string;
  /**
   * TSX. It imports files that the plugin may read, and packages from the root's node_modules or, failing
   * that, from the manifest's setup.
   */
  entry: string;
  /** Where under the root the entry's imports start from. */
  folder?: string;
};

/** PageOutcome is what became of one page. */
export type PageOutcome = {
  /** What the script returned, unless the error says why it did not. */
  value: unknown;
  error: string;
  /** The status of the document's HTTP response. */
  status: number;
  /** The first 20 that the page did not catch. */
  exceptions: string[];
  /** The first 20 origins or schemes that the page was kept from. */
  blocked: string[];
};

/** Comparison names two PNG files that the plugin may read. */
export type Comparison = {
  before: string;
  after: string;
  /** From 0 to 1, how far apart two colours may be and count as one. Default: 0. */
  threshold?: number;
  /** A path at which to stage a picture of the changes as a file. */
  diff?: string;
};

/**
 * Difference is how two pictures differ. A file that cannot be read has no size. They are compared, and
 * the diff is written, only if they have the same width.
 */
export type Difference = {
  /** Size is that of a picture, in pixels. */
  before: Size;
  /** Size is that of a picture, in pixels. */
  after: Size;
  /** Counts pixels: not those of anti-aliasing, and all in rows that only one picture has. */
  changed: number;
};

/** Size is that of a picture, in pixels. */
export type Size = {
  width: number;
  height: number;
};

/** ClientProgressRequest is the request of client_progress. */
export type ClientProgressRequest = {
  /** Must rise from one report to the next. */
  done: number;
  /** Zero if it is not known. */
  total?: number;
  message?: string;
};

/** ClientLogRequest is the request of client_log. */
export type ClientLogRequest = {
  /** Level is how much a log message matters. */
  level: Level;
  message: string;
};

/** ClientElicitRequest is the request of client_elicit. */
export type ClientElicitRequest = {
  /** Of the plugin's choosing: 1 to 48 letters, digits, - and _. */
  name: string;
  /** Binds the answer to the name alone. Otherwise the question must be in the same words at each run. */
  loose?: boolean;
  /** Form is what to ask a person, in at most 20,000 characters. */
  params: Form;
};

/** ClientSampleRequest is the request of client_sample. */
export type ClientSampleRequest = {
  /** Of the plugin's choosing: 1 to 48 letters, digits, - and _. */
  name: string;
  /** Binds the answer to the name alone. Otherwise the question must be in the same words at each run. */
  loose?: boolean;
  /** _Sampling is the part of MCP's sampling request that a plugin may set. */
  params: Sampling;
};

/** ClientRootsResult is the result of client_roots. */
export type ClientRootsResult = {
  roots: ClientRoot[];
};

/** Level is how much a log message matters. */
export type Level = "debug" | "info" | "notice" | "warning" | "error" | "critical" | "alert" | "emergency";

/** Stale is what a client should fetch again: its lists of tools, prompts or resources, or some resources. */
export type Stale = {
  tools?: boolean;
  prompts?: boolean;
  resources?: boolean;
  /**
   * Resources whose content changed. The host finds that out by itself for a subscriber, unless the plugin
   * may use HTTP.
   */
  uris?: string[];
};

/** Question is what every question has. */
export type Question = {
  /** Of the plugin's choosing: 1 to 48 letters, digits, - and _. */
  name: string;
  /** Binds the answer to the name alone. Otherwise the question must be in the same words at each run. */
  loose?: boolean;
};

/** Form is what to ask a person, in at most 20,000 characters. */
export type Form = {
  message: string;
  /** The JSON Schema of a flat object. The host checks the answer against it. */
  requestedSchema?: unknown;
  /** Instead, a page for them to open, for what must not pass through the client. */
  url?: string;
};

/** Answer is what a person did with a form. */
export type Answer = {
  /** Action is the button that a person pressed. */
  action: Action;
  /** Fits the form's schema if they accepted it. */
  content: unknown;
};

/** Action is the button that a person pressed. */
export type Action = "accept" | "decline" | "cancel";

/** Sampling is the part of MCP's sampling request that a plugin may set. */
export type Sampling = {
  systemPrompt?: string;
  /** Their blocks are text, images and audio. */
  messages: Turn[];
  maxTokens: number;
  temperature?: number;
  stopSequences?: string[];
};

/** Sampled is a model's reply. */
export type Sampled = {
  /** Block is a piece of content beside a tool's result, or in a message. */
  content: Block;
  model: string;
  stopReason: string;
};

/** ClientRoot is a folder that the client has open. */
export type ClientRoot = {
  uri: string;
  name: string;
};

/** ContributionsMethodRequest is the request of contributions_method. */
export type ContributionsMethodRequest = {
  id: string;
};

/** ContributionsAcceptRequest is the request of contributions_accept. */
export type ContributionsAcceptRequest = {
  /** The method's id. */
  id: string;
  /** A bare artifact counts as having no verified evidence and no inputs. */
  input: Artifact | ArtifactCheck;
};

/** ContributionsRunRequest is the request of contributions_run. */
export type ContributionsRunRequest = {
  /** The check's id. */
  id: string;
  input: ArtifactCheck | GateCheck;
};

/** ContributionsImporterRequest is the request of contributions_importer. */
export type ContributionsImporterRequest = {
  path: string;
};

/** ContributionsExportRequest is the request of contributions_export. */
export type ContributionsExportRequest = {
  /** The format's id. */
  id: string;
  /** ExportReport is what an export format is given. A file must show each artifact's status and limitation. */
  input: ExportReport;
};

/** Method is a contributed method. The manifest's reference describes the fields that its author wrote. */
export type Method = {
  id: string;
  /** The plugin that contributed it. */
  plugin: string;
  version: number;
  title: string;
  summary: string;
  phases: string[];
  source?: string;
  keywords: string[];
  outputKind: string;
  node: string;
  /** What goes in each field, by name. */
  fields: { [name: string]: string };
  /** The same fields, in the order in which they were declared. */
  fieldSpecs: FieldSpec[];
  ownFigures?: string[];
  /** Its plugin's unit of support, if that names one. */
  unit?: Unit;
  edges: { [name: string]: string };
  inputs: { [name: string]: string };
  evidence: {
    items: number;
    sources: number;
    kinds: string[];
  };
  /** Layout says how an artifact is drawn. */
  layout: Layout;
  steps: Step[];
  acceptance: Rule[];
  /** Unless it is set, contributions_accept needs no evidence. */
  rulesReadEvidence?: boolean;
  skipAdvice?: string[];
  /** Changes whenever the rules or the types of the fields do, even if the version does not. */
  rulesDigest: string;
  reviewGate: string;
  limitation: string;
};

/** FieldSpec is the title and the type of one of a node's fields. */
export type FieldSpec = {
  name: string;
  title: string;
  /** One of text, number, integer, date, choice, reference and list. */
  type: string;
  required?: boolean;
  min?: number;
  max?: number;
  /** The values of a choice, or of a list's items. */
  choices?: string[];
  /**
   * The kind of input whose nodes a reference, or a list's items, name: as NODE or, to tell two inputs
   * apart, ARTIFACT/NODE.
   */
  input?: string;
};

/** Unit is what support is counted in. */
export type Unit = {
  one: string;
  many: string;
  /** "file" or "participant". */
  per: string;
};

/** Layout says how an artifact is drawn. */
export type Layout = {
  kind: string;
  groupBy?: string;
  groups: string[];
  stepBy?: string;
  steps?: string[];
  corners?: string[];
  show?: string[];
  flags?: Flag[];
  keyFindings?: string;
  rankBy?: string;
};

/** Flag makes the nodes stand out that have a value in a field. */
export type Flag = {
  field: string;
  value?: string;
  label: string;
  tone: string;
};

/** Step is one instruction of a method, and the role that follows it. */
export type Step = {
  role: string;
  instruction: string;
};

/** Rule is an acceptance rule. Its test stays with the host. */
export type Rule = {
  id: string;
  message: string;
};

/** Artifact is what a method's rules are applied to. */
export type Artifact = {
  title: string;
  nodes: Node[];
  edges: Edge[];
};

/** Node is one statement of an artifact, with the evidence that it rests on. */
export type Node = {
  id: string;
  label: string;
  detail?: string;
  /** Always text. A list has one item on each line. */
  fields: { [name: string]: string };
  evidence: Citation[];
};

/** Edge joins two nodes, by their ids. An artifact has at most one of each type from one node to another. */
export type Edge = {
  from: string;
  type: string;
  to: string;
  label?: string;
  evidence: Citation[];
};

/** Citation points at a piece of evidence. */
export type Citation = {
  /** Citation points at a piece of evidence. */
  evidenceId: string;
};

/** Failure is one way in which an artifact breaks a rule. */
export type Failure = {
  /** A path such as claims[2].id. */
  field: string;
  /** Completes a sentence that starts with the field. */
  problem: string;
  rule: string;
  message: string;
  nodeId?: string;
};

/** CheckInfo is a contributed check. The manifest's reference describes each field. */
export type CheckInfo = {
  /** As "plugin.check". */
  id: string;
  description: string;
  of: "artifact" | "gate";
  version: number;
  blocking: boolean;
  methods: string[];
  kinds: string[];
};

/** MissingChecks is a plugin whose blocking checks are required, and cannot be run. */
export type MissingChecks = {
  plugin: string;
  /** Sentences that say which checks are missing, and what a person can do about it. */
  message: string;
  fix: string;
};

/** ArtifactCheck is what a check of an artifact is given. */
export type ArtifactCheck = {
  projectId: string;
  artifactId: string;
  methodId: string;
  kind: string;
  /** What the nodes and edges cite, by id. */
  evidence: { [name: string]: CitedEvidence };
  /** What it was built on. */
  inputs?: InputArtifact[];
  title: string;
  nodes: Node[];
  edges: Edge[];
};

/** InputArtifact is the very revision of an artifact that another was built on. */
export type InputArtifact = {
  artifactId: string;
  revision: number;
  methodId: string;
  kind: string;
  title: string;
  nodes: Node[];
  edges: Edge[];
};

/** CitedEvidence is a quote, an observation or a metric. */
export type CitedEvidence = {
  kind: string;
  source: string;
  participant?: string;
  body: string;
  /** The words were found in the file at path, and it has not changed. */
  verified: boolean;
  /** The file, as the evidence shows it. */
  path?: string;
  /** Its lines there, as "4" or "4-5". Of an imported passage, only the first is known. */
  lines?: string;
  page?: number;
  /** The commit that the lines were read at. */
  commit?: string;
  /** When it was said or written, as the file gives it. */
  time?: string;
  /**
   * Equal for verified evidence from one participant or one file, by the method's unit. Absent if it shows
   * none.
   */
  origin?: string;
};

/** GateCheck is what a check of a gate is given. */
export type GateCheck = {
  projectId: string;
  from: string;
  to: string;
  /** Set when only that artifact matters, as in an export of it. */
  artifactId?: string;
  /** The caller tells advice from the findings that block. */
  withAdvice?: boolean;
};

/** ImporterInfo is a contributed importer. The manifest's reference describes each field. */
export type ImporterInfo = {
  /** As "plugin.importer". */
  id: string;
  description: string;
  extensions: string[];
  version: number;
  fallback: boolean;
};

/** ImportOrder asks for a file to be imported. */
export type ImportOrder = {
  root?: string;
  path: string;
  /** Passed on to the importer. */
  maxRows?: number;
  /** Lowers the importer's time limit. Its time also counts against the caller's limit for host functions. */
  seconds?: number;
  /** Without it, or without grants.client, the importer's progress is not reported. */
  progress?: ProgressSpan;
};

/**
 * ProgressSpan is the part of a call's progress, from one number to another of a total, that an importer's
 * is scaled to.
 */
export type ProgressSpan = {
  from: number;
  to: number;
  total: number;
  /** Sent in place of the importer's own, which could quote the file. */
  message: string;
};

/** ImportResult is a file as an importer read it. */
export type ImportResult = {
  /** The importer's id, and its version. */
  importer: string;
  version: number;
  /** The SHA-256 of the file's bytes, in hexadecimal. */
  hash: string;
  /**
   * Imported is the content of a file. Its text counts as the file's own words, so leave out what cannot be
   * read for certain, and say so in a note.
   */
  content: Imported;
};

/** ImportRequest is what an importer is told, beside the bytes. */
export type ImportRequest = {
  /** Which of its extensions the file has. */
  extension: string;
  /** If set, refuse with LIMIT_EXCEEDED as soon as the file is seen to have more rows than this. */
  maxRows?: number;
};

/**
 * Imported is the content of a file. Its text counts as the file's own words, so leave out what cannot be
 * read for certain, and say so in a note.
 */
export type Imported = {
  /** In reading order. */
  blocks: ImportedBlock[];
  /** What a person should know, such as which pages were not read. */
  notes?: string[];
};

/** ImportedBlock is one piece of a file. */
export type ImportedBlock = {
  /**
   * BlockKind is what a block is. A table is part of a document, and keeps its shape. A sheet is read as a
   * CSV file is, a row or an answer at a time.
   */
  kind: BlockKind;
  /** For a sheet, its name. */
  text?: string;
  /** Of a heading, from 1. */
  level?: number;
  /** Where it starts, from 1, if the file has pages or lines. */
  page?: number;
  line?: number;
  /** Who said or wrote a paragraph, and when, if the format records that. */
  speaker?: string;
  time?: string;
  /** The cells of a table or a sheet. A sheet has a row for each of its own, even an empty one. */
  rows?: string[][];
};

/**
 * BlockKind is what a block is. A table is part of a document, and keeps its shape. A sheet is read as a
 * CSV file is, a row or an answer at a time.
 */
export type BlockKind = "heading" | "paragraph" | "code" | "table" | "sheet";

/** FormatInfo is a contributed export format. The manifest's reference describes each field. */
export type FormatInfo = {
  /** As "plugin.name". */
  id: string;
  name: string;
  description: string;
  extension: string;
  mediaType: string;
};

/** ExportReport is what an export format is given. A file must show each artifact's status and limitation. */
export type ExportReport = {
  projectId: string;
  /** The project's name. */
  title: string;
  generatedAt: string;
  /** ExportFactcheck is the result of checking the artifacts' citations. */
  factcheck: ExportFactcheck;
  artifacts: ExportArtifact[];
  /** What the artifacts cite, by id. */
  evidence: { [name: string]: ExportEvidence };
  /**
   * The limitations of the ledger's claims that the file quotes. If it lacks one, it is asked for again with
   * that here.
   */
  claimLimitations?: OwedLimitation[];
};

/** ExportFactcheck is the result of checking the artifacts' citations. */
export type ExportFactcheck = {
  pass: boolean;
  limitation: string;
  findings: string[];
};

/** ExportArtifact is the current revision of an artifact. */
export type ExportArtifact = {
  id: string;
  revision: number;
  methodId: string;
  /** The method's title. */
  method: string;
  kind: string;
  /** Only "final" has passed review. The others are "draft" and "vetoed". */
  status: string;
  limitation: string;
  title: string;
  nodes: Node[];
  edges: Edge[];
};

/**
 * ExportEvidence is cited evidence, with its place. Of what was retracted there is only the kind and the
 * state.
 */
export type ExportEvidence = {
  kind: string;
  /** "active", "superseded" or "retracted". */
  state: string;
  source: string;
  participant?: string;
  body: string;
  verified: boolean;
  /** The file that it is in, relative to the root. */
  path?: string;
  /** Its first and last lines, from 1. */
  line?: number;
  endLine?: number;
  page?: number;
  section?: string;
  commit?: string;
};

/** Exported is a file's content: text, or else data. */
export type Exported = {
  text?: string;
  /** Bytes is binary data, in base64 with padding. */
  data?: Uint8Array;
};

/** CorpusSearchRequest is the request of corpus_search. */
export type CorpusSearchRequest = {
  query: string;
  /** The most hits to return, up to 1,000. */
  limit: number;
  /** Keeps to this folder or document. */
  under?: string;
};

/** CorpusListRequest is the request of corpus_list. */
export type CorpusListRequest = {
  /** Keeps to the paths that sort after this one. */
  after?: string;
  /** How many to return; all of them if zero. */
  limit?: number;
};

/** CorpusWordsRequest is the request of corpus_words. */
export type CorpusWordsRequest = {
  texts: string[];
};

/** CorpusParseRequest is the request of corpus_parse. */
export type CorpusParseRequest = {
  paths: string[];
  /**
   * Lower-case headings. Lines and code are filled only under these, and for the first 24 lines around the
   * title.
   */
  under?: string[];
};

/** CorpusParseTextRequest is the request of corpus_parse_text. */
export type CorpusParseTextRequest = {
  text: string;
  under?: string[];
  /** A file name, whose extension gives the format. Without one it is Markdown. */
  path?: string;
};

/** CorpusParseYamlRequest is the request of corpus_parse_yaml. */
export type CorpusParseYamlRequest = {
  text: string;
};

/** CorpusFindRequest is the request of corpus_find. */
export type CorpusFindRequest = {
  /** At most 100 phrases. */
  near: string[];
  /** In RE2's syntax, and at most 2,000 bytes. */
  pattern: string;
};

/** CorpusChangesRequest is the request of corpus_changes. */
export type CorpusChangesRequest = {
  /** The version that the last answer gave. */
  since?: string;
};

/** SearchResult is the outcome of a query. */
export type SearchResult = {
  /** The words that were looked for. */
  terms: string[];
  /** Those that no document holds. */
  unmatched: string[];
  documents: number;
  /** Counts the sections that hold any term. */
  total: number;
  hits: Hit[];
  /** The first 20 of the files that could not be read, and how many there are. */
  skipped?: Skipped[];
  skippedCount: number;
  /** The first 20 of the places that were passed over, and how many there are. */
  omitted?: Skipped[];
  omittedCount: number;
};

/** Hit is a section, shown by its line that holds most of the query. */
export type Hit = {
  path: string;
  title: string;
  heading: string;
  line: number;
  excerpt: string;
  score: number;
  /**
   * Where other editions of its page are, which match too and are left out: the newest in each of up to five
   * languages.
   */
  alsoUnder?: string[];
};

/** Listing is some of the documents, by path. */
export type Listing = {
  documents: DocumentInfo[];
  more: boolean;
  skipped: Skipped[];
  /** The folders that grants.corpus.discover found documents in. */
  folders?: string[];
  /** The first 1,000 of the places that were passed over. */
  omitted?: Skipped[];
};

/** DocumentInfo describes a document. */
export type DocumentInfo = {
  path: string;
  title: string;
  description: string;
  bytes: number;
  hash: string;
};

/**
 * Skipped is what was not read. A skipped file is granted, but too large or in an encoding that nobody
 * named. An omitted file or folder was passed over: git ignores it, say, or it is a link. A remote caller
 * is not told which.
 */
export type Skipped = {
  path: string;
  /** Sentences that say why, and which flag includes it if one does. */
  reason: string;
};

/** Span is a part of a document. */
export type Span = {
  path: string;
  /** From 1, picks the section that holds this line, with those nested in it. Zero picks the whole document. */
  line?: number;
  /** With line, picks just the lines from that one to this. */
  endLine?: number;
  /** How many characters of that to pass over. */
  offset?: number;
  /** The most characters to return. Zero reads to the end. */
  limit?: number;
};

/**
 * Passage is the text of a Span, with LF line ends. The fields from the title on are set only for a
 * section.
 */
export type Passage = {
  text: string;
  /** The length of the whole section or document. */
  characters: number;
  title: string;
  heading: string;
  /** Zero for what precedes the first heading. */
  level: number;
  startLine: number;
  endLine: number;
};

/** Word is a word as search sees it. */
export type Word = {
  /** In lower case, without accents. */
  form: string;
  /** What its inflections share. */
  stem: string;
  /** Marks a function word of English. */
  stop: boolean;
};

/** Document is a parsed document. */
export type Document = {
  path: string;
  hash: string;
  bytes: number;
  /**
   * Its YAML or TOML as JSON, or else the field list or attributes before its first subheading, by
   * lower-case name.
   */
  frontMatter?: unknown;
  /** Why the front matter cannot be read, if it cannot. */
  frontMatterError?: string;
  /** Front matter that cannot be read, as it is written. */
  frontMatterText?: string;
  /** Starts with what precedes the first heading. */
  parts: Part[];
  /** The target of each Markdown link that names no host. */
  links?: string[];
  /** Says that parsing stopped at 5,000 parts, lines or links. */
  clipped?: boolean;
};

/** Part runs from a heading to the next one of any level. */
export type Part = {
  heading: string;
  level: number;
  line: number;
  /** Says that it has no paragraph. */
  empty?: boolean;
  /** The lines of its paragraphs, without list and quotation markers. */
  lines?: Line[];
  /** Its fenced blocks. */
  code?: string[];
};

/** Line is a line of text, with its number. */
export type Line = {
  line: number;
  text: string;
};

/** Occurrence is a match of a pattern. */
export type Occurrence = {
  path: string;
  line: number;
  text: string;
  /** Says that it stands between two lines that start with three backticks. */
  fenced: boolean;
};

/** Changes is how the corpus differs from an earlier version of it. */
export type Changes<T = unknown> = {
  /** What to pass next time. */
  version: string;
  /** Says that the earlier version is unknown, so every file counts as changed. */
  all: boolean;
  changed: Change<T>[];
  removed: string[];
};

/** Change is a file that is new or has changed. */
export type Change<T = unknown> = {
  path: string;
  /** What the plugin derived from this content, if it has. */
  value?: T;
  /** Why the file cannot be read, if it cannot. */
  skipped: string;
};

/**
 * Derived is what a plugin made of a Document. It must depend on nothing but that document, its path and
 * the plugin's settings.
 */
export type Derived<T = unknown> = {
  path: string;
  hash: string;
  /** Own is a value whose type the plugin itself declares. A kit can make it a type parameter. */
  value: T;
  /** What a Ranking can require. */
  labels?: string[];
  /** Up to four texts that rank almost as the title does. Front matter is ranked only through them. */
  keywords?: string[];
  /** Runs of lines that are ranked as documents of their own, in order. The document keeps the other lines. */
  pieces?: Piece[];
};

/** Piece is a run of lines in a document, such as one entry of a log. Its first line is its title. */
export type Piece = {
  line: number;
  endLine: number;
  /** As in Derived, whose own it does not share. */
  labels?: string[];
  keywords?: string[];
};

/** Place is a document, or with a line, the Piece that starts there. */
export type Place = {
  path: string;
  line?: number;
};

/** Ranking asks for the whole documents that best answer a query. */
export type Ranking = {
  query: string;
  /** Lower-case words to leave out of the query, as function words are. */
  ignore?: string[];
  /** A document must have all of these. */
  labels?: string[];
  /** These count as lacking the labels, for what a plugin learns of one document from another. */
  except?: Place[];
  limit: number;
};

/** Ranked is the outcome of a Ranking. */
export type Ranked = {
  /** The words that were looked for. */
  terms: string[];
  /** Those that no document holds. */
  unmatched: string[];
  /** Counts the matches that have the labels. */
  total: number;
  /** Counts those that do not. */
  unlabelled: number;
  documents: Match[];
  /** The first 20 of the files that could not be read, and how many there are. */
  skipped?: Skipped[];
  skippedCount: number;
  /** The first 20 of the places that were passed over, and how many there are. */
  omitted?: Skipped[];
  omittedCount: number;
};

/** Match is a document that answers a query. */
export type Match = {
  path: string;
  /** Where its Piece starts, if it is one. */
  line?: number;
  score: number;
  /** The terms that it does not hold. */
  lacks: string[];
  /** Where the others stand. */
  fields: Fields;
  /** The heading of the excerpt's section. */
  heading: string;
  /** A heading or else a line that holds a term. It is empty if a term stands in the path, title or keywords. */
  excerpt: string;
};

/**
 * Fields is a set of places in a document, as bits: 1 for its body, 2 for a heading, 4 for its path, 8 for
 * its title, and 16, 32, 64 and 128 for the keywords of its Derived.
 */
export type Fields = number;

/** FilesReadRequest is the request of files_read. */
export type FilesReadRequest = {
  root?: string;
  path: string;
  /** A hash, or "*" for any. If the file has it, the content is left out. */
  known?: string;
  /** Asks for data instead of text. */
  binary?: boolean;
  /**
   * The encoding of a file that is not UTF-8 and has no byte order mark, by its WHATWG name, such as
   * windows-1251.
   */
  encoding?: string;
};

/** FilesReadResult is the result of files_read. */
export type FilesReadResult = {
  /** Bytes is binary data, in base64 with padding. */
  data?: Uint8Array;
  text: string;
  /** The SHA-256 of its bytes, in hexadecimal. */
  hash: string;
  /** The standard name of the encoding that was asked for, if the file needed it. */
  encoding?: string;
};

/** FilesReadObjectRequest is the request of files_read_object. */
export type FilesReadObjectRequest = {
  root?: string;
  path: string;
  /** The members to leave out. */
  without?: string[];
  /**
   * Asks instead for about 1 MiB of the items of this member. There are none past its end, or if it is
   * absent.
   */
  list?: string;
  /** The first of those items, from 0. */
  from?: number;
};

/** FilesListRequest is the request of files_list. */
export type FilesListRequest = {
  root?: string;
  /** In it, *, ? and [a-z] match within one name, and ** matches any number of folders. */
  glob: string;
};

/** FilesStatRequest is the request of files_stat. */
export type FilesStatRequest = {
  root?: string;
  paths: string[];
};

/** FilesWriteRequest is the request of files_write. */
export type FilesWriteRequest = {
  path: string;
  /** Bytes is binary data, in base64 with padding. */
  data?: Uint8Array;
  /** Adds to what this call has staged at the path, since one request is limited in size. */
  more?: boolean;
};

/** FilesOwedRequest is the request of files_owed. */
export type FilesOwedRequest = {
  path: string;
};

/** FilesCopyRequest is the request of files_copy. */
export type FilesCopyRequest = {
  root?: string;
  path: string;
  /** A path under the served root. */
  to: string;
};

/** File is a file's text, with its hash. */
export type File = {
  text: string;
  /** The SHA-256 of its bytes, in hexadecimal. */
  hash: string;
  /** The standard name of the encoding that was asked for, if the file needed it. */
  encoding?: string;
};

/** FileInfo describes a path. */
export type FileInfo = {
  path: string;
  /** FileKind is what stands at a path. Denied means that the plugin may not know. */
  kind: FileKind;
  size: number;
  /** The store keeps a file at this path, which was uploaded or written over HTTP. */
  stored?: boolean;
  /** That one is not what this call reads: for a local caller, a file on disk comes first. */
  shadowed?: boolean;
  /**
   * It is missing to this remote caller, but the disk has such a file, of this size. Only a caller that
   * shares the workspace's own records is told, so that their paths can be followed. Do not pass it on for
   * other paths.
   */
  unshared?: boolean;
};

/** FileKind is what stands at a path. Denied means that the plugin may not know. */
export type FileKind = "file" | "folder" | "missing" | "denied";

/** OwedLimitation is what must stand beside a quotation of a claim. */
export type OwedLimitation = {
  /** The claim's. */
  id: string;
  limitation: string;
  /** The ledger's path. */
  source: string;
};

/** GitLastRequest is the request of git_last. */
export type GitLastRequest = {
  paths: string[];
};

/** GitVersionsRequest is the request of git_versions. */
export type GitVersionsRequest = {
  path: string;
};

/** GitCommittedRequest is the request of git_committed. */
export type GitCommittedRequest = {
  path: string;
};

/** GitChangedRequest is the request of git_changed. */
export type GitChangedRequest = {
  since: string;
  paths: string[];
};

/** HistoryGap is why the history is absent or cut short. */
export type HistoryGap = {
  /**
   * One of no_repository, no_commits, no_git, old_git, unvouched, borrowed, unreadable, too_long and
   * shallow. Only a shallow clone has any history.
   */
  kind: string;
  /** A sentence for the user, with the remedy if there is one. */
  reason: string;
};

/** Commit is one commit. */
export type Commit = {
  id: string;
  /** The committer's time, in RFC 3339 with a numeric offset. */
  time: string;
  /** As "Name <email>". */
  author: string;
};

/** CommittedFile is a file's text, with the id of the commit that is checked out. */
export type CommittedFile = {
  commit: string;
  text: string;
};

/** FileVersion is a file as a commit left it. */
export type FileVersion = {
  id: string;
  /** Empty if the file was removed, or the version was skipped. */
  text: string;
  /**
   * Why the text was not read: a partial clone lacks it, it is not UTF-8, it is over 1 MiB, or later
   * versions hold 4 MiB.
   */
  skipped?: string;
  /**
   * A shallow clone begins at this commit. The file had this text then, but an earlier commit may have
   * written it.
   */
  boundary?: boolean;
  /** How many versions are left out just before this one. */
  omitted?: number;
  /** The committer's time, in RFC 3339 with a numeric offset. */
  time: string;
  /** As "Name <email>". */
  author: string;
};

/** HTTPRequest is an HTTP request. The host adds the secrets that the manifest declares. */
export type HTTPRequest = {
  /** GET if empty. A read-only handler can use only GET and HEAD. */
  method?: string;
  url: string;
  headers?: { [name: string]: string };
  /** Bytes is binary data, in base64 with padding. */
  body?: Uint8Array;
};

/** HTTPResponse is an HTTP response, after any redirects and with secrets blanked. */
export type HTTPResponse = {
  status: number;
  /** Names are in lower case. */
  headers: { [name: string]: string };
  /** At most 8 MiB. */
  body: Uint8Array;
};

/** LedgerGetRequest is the request of ledger_get. */
export type LedgerGetRequest = {
  /** A hash. If the ledger still has it, only its path and hash are returned. */
  known?: string;
};

/** Claims is the ledger's contents, with text trimmed and absent lists empty. */
export type Claims = {
  path: string;
  hash: string;
  /** As the file has it, if it does. */
  claimsContract: unknown;
  /** As the file has it, if it does. */
  measuredAgainst: unknown;
  claims: Claim[];
  /** Those of the product as a whole. */
  limitations: StandingLimitation[];
};

/** Claim is something that the product is said to do. */
export type Claim = {
  id: string;
  text: string;
  limitation: string;
  /** Set if the host will refuse to send this claim. It completes "its limitation ...". */
  unsound: string;
  /** ClaimEvidence is what an entry of the ledger rests on. */
  evidence: ClaimEvidence;
};

/** StandingLimitation is something that the product does not do. */
export type StandingLimitation = {
  id: string;
  headline: string;
  text: string;
  /** ClaimEvidence is what an entry of the ledger rests on. */
  evidence: ClaimEvidence;
};

/** ClaimEvidence is what an entry of the ledger rests on. */
export type ClaimEvidence = {
  /** The jobs that it serves. */
  jtbd: string[];
  tests: string[];
  docs: string[];
  repoFacts: string[];
  testName?: string;
  assertion?: string;
};

/** LedgerSource is the ledger's file as it is written. */
export type LedgerSource = {
  path: string;
  exists: boolean;
  text: string;
};

/** Violation is one way in which a value departs from a type. */
export type Violation = {
  /** A path such as claims[2].id. */
  field: string;
  /** Completes a sentence that starts with the field. */
  problem: string;
};

/** StoreGetRequest is the request of store_get. */
export type StoreGetRequest = {
  collection: string;
  /** If set, the only fields returned of a stored record. */
  fields?: string[];
  ids: string[];
};

/** StoreListRequest is the request of store_list. */
export type StoreListRequest = {
  collection: string;
  /** Keeps to one value of the collection's scope field. */
  scope?: string;
  /** Indexed fields, and what each must equal or, if it is a list, contain. */
  where?: Where;
  /** Ranks records by these words, and leaves out those with none of them. */
  search?: string;
  /** Makes a search keep to records with all of its first 32 words, and not rank them, which is far cheaper. */
  allWords?: boolean;
  /** If set, the only fields returned. Decoding is slow in a module, so ask for few. */
  fields?: string[];
  /** Reverses the order, which is that of first writing. */
  newestFirst?: boolean;
  /** The next cursor of an earlier page. */
  cursor?: string;
  /** The most records in a page: 100 if zero, and at most 10,000. */
  limit?: number;
  /** Ends a page early, though never before its first record. It is 8 MiB if zero, and at most that. */
  bytes?: number;
};

/** StoreCountRequest is the request of store_count. */
export type StoreCountRequest = {
  collection: string;
  /** An indexed field, to count the records that have each of its values. */
  by?: string;
  /** Keeps to one value of the collection's scope field. */
  scope?: string;
  /** Indexed fields, and what each must equal or, if it is a list, contain. */
  where?: Where;
  /** Ranks records by these words, and leaves out those with none of them. */
  search?: string;
  /** Makes a search keep to records with all of its first 32 words, and not rank them, which is far cheaper. */
  allWords?: boolean;
  /** If set, the only fields returned. Decoding is slow in a module, so ask for few. */
  fields?: string[];
  /** Reverses the order, which is that of first writing. */
  newestFirst?: boolean;
  /** The next cursor of an earlier page. */
  cursor?: string;
  /** The most records in a page: 100 if zero, and at most 10,000. */
  limit?: number;
  /** Ends a page early, though never before its first record. It is 8 MiB if zero, and at most that. */
  bytes?: number;
};

/** StorePutRequest is the request of store_put. */
export type StorePutRequest<T = unknown> = {
  collection: string;
  records: T[];
};

/** StoreEraseRequest is the request of store_erase. */
export type StoreEraseRequest = {
  collection: string;
  ids: string[];
  /**
   * Names to scrub with them, where they are written as names and no record that stands and is referred to
   * has them.
   */
  names?: string[];
};

/** Keys names some records. */
export type Keys = {
  collection: string;
  ids: string[];
};

/** Query selects records. */
export type Query = {
  /** Keeps to one value of the collection's scope field. */
  scope?: string;
  /** Indexed fields, and what each must equal or, if it is a list, contain. */
  where?: Where;
  /** Ranks records by these words, and leaves out those with none of them. */
  search?: string;
  /** Makes a search keep to records with all of its first 32 words, and not rank them, which is far cheaper. */
  allWords?: boolean;
  /** If set, the only fields returned. Decoding is slow in a module, so ask for few. */
  fields?: string[];
  /** Reverses the order, which is that of first writing. */
  newestFirst?: boolean;
  /** The next cursor of an earlier page. */
  cursor?: string;
  /** The most records in a page: 100 if zero, and at most 10,000. */
  limit?: number;
  /** Ends a page early, though never before its first record. It is 8 MiB if zero, and at most that. */
  bytes?: number;
};

/** Where is a filter, by field. A list of up to 100 values matches any of them. */
export type Where = { [name: string]: string | number | boolean | (string | number | boolean)[] };

/** Page is some of the records that a query selects. */
export type Page<T = unknown> = {
  records: T[];
  /** Empty on the last page. */
  nextCursor: string;
};

/** Counts says how many records a query selects. */
export type Counts = {
  total: number;
  /** How many values the field has. */
  distinct: number;
  /** The commonest of them, first. */
  groups: Group[];
};

/** Group is how many records have one value of a field. */
export type Group = {
  value: string;
  count: number;
};

// The host may leave out a default, and sends null for an empty list and base64 for bytes. These undo that.

type Read = (item: any) => any;
const bytes = (text: string | null) => Uint8Array.fromBase64(text ?? "");
const list = (items: any[] | null, read: Read) => (items ?? []).map(read);
const map = (items: object | null, read: Read) =>
  Object.fromEntries(Object.entries(items ?? {}).map(([name, item]) => [name, read(item)]));
const unlessNull = (item: any, read: Read) => (item == null ? null : read(item));

export function readAnswer(value: any) {
  value["content"] ??= null;
  return value;
}

export function readApprovalResult(value: any) {
  value["command"] ??= "";
  value["approvedBy"] ??= "";
  value["approvedAt"] ??= "";
  return value;
}

export function readArtifactCheck(value: any) {
  value["evidence"] = value["evidence"] ?? {};
  if (value["inputs"] != null) value["inputs"] = list(value["inputs"], (item) => readInputArtifact(item));
  value["nodes"] = list(value["nodes"], (item) => readNode(item));
  value["edges"] = list(value["edges"], (item) => readEdge(item));
  return value;
}

export function readBlock(value: any) {
  if (value["data"] != null) value["data"] = bytes(value["data"]);
  if (value["resource"] != null) value["resource"] = readEmbedded(value["resource"]);
  return value;
}

export function readChange(value: any) {
  value["skipped"] ??= "";
  return value;
}

export function readChanges(value: any) {
  value["all"] ??= false;
  value["changed"] ??= [];
  value["changed"] = list(value["changed"], (item) => readChange(item));
  value["removed"] = value["removed"] ?? [];
  return value;
}

export function readCheckInfo(value: any) {
  value["methods"] = value["methods"] ?? [];
  value["kinds"] = value["kinds"] ?? [];
  return value;
}

export function readClaim(value: any) {
  value["limitation"] ??= "";
  value["unsound"] ??= "";
  value["evidence"] = readClaimEvidence(value["evidence"]);
  return value;
}

export function readClaimEvidence(value: any) {
  value["jtbd"] = value["jtbd"] ?? [];
  value["tests"] = value["tests"] ?? [];
  value["docs"] = value["docs"] ?? [];
  value["repoFacts"] = value["repoFacts"] ?? [];
  return value;
}

export function readClaims(value: any) {
  value["claimsContract"] ??= null;
  value["measuredAgainst"] ??= null;
  value["claims"] ??= [];
  value["claims"] = list(value["claims"], (item) => readClaim(item));
  value["limitations"] ??= [];
  value["limitations"] = list(value["limitations"], (item) => readStandingLimitation(item));
  return value;
}

export function readClientRoot(value: any) {
  value["name"] ??= "";
  return value;
}

export function readClientRootsResult(value: any) {
  value["roots"] = list(value["roots"], (item) => readClientRoot(item));
  return value;
}

export function readCounts(value: any) {
  value["distinct"] ??= 0;
  value["groups"] = value["groups"] ?? [];
  return value;
}

export function readDocument(value: any) {
  value["parts"] = list(value["parts"], (item) => readPart(item));
  return value;
}

export function readEdge(value: any) {
  value["evidence"] = value["evidence"] ?? [];
  return value;
}

export function readEmbedded(value: any) {
  if (value["blob"] != null) value["blob"] = bytes(value["blob"]);
  return value;
}

export function readExportArtifact(value: any) {
  value["nodes"] = list(value["nodes"], (item) => readNode(item));
  value["edges"] = list(value["edges"], (item) => readEdge(item));
  return value;
}

export function readExportFactcheck(value: any) {
  value["findings"] = value["findings"] ?? [];
  return value;
}

export function readExportReport(value: any) {
  value["factcheck"] = readExportFactcheck(value["factcheck"]);
  value["artifacts"] = list(value["artifacts"], (item) => readExportArtifact(item));
  value["evidence"] = value["evidence"] ?? {};
  return value;
}

export function readExported(value: any) {
  if (value["data"] != null) value["data"] = bytes(value["data"]);
  return value;
}

export function readFileInfo(value: any) {
  value["size"] ??= 0;
  return value;
}

export function readFilesReadResult(value: any) {
  if (value["data"] != null) value["data"] = bytes(value["data"]);
  value["text"] ??= "";
  return value;
}

export function readFindings(value: any) {
  value["findings"] = value["findings"] ?? [];
  return value;
}

export function readHTTPResponse(value: any) {
  value["headers"] = value["headers"] ?? {};
  value["body"] = bytes(value["body"]);
  return value;
}

export function readImportResult(value: any) {
  value["content"] = readImported(value["content"]);
  return value;
}

export function readImported(value: any) {
  value["blocks"] = list(value["blocks"], (item) => readImportedBlock(item));
  return value;
}

export function readImportedBlock(value: any) {
  if (value["rows"] != null) value["rows"] = list(value["rows"], (item) => item ?? []);
  return value;
}

export function readImporterInfo(value: any) {
  value["extensions"] = value["extensions"] ?? [];
  return value;
}

export function readInputArtifact(value: any) {
  value["nodes"] = list(value["nodes"], (item) => readNode(item));
  value["edges"] = list(value["edges"], (item) => readEdge(item));
  return value;
}

export function readLayout(value: any) {
  value["groups"] = value["groups"] ?? [];
  return value;
}

export function readListing(value: any) {
  value["documents"] = value["documents"] ?? [];
  value["skipped"] = value["skipped"] ?? [];
  return value;
}

export function readMatch(value: any) {
  value["lacks"] = value["lacks"] ?? [];
  value["heading"] ??= "";
  value["excerpt"] ??= "";
  return value;
}

export function readMethod(value: any) {
  value["phases"] = value["phases"] ?? [];
  value["keywords"] = value["keywords"] ?? [];
  value["fields"] = value["fields"] ?? {};
  value["fieldSpecs"] = value["fieldSpecs"] ?? [];
  value["edges"] = value["edges"] ?? {};
  value["inputs"] = value["inputs"] ?? {};
  value["evidence"] = unlessNull(value["evidence"], (value) => { value["kinds"] = value["kinds"] ?? []; return value; });
  value["layout"] = readLayout(value["layout"]);
  value["steps"] = value["steps"] ?? [];
  value["acceptance"] = value["acceptance"] ?? [];
  return value;
}

export function readNode(value: any) {
  value["fields"] = value["fields"] ?? {};
  value["evidence"] = value["evidence"] ?? [];
  return value;
}

export function readOccurrence(value: any) {
  value["fenced"] ??= false;
  return value;
}

export function readPage(value: any) {
  value["records"] = value["records"] ?? [];
  value["nextCursor"] ??= "";
  return value;
}

export function readPageOutcome(value: any) {
  value["value"] ??= null;
  value["error"] ??= "";
  value["status"] ??= 0;
  value["exceptions"] = value["exceptions"] ?? [];
  value["blocked"] = value["blocked"] ?? [];
  return value;
}

export function readPart(value: any) {
  value["heading"] ??= "";
  value["level"] ??= 0;
  return value;
}

export function readPassage(value: any) {
  value["title"] ??= "";
  return value;
}

export function readRanked(value: any) {
  value["terms"] = value["terms"] ?? [];
  value["unmatched"] = value["unmatched"] ?? [];
  value["unlabelled"] ??= 0;
  value["documents"] = list(value["documents"], (item) => readMatch(item));
  value["skippedCount"] ??= 0;
  value["omittedCount"] ??= 0;
  return value;
}

export function readSampled(value: any) {
  value["content"] = readBlock(value["content"]);
  value["model"] ??= "";
  value["stopReason"] ??= "";
  return value;
}

export function readSearchResult(value: any) {
  value["terms"] = value["terms"] ?? [];
  value["unmatched"] = value["unmatched"] ?? [];
  value["hits"] = value["hits"] ?? [];
  value["skippedCount"] ??= 0;
  value["omittedCount"] ??= 0;
  return value;
}

export function readStandingLimitation(value: any) {
  value["headline"] ??= "";
  value["evidence"] = readClaimEvidence(value["evidence"]);
  return value;
}

export function readWord(value: any) {
  value["stop"] ??= false;
  return value;
}
