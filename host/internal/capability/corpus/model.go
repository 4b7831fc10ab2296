package corpus

import (
	"crypto/rand"
	"slices"
)

// maxModels is how many tenants' models a corpus keeps. Losing one costs only time.
const maxModels = 16

// model is all that a plugin has told the corpus in one tenant's calls, and the
// index that rests on it. The documents are shared; this would be a channel if it were.
type model struct {
	tenant string
	// id is part of a version, so that a module which outlives the model derives everything again.
	id         string
	generation int // of the corpus, when it was last compared
	derived    map[*document]*derived
	lexicon    lexicon
	ahead      []*document // what indexAhead has yet to look at; nil unless it is running
	cache      cacheFile
}

// modelFor returns a tenant's model, making room for it if it is new.
func (c *Corpus) modelFor(tenant string) *model {
	var m *model
	if i := slices.IndexFunc(c.models, func(m *model) bool { return m.tenant == tenant }); i >= 0 {
		m = c.models[i]
		c.models = slices.Delete(c.models, i, i+1)
	} else if m = (&model{tenant: tenant, id: rand.Text(), derived: map[*document]*derived{}, lexicon: newLexicon()}); tenant == "" {
		m.cache.Cache = c.cache // tenants are without number, so theirs stay off the disk
	}
	if c.models = append(c.models, m); len(c.models) > maxModels {
		c.models = slices.Delete(c.models, 0, 1)
	}
	return m
}

// model returns the caller's model, less the documents that have changed or gone.
func (v *visit) model() *model {
	if v.own == nil {
		v.own = v.modelFor(v.tenant)
	}
	m := v.own
	if m.generation != v.history.generation {
		m.generation = v.history.generation
		for d := range m.derived {
			if v.files[d.Path].document != d {
				delete(m.derived, d)
			}
		}
		for d := range m.lexicon.slotOf {
			if v.files[d.Path].document != d {
				m.lexicon.remove(d)
			}
		}
	}
	return m
}

func (m *model) set(d *document, value *derived) {
	m.lexicon.remove(d)
	m.derived[d] = value
}
