package corpus

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

const (
	longestPattern = 2000
	mostNear       = 100
	mostFound      = 200 // in one document
	window         = 240 // bytes
)

type findRequest struct {
	Near    []string `json:"near"`
	Pattern string   `json:"pattern"`
}

type found struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Fenced bool   `json:"fenced,omitempty"`
}

// find looks for a pattern in the folded text of every document. Go's regular
// expressions are too slow to run over all of it, so it is tried only where a given phrase starts a word.
func (c *Corpus) find(ctx context.Context, request findRequest) ([]found, error) {
	if len(request.Pattern) > longestPattern || len(request.Near) > mostNear || slices.Contains(request.Near, "") {
		return nil, fault.Limit("pattern", "A pattern has at most %d bytes, and starts with one of at most %d phrases.", longestPattern, mostNear)
	}
	pattern, err := regexp.Compile(`\A(?:` + request.Pattern + `)`)
	if err != nil {
		return nil, fault.New(fault.Invalid, "The pattern cannot be used: %v.", err)
	}
	var all []found
	for _, d := range c.now.documents {
		if all = append(all, d.find(ctx, request.Near, pattern)...); len(all) > largestReply/window {
			return nil, errLargeReply
		}
	}
	return all, ctx.Err()
}

func (d *document) find(ctx context.Context, near []string, pattern *regexp.Regexp) []found {
	if d.folded == "" {
		d.folded = "\n" + text.Fold(d.text) // so that a phrase can stand for the start of any line
	}
	var all []found
	folded, seen := d.folded, map[string]bool{}
	for _, phrase := range near {
		for at := 0; len(all) < mostFound && ctx.Err() == nil; at += len(phrase) {
			next := strings.Index(folded[at:], phrase)
			if next < 0 {
				break
			}
			if at += next; isLetter(phrase[0]) && isLetter(folded[at-1]) {
				continue
			}
			if match := text.Clip(pattern.FindString(folded[at:min(at+window, len(folded))]), window); match != "" && !seen[match] {
				before := folded[:at+1]
				seen[match], all = true, append(all, found{d.Path, strings.Count(before, "\n"), match, strings.Count(before, "\n```")%2 == 1})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b found) int { return a.Line - b.Line })
	return all
}

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' }
