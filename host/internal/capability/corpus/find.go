package corpus

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
)

const (
	maxPatternLen = 2000
	maxNear       = 100
	maxFound      = 200 // in one document
	window        = 240 // bytes
)

// find looks for a pattern in the folded text of every document. Go's regular
// expressions are too slow to run over all of it, so it is tried only where a given phrase starts a word.
func (c *Corpus) find(ctx context.Context, request abi.CorpusFindRequest) ([]abi.Occurrence, error) {
	if len(request.Pattern) > maxPatternLen || len(request.Near) > maxNear || slices.Contains(request.Near, "") {
		return nil, fault.Limit("pattern", "A pattern has at most %d bytes, and starts with one of at most %d phrases.", maxPatternLen, maxNear)
	}
	pattern, err := regexp.Compile(`\A(?:` + request.Pattern + `)`)
	if err != nil {
		return nil, fault.New(fault.Invalid, "The pattern cannot be used: %v.", err)
	}
	var all []abi.Occurrence
	for _, d := range c.now.documents {
		if all = append(all, d.find(ctx, request.Near, pattern)...); len(all) > maxReplyBytes/window {
			return nil, errLargeReply
		}
	}
	return all, ctx.Err()
}

func (d *document) find(ctx context.Context, near []string, pattern *regexp.Regexp) []abi.Occurrence {
	if d.folded == "" {
		d.folded = "\n" + text.Fold(d.text) // so that a phrase can stand for the start of any line
	}
	var all []abi.Occurrence
	folded, seen := d.folded, map[string]bool{}
	for _, phrase := range near {
		for at := 0; len(all) < maxFound && ctx.Err() == nil; at += len(phrase) {
			next := strings.Index(folded[at:], phrase)
			if next < 0 {
				break
			}
			if at += next; isLetter(phrase[0]) && isLetter(folded[at-1]) {
				continue
			}
			if match := text.Clip(pattern.FindString(folded[at:min(at+window, len(folded))]), window); match != "" && !seen[match] {
				before := folded[:at+1]
				line, fenced := strings.Count(before, "\n"), strings.Count(before, "\n```")%2 == 1
				seen[match], all = true, append(all, abi.Occurrence{Path: d.Path, Line: line, Text: match, Fenced: fenced})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b abi.Occurrence) int { return a.Line - b.Line })
	return all
}

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' }
