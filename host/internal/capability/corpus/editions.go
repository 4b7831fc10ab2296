package corpus

import (
	"cmp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/corpus/layout"
)

// The preferred edition of a page stands for the others if it holds this share of what the best of them holds of a query.
const (
	languageShare = 0.9 // a query's words are the best sign of its language
	versionShare  = 0.7

	oldVersionDecay = 0.8 // for a page of a numbered version
	maxAlsoUnder    = 5
)

// fold keeps one edition of each page: in the query's language or else the default one, and in the current version.
func (r *ranking) fold(pages []*page, q query) []*page {
	if !slices.ContainsFunc(pages, func(p *page) bool { return p.edition.Under != "" }) {
		return pages
	}
	groups := map[string][]*page{}
	for _, p := range pages {
		groups[p.edition.Page] = append(groups[p.edition.Page], p)
	}
	preferred, share := cmp.Or(q.language, "en"), languageShare
	if soundsEnglish(q.text) {
		preferred, share = "en", versionShare
	}
	for _, group := range groups {
		if len(group) > 1 && slices.ContainsFunc(group, func(p *page) bool { return !p.edition.IsDoubtful() }) {
			r.choose(group, q, preferred, share)
		}
	}
	return slices.DeleteFunc(pages, func(p *page) bool { return p.folded })
}

// choose marks as folded all but one edition in a group.
func (r *ranking) choose(group []*page, q query, preferred string, share float64) {
	isPreferred := func(p *page) bool { return strings.HasPrefix(cmp.Or(p.edition.Language, q.language, "en"), preferred) }
	isAsked := func(p *page) bool { return p.edition.Version != "" && namesVersion(q.text, p.edition.Version) }
	slices.SortStableFunc(group, func(a, b *page) int {
		return cmp.Or(compareBool(isPreferred(b), isPreferred(a)), strings.Compare(a.edition.Language, b.edition.Language),
			compareBool(isAsked(b), isAsked(a)), layout.CompareVersions(a.edition.Version, b.edition.Version))
	})
	language := r.firstNearBest(group, share).edition.Language
	inLanguage := slices.DeleteFunc(slices.Clone(group), func(p *page) bool { return p.edition.Language != language })
	chosen := r.firstNearBest(inLanguage, versionShare)
	named := map[string]bool{}
	for _, p := range group {
		// Two pages of one edition only have like names.
		p.folded = p.edition.Language != language || p.edition.Version != chosen.edition.Version
		if p.folded && !named[p.edition.Language] && len(named) < maxAlsoUnder {
			named[p.edition.Language], chosen.alsoUnder = true, append(chosen.alsoUnder, cmp.Or(p.edition.Under, p.Path))
		}
	}
}

// firstNearBest returns the first page that holds a share of the query, beside the page that holds most.
func (r *ranking) firstNearBest(pages []*page, share float64) *page {
	held := make([]float64, len(pages))
	for i, p := range pages {
		for _, o := range p.occurrences {
			if held[i] += r.terms[o.term].weight; r.terms[o.term].exact != "" {
				held[i] += exactBonus * r.terms[o.term].weight
			}
		}
	}
	least := share * slices.Max(held)
	return pages[slices.IndexFunc(held, func(weight float64) bool { return weight >= least })]
}

// soundsEnglish reports whether a query has two function words of English. One may be another language's too.
func soundsEnglish(query string) bool {
	count := 0
	for word := range text.Words(query) {
		if word.Stop {
			count++
		} else if text.Unspaced(word.Form) {
			return false
		}
	}
	return count >= 2
}

func namesVersion(query, version string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(query)), func(word string) bool {
		word = strings.Trim(word, "?.,:;()")
		return word == "v"+version || word == version && strings.Contains(version, ".")
	})
}
