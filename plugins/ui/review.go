package main

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

const maxSelectors = 20

// note is what one snapshot leaves for a person, about some of its elements.
type note struct {
	ID      string   `json:"id"`
	Message string   `json:"message"`
	Count   int      `json:"count"`
	Regions []region `json:"regions"`
}

// reviewItem is a note, joined with its like from other snapshots.
type reviewItem struct {
	ID        string   `json:"id"`
	Message   string   `json:"message"`
	Count     int      `json:"count"` // of elements, in the snapshot that has the most
	Selectors []string `json:"selectors"`
	At        []string `json:"at"`
}

// reviewList holds what does not block, and must not pass in silence.
type reviewList []reviewItem

func (l *reviewList) add(at Place, notes ...note) {
	for _, n := range notes {
		n.Message = strings.TrimRight(n.Message, ". ")
		i := slices.IndexFunc(*l, func(item reviewItem) bool { return item.ID == n.ID && item.Message == n.Message })
		if i < 0 {
			i, *l = len(*l), append(*l, reviewItem{ID: n.ID, Message: n.Message})
		}
		item := &(*l)[i]
		selectors := unique(append(item.Selectors, selectorsOf(n.Regions)...))
		item.Selectors, item.At = selectors[:min(len(selectors), maxSelectors)], unique(append(item.At, at.key()))
		item.Count = max(item.Count, n.Count)
	}
}

func selectorsOf(regions []region) []string {
	selectors := []string{}
	for _, r := range regions {
		selectors = append(selectors, r.Selector)
	}
	return selectors
}

// sentences words one of a run's review lists. A run that was stored without it has none.
func (f fields) sentences(list string) (all []string) {
	var items reviewList
	_ = json.Unmarshal(f[list], &items) // an adapter's gates may have another shape
	for _, item := range items {
		all = append(all, item.ID+": "+item.Message+": "+cmp.Or(some(item.Selectors), "the page")+" (at "+some(item.At)+").")
	}
	return all
}
