package abi

// The documents that grants.corpus names, which the host parses, indexes and ranks. MDX, reStructuredText and AsciiDoc,
// known by their extensions, are read as the Markdown that they stand for, with the same line numbers.
// Every function sees the files as they are now.
capabilities: corpus: {
	// Returns the sections that best answer a query in plain words.
	corpus_search: {
		request: {
			query!: string
			// The most hits to return, up to 1,000.
			limit!: int
			// Keeps to this folder or document.
			under?: string
		}
		result: #SearchResult
	}

	// Returns documents, by path.
	corpus_list: {
		request: {
			// Keeps to the paths that sort after this one.
			after?: string
			// How many to return; all of them if zero.
			limit?: int
		}
		result: #Listing
	}

	// Returns a part of a document.
	corpus_read: {request: #Span, result: #Passage}

	// Splits each text into words, for a plugin that ranks things of its own. It takes at most 1 MiB of text.
	corpus_words: {
		request: texts!: [...string]
		result: [...[...#Word]]
	}

	// Returns the parts of at most 1,000 documents, by path, and passes over what is not one.
	corpus_parse: {
		request: {
			paths!: [...string]
			// Lower-case headings. Lines and code are filled only under these, and for the first 24 lines around the title.
			under?: [...string]
		}
		result: [...#Document]
	}

	// Parses a text from elsewhere, as corpus_parse does.
	corpus_parse_text: {
		request: {
			text!: string
			under?: [...string]
			// A file name, whose extension gives the format. Without one it is Markdown.
			path?: string
		}
		result: #Document
	}

	// Returns at most 64 KiB of YAML as JSON. Aliases and repeated keys are a VALIDATION_ERROR.
	corpus_parse_yaml: {
		request: text!: string
		result: _
	}

	// Tries a regular expression on the 240 bytes from each place where one of the phrases starts a word. It sees the
	// text in lower case, without accents or invisible characters, and with a line feed before every line.
	// It returns at most 200 distinct matches for each document.
	corpus_find: {
		request: {
			// At most 100 phrases.
			near!: [...string]
			// In RE2's syntax, and at most 2,000 bytes.
			pattern!: string
		}
		result: [...#Occurrence]
	}

	// Says what changed, so that a module can keep a model of its corpus in memory.
	corpus_changes: {
		request: {
			// The version that the last answer gave.
			since?: string
		}
		result: #Changes
	}

	// Keeps values, in the host's memory and its cache, until their documents or the plugin change.
	corpus_derive: request: [...#Derived]

	// Returns, best first, the documents that hold every term, and others that score at least half as much as the
	// best. A term finds its inflections and any word that starts with it.
	corpus_rank: {request: #Ranking, result: #Ranked}
}

// #SearchResult is the outcome of a query.
#SearchResult: {
	// The words that were looked for.
	terms!: [...string]
	// Those that no document holds.
	unmatched!: [...string]
	documents!: int
	// Counts the sections that hold any term.
	total!: int
	hits!: [...#Hit]
	// The first 20 of the files that could not be read, and how many there are.
	skipped?: [...#Skipped]
	skippedCount: *0 | int
	// The first 20 of the places that were passed over, and how many there are.
	omitted?: [...#Skipped]
	omittedCount: *0 | int
}

// #Hit is a section, shown by its line that holds most of the query.
#Hit: {
	path!:    string
	title!:   string
	heading!: string
	line!:    int
	excerpt!: string
	score!:   number
	// Where other editions of its page are, which match too and are left out: the newest in each of up to five languages.
	alsoUnder?: [...string]
}

// #Listing is some of the documents, by path.
#Listing: {
	documents!: [...#DocumentInfo]
	more!: bool
	skipped!: [...#Skipped]
	// The folders that grants.corpus.discover found documents in.
	folders?: [...string]
	// The first 1,000 of the places that were passed over.
	omitted?: [...#Skipped]
}

// #DocumentInfo describes a document.
#DocumentInfo: {
	path!:        string
	title!:       string
	description!: string
	bytes!:       int
	hash!:        string
}

// #Skipped is what was not read. A skipped file is granted, but too large or in an encoding that nobody named.
// An omitted file or folder was passed over: git ignores it, say, or it is a link. A remote caller is not told which.
#Skipped: {
	path!: string
	// Sentences that say why, and which flag includes it if one does.
	reason!: string
}

// #Span is a part of a document.
#Span: {
	path!: string
	// From 1, picks the section that holds this line, with those nested in it. Zero picks the whole document.
	line?: int
	// With line, picks just the lines from that one to this.
	endLine?: int
	// How many characters of that to pass over.
	offset?: int
	// The most characters to return. Zero reads to the end.
	limit?: int
}

// #Passage is the text of a #Span, with LF line ends. The fields from the title on are set only for a section.
#Passage: {
	text!: string
	// The length of the whole section or document.
	characters!: int
	title:       *"" | string
	heading!:    string
	// Zero for what precedes the first heading.
	level!:     int
	startLine!: int
	endLine!:   int
}

// #Word is a word as search sees it.
#Word: {
	// In lower case, without accents.
	form!: string
	// What its inflections share.
	stem!: string
	// Marks a function word of English.
	stop: *false | bool
}

// #Document is a parsed document.
#Document: {
	path!:  string
	hash!:  string
	bytes!: int
	// Its YAML or TOML as JSON, or else the field list or attributes before its first subheading, by lower-case name.
	frontMatter?: _
	// Why the front matter cannot be read, if it cannot.
	frontMatterError?: string
	// Front matter that cannot be read, as it is written.
	frontMatterText?: string
	// Starts with what precedes the first heading.
	parts!: [...#Part]
	// The target of each Markdown link that names no host.
	links?: [...string]
	// Says that parsing stopped at 5,000 parts, lines or links.
	clipped?: bool
}

// #Part runs from a heading to the next one of any level.
#Part: {
	heading: *"" | string
	level:   *0 | int
	line!:   int
	// Says that it has no paragraph.
	empty?: bool
	// The lines of its paragraphs, without list and quotation markers.
	lines?: [...#Line]
	// Its fenced blocks.
	code?: [...string]
}

// #Line is a line of text, with its number.
#Line: {
	line!: int
	text!: string
}

// #Occurrence is a match of a pattern.
#Occurrence: {
	path!: string
	line!: int
	text!: string
	// Says that it stands between two lines that start with three backticks.
	fenced: *false | bool
}

// #Changes is how the corpus differs from an earlier version of it.
#Changes: {
	// What to pass next time.
	version!: string
	// Says that the earlier version is unknown, so every file counts as changed.
	all: *false | bool
	changed: [...#Change]
	removed: [...string]
}

// #Change is a file that is new or has changed.
#Change: {
	path!: string
	// What the plugin derived from this content, if it has.
	value?: #Own @sdk(type="*T")
	// Why the file cannot be read, if it cannot.
	skipped: *"" | string
}

// #Derived is what a plugin made of a #Document. It must depend on nothing but
// that document, its path and the plugin's settings.
#Derived: {
	path!:  string
	hash!:  string
	value!: #Own
	// What a #Ranking can require.
	labels?: [...string]
	// Up to four texts that rank almost as the title does. Front matter is ranked only through them.
	keywords?: [...string]
	// Runs of lines that are ranked as documents of their own, in order. The document keeps the other lines.
	pieces?: [...#Piece]
}

// #Piece is a run of lines in a document, such as one entry of a log. Its first line is its title.
#Piece: {
	line!:    int
	endLine!: int
	// As in #Derived, whose own it does not share.
	labels?: [...string]
	keywords?: [...string]
}

// #Place is a document, or with a line, the #Piece that starts there.
#Place: {
	path!: string
	line?: int
}

