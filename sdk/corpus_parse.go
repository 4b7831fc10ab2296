package sdk

import "encoding/json"

// Parse returns the parts of at most 1,000 documents, by path, and passes over what is not one.
// Decoding text is slow in a module, so Lines and Code are filled only under
// the given lower-case headings, and Lines for the first 24 around the title.
func (Corpus) Parse(under []string, paths ...string) ([]Document, error) {
	return corpusParse(corpusParseRequest{Under: under, Paths: paths})
}

// ParseText is Parse for Markdown from elsewhere.
func (Corpus) ParseText(under []string, text string) (Document, error) {
	return corpusParseText(corpusParseTextRequest{Under: under, Text: text})
}

// ParseTextAs is ParseText for the format that a file's name says, such as "a.rst".
func (Corpus) ParseTextAs(path string, under []string, text string) (Document, error) {
	return corpusParseText(corpusParseTextRequest{Path: path, Under: under, Text: text})
}

// ParseYAML returns at most 64 KiB of YAML as JSON. Aliases and repeated keys are a [CodeInvalid].
func (Corpus) ParseYAML(text string) (json.RawMessage, error) {
	return corpusParseYaml(corpusParseYamlRequest{Text: text})
}

// Find tries a regular expression on the 240 bytes from each place where one of the phrases starts a word.
// It sees the text in lower case, without accents or invisible characters, and with "\n" before
// every line. It returns at most 200 distinct matches for each document.
func (Corpus) Find(phrases []string, pattern string) ([]Occurrence, error) {
	return corpusFind(corpusFindRequest{Near: phrases, Pattern: pattern})
}
