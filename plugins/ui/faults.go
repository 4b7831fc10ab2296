package main

import (
	"fmt"
	"strings"
)

// faults gathers blockers, so that one which several snapshots share is said once.
type faults struct {
	order  []string
	places map[string][]string
}

func (f *faults) add(at Place, format string, args ...any) {
	if f.places == nil {
		f.places = map[string][]string{}
	}
	what := strings.TrimSuffix(fmt.Sprintf(format, args...), ".")
	if f.order = append(f.order, what); at.State != "" {
		f.places[what] = append(f.places[what], at.key())
	}
}

func (f *faults) sentences() (all []string) {
	for _, what := range unique(f.order) {
		if places := f.places[what]; places != nil {
			what += " (at " + some(unique(places)) + ")"
		}
		all = append(all, what+".")
	}
	return all
}

// some names the first few items.
func some(items []string) string {
	const few = 8
	if len(items) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
	}
	return strings.Join(items, ", ")
}