// #Ranking asks for the whole documents that best answer a query.
#Ranking: {
	query!: string
	// Lower-case words to leave out of the query, as function words are.
	ignore?: [...string]
	// A document must have all of these.
	labels?: [...string]
	// These count as lacking the labels, for what a plugin learns of one document from another.
	except?: [...#Place]
	limit!: int
}

// #Ranked is the outcome of a #Ranking.
#Ranked: {
	// The words that were looked for.
	terms!: [...string]
	// Those that no document holds.
	unmatched: [...string]
	// Counts the matches that have the labels.
	total!: int
	// Counts those that do not.
	unlabelled: *0 | int
	documents!: [...#Match]
	// The first 20 of the files that could not be read, and how many there are.
	skipped?: [...#Skipped]
	skippedCount: *0 | int
	// The first 20 of the places that were passed over, and how many there are.
	omitted?: [...#Skipped]
	omittedCount: *0 | int
}

// #Match is a document that answers a query.
#Match: {
	path!: string
	// Where its #Piece starts, if it is one.
	line?:  int
	score!: number
	// The terms that it does not hold.
	lacks: [...string]
	// Where the others stand.
	fields!: #Fields
	// The heading of the excerpt's section.
	heading: *"" | string
	// A heading or else a line that holds a term. It is empty if a term stands in the path, title or keywords.
	excerpt: *"" | string
}

// #Fields is a set of places in a document, as bits: 1 for its body, 2 for a heading, 4 for its path, 8 for its title,
// and 16, 32, 64 and 128 for the keywords of its #Derived.
#Fields: int @go(type=uint8)
