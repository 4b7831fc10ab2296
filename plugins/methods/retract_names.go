package main

import (
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/pseudonym"
	"github.com/proviso-mcp/proviso/plugins/internal/quote"
	"github.com/proviso-mcp/proviso/sdk"
)

// ownNames returns a name and those of its words that can only mean its bearer. It leaves
// out a code such as "P2", an ordinary word such as "Will", and what is in the name of another.
func ownNames(name string, others []string) []string {
	whole, words := pseudonym.Of(name, withdrawn), strings.Fields(name)
	return slices.DeleteFunc(append(words, name), func(part string) bool {
		isWord := (part != name || len(words) == 1) && !whole.Mentions(strings.ToLower(part))
		return isWord || strings.ContainsAny(part, "0123456789") ||
			slices.ContainsFunc(others, func(other string) bool { return quote.Contains(other, part) })
	})
}

// findMentions lists the evidence that names the participant. It is somebody else's, so it stays as it is.
func (r *retraction) findMentions() error {
	for _, name := range r.ownNames {
		alike, err := r.search(sdk.Query{Search: name, AllWords: true})
		if err != nil {
			return err
		}
		for _, e := range alike {
			if quote.Contains(e.Body, name) {
				r.answer.AlsoIn = append(r.answer.AlsoIn, e.ID)
			}
		}
	}
	return nil
}

// forgetPaths drops the path of each file that is gone and has no evidence left, since a path may hold a name.
// That of a file which is still there is how a person finds it.
func (r *retraction) forgetPaths() error {
	files, named := map[string]bool{}, false
	for _, e := range r.chosen {
		files[e.File] = e.File != ""
	}
	for _, s := range r.sources {
		if !files[s.ID] && !files[s.CopyOf] {
			continue
		}
		kept, err := r.keepsAnyOf(s)
		switch {
		case err != nil:
			return err
		case kept:
		case exists(r.call, s.Path):
			named = named || s.ShownPath != s.Path || r.name.Path(s.Path) != s.Path
		default:
			s.Path = s.ID + path.Ext(s.Path)
			s.ShownPath, s.FormerPaths, s.Options = s.Path, nil, ""
			if err := Sources.Put(r.call, s); err != nil {
				return err
			}
		}
	}
	if named {
		r.notef("A file's path has a name in it, and is stored while the file exists. Delete the file, then repeat this call.")
	}
	return r.forgetCopies()
}

// keepsAnyOf reports whether a source will still have evidence.
func (r *retraction) keepsAnyOf(s engagement.Source) (bool, error) {
	query := sdk.Query{Scope: r.ProjectID, Where: sdk.Where{"file": s.ID}, Fields: []string{"id", "state"}}
	for page, err := range Evidence.Pages(r.call, query) {
		if err != nil || slices.ContainsFunc(page, r.isKept) {
			return true, err
		}
	}
	return false, nil
}

func (r *retraction) isKept(e engagement.Evidence) bool {
	return e.State != engagement.Retracted && r.chosen[e.ID] == nil
}

// forgetCopies drops the records of the copies that have been deleted.
func (r *retraction) forgetCopies() error {
	copies, err := Copies.All(r.call, sdk.Query{Scope: r.ProjectID})
	for _, c := range copies {
		if err == nil && r.chosen[c.EvidenceID] != nil && !exists(r.call, c.Path) {
			err = Copies.Delete(r.call, c.ID)
		}
	}
	return err
}
