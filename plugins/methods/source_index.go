package main

import (
	"cmp"
	"slices"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// sourceIndex holds a project's sources as this call has left them, which the store's lists do not show.
type sourceIndex struct {
	all    []*engagement.Source
	byID   map[string]*engagement.Source
	byPath map[string]*engagement.Source
	// byDigest leads from each digest of a fingerprint to the sources that have had it.
	byDigest map[string][]*engagement.Source
}

func (x *sourceIndex) put(s engagement.Source) {
	held := x.byID[s.ID]
	if held == nil {
		held = new(engagement.Source)
		x.all, x.byID[s.ID] = append(x.all, held), held
	} else if x.byPath[held.Path] == held {
		delete(x.byPath, held.Path)
	}
	*held, x.byPath[s.Path] = s, held
	for _, key := range digestsOf(s.Fingerprint) {
		x.byDigest[key] = append(x.byDigest[key], held)
	}
}

func digestsOf(f engagement.Fingerprint) []string {
	return slices.DeleteFunc(append([]string{f.Bytes, f.Words}, f.Turns...), func(key string) bool { return key == "" })
}

// like returns the sources with evidence of their own that have had anything in common with a fingerprint.
func (x *sourceIndex) like(f engagement.Fingerprint) (found []engagement.Source) {
	seen := map[*engagement.Source]bool{}
	for _, key := range digestsOf(f) {
		for _, s := range x.byDigest[key] {
			if !seen[s] && !isSkippedCopy(*s) {
				found, seen[s] = append(found, *s), true
			}
		}
	}
	return found
}

// isSkippedCopy is true of a file that was left out because another source has all of it.
func isSkippedCopy(s engagement.Source) bool { return s.CopyOf != "" && s.Imported == "" }

// loadSources fills r.index.
func (r *reader) loadSources() error {
	if r.index != nil {
		return nil
	}
	query := sdk.Query{Scope: r.project.ProjectID, Fields: []string{"id"}}
	listed, err := Sources.All(r.call, query)
	if err != nil {
		return err
	}
	ids := make([]string, len(listed))
	for i, s := range listed {
		ids[i] = s.ID
	}
	sources, err := getInBatches(r.call, Sources, ids) // unlike a list, this sees the call's own writes
	if err != nil {
		return err
	}
	r.index = &sourceIndex{
		byID: map[string]*engagement.Source{}, byPath: map[string]*engagement.Source{},
		byDigest: map[string][]*engagement.Source{},
	}
	for _, s := range sources {
		if s.Fingerprint.Bytes == "" { // it was only quoted from, or imported before sources had fingerprints
			e, err := r.anyEvidence(sdk.Where{"file": s.ID, "state": engagement.Active})
			if err != nil {
				return err
			}
			s.Fingerprint.Bytes = e.SourceHash
		}
		r.index.put(s)
	}
	return nil
}

// anyEvidence returns the newest record that a filter selects, or else the zero value.
func (r *reader) anyEvidence(where sdk.Where) (engagement.Evidence, error) {
	page, err := Evidence.List(r.call, sdk.Query{Scope: r.project.ProjectID, Where: where, NewestFirst: true, Limit: 1})
	return append(page.Records, engagement.Evidence{})[0], err
}

func (r *reader) saveSource(s engagement.Source) error {
	r.index.put(s)
	return Sources.Put(r.call, s)
}

// source returns the record of the file at a path, real or as a model was shown it. It may be new.
// For a file that was renamed or copied, it is the record that the project has of the original.
func (r *reader) source(name string) (engagement.Source, error) {
	s, err := r.sourceAt(cleanPath(name))
	if err != nil || r.index.byID[s.ID] != nil && !isSkippedCopy(s) {
		return s, err
	}
	if _, err := r.followRenames([]string{s.Path}); err != nil {
		return s, err
	}
	hash := r.hashOf(s.Path)
	for _, original := range r.index.like(engagement.Fingerprint{Bytes: hash}) {
		if r.hashOf(original.Path) == hash {
			return r.sourceAt(original.Path)
		}
	}
	return s, nil
}

// sourceAt returns the record that has a path, or else a new one.
func (r *reader) sourceAt(name string) (s engagement.Source, err error) {
	if isMap, err := r.isMap(name); err != nil || isMap {
		return s, cmp.Or[error](err, sdk.Errorf(sdk.CodeDenied, "%s is a pseudonym map, and cannot be evidence.", name))
	}
	if err := r.loadSources(); err != nil {
		return s, err
	}
	held := r.index.byPath[name]
	if held == nil && r.project.Pseudonyms != "" {
		held = r.shownAs(name)
	}
	if held != nil {
		s = *held
	} else if s, err = r.newSource(name); err != nil {
		return s, err
	}
	if s.Fingerprint.Words == "" {
		s.Fingerprint.Bytes = "" // loadSources took it from the evidence, and it is not to be stored
	}
	s.ShownPath = r.names.Path(s.Path)
	return s, nil
}

// shownAs returns the one source that a model knows by a name, unless a file really has that name.
func (r *reader) shownAs(name string) *engagement.Source {
	if exists(r.call, name) {
		return nil
	}
	shown := slices.DeleteFunc(slices.Clone(r.index.all), func(s *engagement.Source) bool { return s.ShownPath != name })
	if len(shown) != 1 {
		return nil
	}
	return shown[0]
}

// newSource returns the record for a path that the project has none for. It is not stored yet.
func (r *reader) newSource(name string) (engagement.Source, error) {
	s := engagement.Source{ID: "src-" + digest(r.project.ProjectID, name), ProjectID: r.project.ProjectID, Path: name}
	// A restored project has evidence and no sources, and the file may have had another name when it got its id.
	restored, err := r.anyEvidence(sdk.Where{"sourcePath": r.names.Path(name)})
	if restored.File != "" && r.index.byID[restored.File] == nil {
		s.ID = restored.File
	}
	for r.index.byID[s.ID] != nil { // a file that had this name has moved on
		s.ID = "src-" + digest(s.ID)
	}
	return s, err
}

// hashOf is empty for a file that cannot be read. Whoever goes on to read it reports why.
func (r *reader) hashOf(name string) string {
	hash, _ := r.call.Files.Hash(name)
	return hash
}
