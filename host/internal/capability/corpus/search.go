package corpus

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/capability/corpus/layout"
)

func (v *visit) search(ctx context.Context, request abi.CorpusSearchRequest) (abi.SearchResult, error) {
	documents, skipped, omitted := v.now.documents, v.now.skipped, v.omitted
	if under := path.Clean(request.Under); under != "." {
		documents = slices.DeleteFunc(slices.Clone(documents), func(d *document) bool { return !isUnder(d.Path, under) })
		elsewhere := func(s abi.Skipped) bool { return !isUnder(s.Path, under) && !isUnder(under, s.Path) }
		skipped, omitted = slices.DeleteFunc(slices.Clone(skipped), elsewhere), slices.DeleteFunc(slices.Clone(omitted), elsewhere)
	}
	if err := indexAll(ctx, documents); err != nil {
		return abi.SearchResult{}, err
	}
	q := query{text: request.Query, limit: min(max(request.Limit, 0), maxHits)}
	if v.finder != nil {
		q.language = strings.ToLower(v.finder.layout.Language)
	}
	r := rank(documents, q)
	result := abi.SearchResult{Documents: len(documents), Total: r.total}
	result.Skipped, result.SkippedCount = firstOf(skipped, maxNamed)
	result.Omitted, result.OmittedCount = firstOf(v.told(omitted), maxNamed)
	for _, t := range r.terms {
		if t.mayBeProse && t.pages == 0 {
			continue
		}
		if result.Terms = append(result.Terms, t.Form); t.pages == 0 {
			result.Unmatched = append(result.Unmatched, t.Form)
		}
	}
	for _, m := range r.matches {
		result.Hits = append(result.Hits, r.hit(m))
	}
	return result, nil
}

func isUnder(name, folder string) bool {
	rest, ok := strings.CutPrefix(name, folder)
	return folder == "." || ok && (rest == "" || rest[0] == '/')
}

// indexAll indexes the documents that are not yet.
func indexAll(ctx context.Context, documents []*document) error {
	if err := outlineAll(ctx, documents); err != nil {
		return err
	}
	stems := text.Indexer{}
	for _, d := range documents {
		if d.index != nil {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		d.index, d.edition = newIndex(d, stems), layout.EditionOf(d.Path)
	}
	return nil
}
