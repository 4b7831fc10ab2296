package main

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

// An interview is what a project has from one file in which a retraction erases something.
type interview struct {
	isTable bool
	// turns are without their words. They are not read for a table that has no questions.
	turns     map[string]engagement.Evidence
	questions map[string]*engagement.Evidence
}

func isTable(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".jsonl", ".ndjson", ".json"}, strings.ToLower(path.Ext(name)))
}

// interviewOf reads a file's records, once.
func (r *retraction) interviewOf(e *engagement.Evidence) (*interview, error) {
	if in := r.interviews[e.File]; in != nil {
		return in, nil
	}
	in := &interview{isTable: isTable(e.SourcePath), turns: map[string]engagement.Evidence{}, questions: map[string]*engagement.Evidence{}}
	if r.interviews[e.File] = in; e.File == "" {
		return in, nil
	}
	query := sdk.Query{Scope: r.ProjectID, Where: sdk.Where{"file": e.File}}
	questions, err := Context.All(r.call, query)
	for i, q := range questions {
		in.questions[q.ID] = &questions[i]
	}
	if err != nil || in.isTable && len(questions) == 0 {
		return in, err
	}
	query.Fields = []string{"id", "state", "participant", "byHand", "line", "before", "after", "column"}
	turns, err := Evidence.All(r.call, query)
	for _, t := range turns {
		in.turns[t.ID] = t
	}
	return in, err
}

// stands reports whether a turn is active, and will be afterwards.
func (r *retraction) stands(t engagement.Evidence) bool {
	return t.State == engagement.Active && r.chosen[t.ID] == nil
}

// addInterviews takes the rest of each interview in which the participant is the only one named: its header,
// and speech without a speaker. Where others are named, such speech could be theirs, so it is only pointed out.
func (r *retraction) addInterviews() error {
	firstLines := map[*interview]int{}
	for _, e := range r.unerased() {
		in, err := r.interviewOf(e)
		if err != nil {
			return err
		}
		if line, seen := firstLines[in]; r.Participant != "" && e.Participant != "" && !e.ByHand && !in.isTable && (!seen || e.Line < line) {
			firstLines[in] = e.Line
		}
	}
	var rest []string
	others := map[string]bool{}
	for in, firstLine := range firstLines {
		shared := false
		for _, t := range in.turns {
			if r.stands(t) && t.Participant != "" && !t.ByHand {
				shared, others[t.Participant] = true, true
			}
		}
		for id, t := range in.turns {
			switch {
			case t.State == engagement.Retracted, r.chosen[id] != nil:
			case !shared && !t.ByHand && (t.Participant == "" || t.Line < firstLine):
				rest = append(rest, id)
			case t.Participant == "" && r.chosen[t.Before] != nil:
				r.answer.AlsoIn = append(r.answer.AlsoIn, id)
			}
		}
	}
	if len(rest) > 0 {
		r.notef("With their interview went its header and its speech without a speaker (%s).", engagement.Counted(len(rest), "piece"))
	}
	if len(others) > 0 {
		r.notef("Others speak in the same file, and their turns were kept: %q. If one is an interviewer, retract the source too.",
			slices.Sorted(maps.Keys(others)))
	}
	return r.add(rest...)
}

// removeQuestions deletes the interviewer's turns of a file from which no evidence is left. Where some is, it blanks
// those that were put to the participant, which keeps the others' turns linked to their own questions.
func (r *retraction) removeQuestions() error {
	for _, e := range r.unerased() {
		if _, err := r.interviewOf(e); err != nil {
			return err
		}
	}
	var deleted []string
	var blanked []engagement.Evidence
	for _, in := range r.interviews {
		answered := map[string]bool{} // by somebody who stays
		for _, t := range in.turns {
			if r.stands(t) {
				answered[t.Before] = true
			}
		}
		if len(answered) == 0 {
			deleted = slices.AppendSeq(deleted, maps.Keys(in.questions))
			clear(in.questions)
		}
		for id, t := range in.turns {
			if inSurvey := t.Column != "" && t.After == ""; r.chosen[id] == nil || r.EvidenceID != "" || inSurvey {
				continue
			}
			if in.questions[t.Before] != nil && r.isAskedOnlyOf(in, t) {
				blanked = append(blanked, in.blank(t.Before, answered)...)
			}
			if q := in.questions[t.After]; q != nil && q.After == "" { // the last word, said to them
				blanked = append(blanked, in.blank(q.ID, answered)...)
			}
		}
	}
	r.answer.Questions = len(deleted) + len(blanked)
	if err := Context.Put(r.call, blanked...); err != nil || len(deleted) == 0 {
		return err
	}
	return Context.Delete(r.call, deleted...)
}

// blank takes the words out of a question and of those right before it, unless they are answered, and returns them.
func (in *interview) blank(id string, answered map[string]bool) (blanked []engagement.Evidence) {
	for q := in.questions[id]; q != nil && !answered[q.ID] && q.Body != withdrawn; q = in.questions[q.Before] {
		q.Body = withdrawn
		blanked = append(blanked, *q)
	}
	return blanked
}

// isAskedOnlyOf reports whether the question before a turn is its speaker's alone: it names them, or nobody else answers it.
func (r *retraction) isAskedOnlyOf(in *interview, first engagement.Evidence) bool {
	if r.name.Mentions(in.questions[first.Before].Body) {
		return true
	}
	t, found := first, true
	for range len(in.turns) { // a restored export may have any links
		if t, found = in.turns[t.After]; !found || r.stands(t) && t.Participant != "" {
			break
		}
	}
	return !found
}
