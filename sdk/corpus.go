package sdk

// Corpus is the documents that grants.corpus names, which the host parses,
// indexes and ranks. Every method sees the files as they are now.
type Corpus struct{}

// Search returns the sections that best answer a query in plain words: at most limit, and at most 1,000.
func (Corpus) Search(query string, limit int) (SearchResult, error) {
	return corpusSearch(corpusSearchRequest{Query: query, Limit: limit})
}

// SearchUnder is Search within one folder or document.
func (Corpus) SearchUnder(folder, query string, limit int) (SearchResult, error) {
	return corpusSearch(corpusSearchRequest{Under: folder, Query: query, Limit: limit})
}

// List returns the documents whose paths sort after the given one: limit of them, or all for 0.
func (Corpus) List(after string, limit int) (Listing, error) {
	return corpusList(corpusListRequest{After: after, Limit: limit})
}

// Files returns the documents as files, to read as they are written or to look for.
func (Corpus) Files() Files { return Files{root: "@corpus"} }

// Read returns a part of a document.
func (Corpus) Read(span Span) (Passage, error) { return corpusRead(span) }

// Words splits each text into words, for a plugin that ranks things of its own. A text may be at most 1 MiB.
func (Corpus) Words(texts ...string) ([][]Word, error) {
	return askInBatches(texts, func(some []string) ([][]Word, error) { return corpusWords(corpusWordsRequest{Texts: some}) })
}
