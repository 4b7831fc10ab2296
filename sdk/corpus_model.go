package sdk

// ChangesSince lets a plugin keep a model of its corpus in a package variable. Pass "" the first time.
func ChangesSince[T any](_ *Call, version string) (Changes[T], error) {
	return corpusChanges[T](corpusChangesRequest{Since: version})
}

// Derive asks the host to keep values, in memory and in its cache, until their documents or the plugin change.
func Derive[T any](_ *Call, values ...Derived[T]) error {
	return sendInBatches(importCorpusDerive, []Derived[T]{}, values)
}

// The places. InKeywords<<i is Keywords[i] of [Derived].
const (
	InBody Fields = 1 << iota
	InHeading
	InPath
	InTitle
	InKeywords
)

// Rank returns, best first, the documents that hold every term, and others that score
// at least half as much as the best. A term finds its inflections and any word that starts with it.
func (Corpus) Rank(ranking Ranking) (Ranked, error) { return corpusRank(ranking) }
