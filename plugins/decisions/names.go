package main

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/sdk"
)

const maxNamed = 10 // in one query

// named returns the records that answer to a name: as an alias, or else as a number.
func (l *library) named(name string) []*entry {
	name = strings.ToLower(strings.TrimSpace(name))
	if found := l.byAlias[name]; found != nil {
		return found
	}
	return l.numbered(record.SerialOf(name))
}

// numbered returns the records of a series, or else of one that has it for a part, as fer-adr has adr.
func (l *library) numbered(s record.Serial) []*entry {
	all := l.byNumber[s.Number]
	if s.Series == "" || len(all) == 1 && all[0].Serial == s {
		return all
	}
	if exact := keep(all, func(e *entry) bool { return e.Serial == s }); exact != nil {
		return exact
	}
	return keep(all, func(e *entry) bool { return e.In(s.Series) })
}

func keep(entries []*entry, wanted func(*entry) bool) (kept []*entry) {
	for _, e := range entries {
		if wanted(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

// answering returns the records in a log that have an anchor or id, or else the file itself.
func (e *entry) answering(anchor string) []*entry {
	if found := keep(e.members, func(m *entry) bool { return m.Anchor == anchor || strings.EqualFold(m.ID(), anchor) }); found != nil {
		return found
	}
	return []*entry{e}
}

// lookUp is named for what a caller writes, which may also be a path or the end of one, with a #fragment.
func (l *library) lookUp(name string) []*entry {
	name = strings.TrimSpace(name)
	if e := l.byPath[name]; e != nil {
		return []*entry{e}
	}
	if found := l.named(name); found != nil {
		return found
	}
	anchor := ""
	if at := strings.LastIndex(name, "#"); at > 0 {
		name, anchor = name[:at], name[at+1:]
	}
	file := path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))
	if e := l.byPath[file[1:]]; e != nil {
		return e.answering(anchor)
	}
	if found := l.named(name); found != nil {
		return found
	}
	found := keep(l.named(record.NameOf(file)), func(e *entry) bool {
		return strings.HasSuffix(strings.ToLower("/"+e.path), strings.ToLower(file))
	})
	if len(found) == 1 {
		return found[0].answering(anchor)
	}
	return found
}

// namedIn returns the records that a query names, as a whole or by some of its words.
// Inside a sentence, a plain word or a bare number is no name. Another page is named only as a file.
func (l *library) namedIn(query string) (found []*entry) {
	add := func(name string) {
		for _, e := range l.lookUp(name) {
			if len(found) < maxNamed && (e.Type != record.Unknown || path.Ext(name) != "") {
				found = withOnce(found, e)
			}
		}
	}
	add(query)
	previous := ""
	for word := range strings.FieldsFuncSeq(query, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune("\"'`‘’“”()[]<>*,;?!", c) }) {
		if word = strings.TrimRight(word, ".:"); record.SerialOf(word).Number != "" && strings.Trim(word, "#0123456789") == "" {
			if s := record.SerialOf(previous + " " + word); s.Series != "" {
				add(s.Series + "-" + s.Number)
			}
		} else if strings.ContainsFunc(word, unicode.IsLetter) && strings.ContainsAny(word, "0123456789-_./") {
			add(word)
		}
		previous = word
	}
	return found
}

// promote puts first the records that the query names, if they have the labels.
func (v visit) promote(found sdk.Ranked, ranking sdk.Ranking) (sdk.Ranked, error) {
	for _, e := range slices.Backward(v.namedIn(ranking.Query)) {
		if !e.labelled(ranking.Labels) {
			continue
		}
		alone := ranking
		alone.Labels, alone.Except = []string{addressLabel(e.address())}, nil
		own, err := v.Corpus.Rank(alone)
		if err != nil {
			return found, err
		}
		m := sdk.Match{Path: e.path, Line: e.Line, Lacks: found.Terms}
		if len(own.Documents) > 0 {
			m = own.Documents[0]
		} else {
			found.Total++
		}
		m.Fields |= sdk.InKeywords
		others := slices.DeleteFunc(found.Documents, func(other sdk.Match) bool { return v.matched(other) == e })
		found.Documents, found.Unmatched = slices.Insert(others, 0, m), nil
	}
	return found, nil
}
