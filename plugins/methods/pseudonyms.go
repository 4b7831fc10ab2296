package main

import (
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/transcript"
	"github.com/proviso-mcp/proviso/sdk"
)

// rename applies a new or changed map to what the project holds already.
func (r *reader) rename() error {
	query := sdk.Query{Scope: r.project.ProjectID, Limit: batch}
	for _, collection := range []sdk.Collection[engagement.Evidence]{engagement.Evidences, contextTurns} {
		for more := true; more; more = query.Cursor != "" {
			page, err := collection.List(r.call, query)
			if err == nil {
				err = collection.Put(r.call, r.renamed(page.Records)...)
			}
			if err != nil {
				return err
			}
			query.Cursor = page.NextCursor
		}
	}
	sources, err := engagement.Sources.All(r.call, query)
	for i, s := range sources {
		options := optionsOf(s)
		options.Interviewers = r.pseudonymous(options.Interviewers)
		sources[i].ShownPath, sources[i].Options = r.names.Apply(s.Path), encodeOptions(options)
	}
	if err != nil {
		return err
	}
	return engagement.Sources.Put(r.call, sources...)
}

// renamed returns those of the records that have a name to replace, with it replaced.
func (r *reader) renamed(records []engagement.Evidence) (changed []engagement.Evidence) {
	for _, e := range records {
		before := strings.Join(append([]string{e.Body, e.Participant, e.Source, e.SourcePath, e.Reason}, e.Tags...), "\n")
		if r.names.Apply(before) != before {
			e.Body, e.Participant, e.Reason = r.names.Apply(e.Body), r.names.Apply(e.Participant), r.names.Apply(e.Reason)
			e.Source, e.SourcePath, e.Tags = r.names.Apply(e.Source), r.names.Apply(e.SourcePath), r.pseudonymous(e.Tags)
			changed = append(changed, e)
		}
	}
	return changed
}

// checkSpeakers notes the speakers that the map leaves as they are. It refuses
// a map whose columns are the wrong way round, before it lets the real names through.
func (r *reader) checkSpeakers(parsed *transcript.Transcript) error {
	const mostChecked = 50
	var seen, kept []string
	for _, t := range parsed.Turns {
		if r.namesHash == "" || len(seen) == mostChecked || slices.Contains(seen, t.Speaker) {
			continue
		}
		looksReal := strings.Contains(t.Speaker, " ") && !strings.ContainsAny(t.Speaker, "0123456789")
		if seen = append(seen, t.Speaker); looksReal && r.names.Apply(t.Speaker) == t.Speaker {
			kept = append(kept, t.Speaker)
		}
	}
	replacesAny := slices.ContainsFunc(seen, func(speaker string) bool { return r.names.Apply(speaker) != speaker })
	if !replacesAny && slices.ContainsFunc(kept, r.names.Gives) {
		return sdk.Invalid("pseudonyms", "The speakers of this file are in the second column of the pseudonym map. Real names go in the first.")
	}
	if len(kept) > 0 {
		parsed.Notes = append(parsed.Notes, "The pseudonym map has no entry for "+engagement.Counted(len(kept), "speaker")+" of this file. Tell the person, if those are real names.")
	}
	return nil
}
