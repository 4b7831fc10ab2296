package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/record"
	"github.com/proviso-mcp/proviso/sdk"
)

// provenanceOf must follow datesOf.
func (v visit) provenanceOf(e *entry) (Provenance, error) {
	p, known := past.provenance[e.address()]
	if !known && past.head != "" {
		versions, err := v.Git.Versions(e.path)
		if err != nil || len(versions) == 0 {
			return Provenance{Status: e.Status}, err
		}
		// The commit at which a shallow clone begins may not be the one that wrote the text.
		if first := versions[0]; !first.Boundary {
			p.FirstCommitted, p.FirstAuthor = &first.Time, &first.Author
		}
		if last := versions[len(versions)-1]; !last.Boundary {
			p.LastCommitted, p.LastAuthor = &last.Time, &last.Author
		}
		if p.StatusHistory, err = v.statusHistory(e, versions); err != nil {
			return p, err
		}
		if !slices.ContainsFunc(versions, func(version sdk.FileVersion) bool { return version.Skipped != "" }) {
			past.provenance[e.address()] = p
		}
	}
	p.Status = e.Status
	return p, nil
}

// statusHistory has one entry for each run of versions that were not read, since any of them may have changed the status.
func (v visit) statusHistory(e *entry, versions []sdk.FileVersion) (changes []StatusChange, _ error) {
	previous, afterGap := "", false
	for _, version := range versions {
		change := StatusChange{Committed: version.Time, Author: version.Author}
		if version.Skipped != "" {
			change.Status = fmt.Sprintf("(not read: %s)", version.Skipped)
		} else {
			document, err := v.Corpus.ParseTextAs(e.path, record.Headings, version.Text)
			if err != nil {
				return nil, err
			}
			document.Path = e.path
			change.Status = e.statusIn(record.Read(document, sourceOf(v.Call, version.Text)))
			if afterGap || version.Boundary || version.Omitted > 0 {
				change.Note = "It had this status by this commit. The versions just before were not read, so the change may be older."
			}
		}
		if afterGap = version.Skipped != ""; change.Status != "" && change.Status != previous {
			changes = append(changes, change)
		}
		previous = cmp.Or(change.Status, previous)
	}
	return changes, nil
}

// statusIn returns the record's status in another version of its file.
func (e *entry) statusIn(file record.Record) string {
	if e.Line == 0 {
		return file.Own.Status
	}
	for _, member := range file.Entries {
		if member.ID() == e.ID() {
			return member.Own.Status
		}
	}
	return ""
}
