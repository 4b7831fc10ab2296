package corpus

import (
	"context"
	"slices"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

const (
	mostHits     = 1000
	mostAnalysed = 1 << 20
	largestReply = 64 << 20
)

var errLargeReply error = fault.Limit("corpus", "The answer would be larger than %d MiB. Ask about fewer documents at a time.", largestReply>>20)

// visit is the corpus for the length of one call, which looks at the files at most once.
type visit struct {
	*Corpus
	looked bool
	tenant string
	own    *model // nil until it is needed
}

// View returns the granted files.
func (c *Corpus) View() confine.View { return c.view }

// Funcs returns the host functions of one call.
func (c *Corpus) Funcs(tenant string) capability.Set {
	v := &visit{Corpus: c, tenant: tenant}
	return capability.Set{
		"corpus_search":     holding(v, c.search),
		"corpus_rank":       holding(v, v.rankDocuments),
		"corpus_list":       holding(v, c.list),
		"corpus_changes":    holding(v, v.changes),
		"corpus_derive":     holding(v, v.derive),
		"corpus_parse":      holding(v, c.parse),
		"corpus_find":       holding(v, c.find),
		"corpus_read":       capability.Typed(v.read),
		"corpus_parse_text": capability.Typed(outlineText),
		"corpus_parse_yaml": capability.Typed(yamlText),
		"corpus_words":      capability.Typed(words),
	}
}

// holding runs a function with the corpus to itself, and up to date.
func holding[In, Out any](v *visit, fn func(context.Context, In) (Out, error)) capability.Func {
	return capability.Typed(func(ctx context.Context, in In) (none Out, _ error) {
		if err := v.hold(ctx); err != nil {
			return none, err
		}
		defer v.release()
		if !v.looked || !v.current {
			if err := v.refresh(ctx); err != nil {
				return none, err
			}
		}
		v.looked = true
		return fn(ctx, in)
	})
}

func (c *Corpus) hold(ctx context.Context) error {
	select {
	case c.busy <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *Corpus) release() { <-c.busy }

type searchRequest struct {
	Query string `json:"query"`
	Limit int    `json:"limit"`
}

type searchResult struct {
	Terms     []string `json:"terms"`
	Unmatched []string `json:"unmatched"`
	Documents int      `json:"documents"`
	Total     int      `json:"total"`
	Hits      []hit    `json:"hits"`
}

func (c *Corpus) search(ctx context.Context, request searchRequest) (searchResult, error) {
	if err := outlineAll(ctx, c.now.documents); err != nil {
		return searchResult{}, err
	}
	now, stems := c.now, text.Indexer{}
	for _, d := range now.documents {
		if d.index != nil {
			continue
		}
		if err := ctx.Err(); err != nil {
			return searchResult{}, err
		}
		d.index = newIndex(d, stems)
	}
	r := rank(now.documents, request.Query)
	result := searchResult{Documents: len(now.documents), Total: len(r.matches)}
	for _, t := range r.terms {
		if result.Terms = append(result.Terms, t.Form); t.pages == 0 {
			result.Unmatched = append(result.Unmatched, t.Form)
		}
	}
	for _, m := range r.matches[:min(len(r.matches), max(request.Limit, 0), mostHits)] {
		result.Hits = append(result.Hits, r.hit(m))
	}
	return result, nil
}

type listRequest struct {
	After string `json:"after"` // a path
	Limit int    `json:"limit"` // 0 for all
}

type listResult struct {
	Documents []summary `json:"documents"`
	More      bool      `json:"more"`
	Skipped   []skipped `json:"skipped"`
}

func (c *Corpus) list(ctx context.Context, request listRequest) (listResult, error) {
	result, documents := listResult{Skipped: c.now.skipped}, c.now.after(request.After)
	if result.More = request.Limit > 0 && len(documents) > request.Limit; result.More {
		documents = documents[:request.Limit]
	}
	if err := outlineAll(ctx, documents); err != nil {
		return result, err
	}
	for _, d := range documents {
		result.Documents = append(result.Documents, d.summary)
	}
	return result, nil
}

type wordsRequest struct {
	Texts []string `json:"texts"`
}

// words analyses texts as the index does, for a plugin that ranks things of its own.
func words(_ context.Context, request wordsRequest) ([][]text.Word, error) {
	all, size := make([][]text.Word, len(request.Texts)), 0
	for i, s := range request.Texts {
		if size += len(s); size > mostAnalysed {
			return nil, fault.Limit("words", "At most %d MiB of text can be analysed at once.", mostAnalysed>>20)
		}
		all[i] = slices.Collect(text.Words(s))
	}
	return all, nil
}
