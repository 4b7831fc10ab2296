package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/quote"
	"github.com/proviso-mcp/proviso/plugins/internal/spelling"
	"github.com/proviso-mcp/proviso/plugins/methods/internal/overlap"
	"github.com/proviso-mcp/proviso/sdk"
)

// sample returns the chosen records whose words are searched for in other imported evidence.
// A search costs more in a larger project, so of a whole import it takes few.
func (r *retraction) sample() []*engagement.Evidence {
	const maxSearches, many, few = 100, 1000, 10
	fresh := r.unerased()
	if len(fresh) > many {
		return fresh[:few]
	}
	return fresh[:min(len(fresh), maxSearches)]
}

// addExcerpts takes in the turn that an excerpt is from, and a turn's excerpts.
func (r *retraction) addExcerpts() error {
	for _, e := range r.byHand {
		if r.chosen[e.ID] != nil && e.Turn != "" && !isContext(e.Turn) {
			if err := r.add(e.Turn); err != nil {
				return err
			}
		}
	}
	turns := map[string]bool{}
	for _, e := range r.chosen {
		turns[e.Turn] = e.Turn != ""
	}
	for _, e := range r.byHand {
		if turns[e.Turn] {
			r.chosen[e.ID] = &e
		}
	}
	return nil
}

// addCopies takes in the same words as they stand in other evidence: typed in, imported twice, or as they were before a correction.
func (r *retraction) addCopies() error {
	for _, e := range r.unerased() {
		in, err := r.interviewOf(e)
		if err != nil {
			return err
		}
		question := ""
		if q := in.questions[e.Before]; q != nil {
			question = q.Body
		}
		r.words.Add(e.Body, question)
	}
	// A ranked search also finds a part of the words, but its cost grows with all the evidence in the store.
	const maxStored, maxRanked = 10_000, 75_000 // pieces of evidence; searches times those
	stored, err := Evidence.Count(r.call, sdk.Query{})
	if err != nil {
		return err
	}
	copies := map[string]*engagement.Evidence{}
	for i, e := range r.sample() {
		ranked := e.ID == r.EvidenceID || stored <= maxStored && (i+1)*stored <= maxRanked
		alike, err := r.search(sdk.Query{Search: e.Body, AllWords: !ranked})
		if err != nil {
			return err
		}
		for _, other := range alike {
			if r.isCopy(*e, other) {
				copies[other.ID] = &other
			} else if (r.EvidenceID != "" || len(strings.Fields(e.Body)) > 3) && quote.Contains(other.Body, e.Body) {
				r.answer.AlsoIn = append(r.answer.AlsoIn, other.ID)
			}
		}
	}
	for _, typed := range r.byHand {
		runs, _ := r.words.Runs(typed.Body)
		switch {
		case len(runs) == 0, r.chosen[typed.ID] != nil, typed.File != "":
		case typed.Participant != "" && slices.ContainsFunc(runs, overlap.Run.Distinctive):
			r.answer.AlsoIn = append(r.answer.AlsoIn, typed.ID)
		case typed.Participant == "" && quote.Contains(typed.Body[runs[0].Start:runs[0].End], typed.Body):
			copies[typed.ID] = &typed
		}
	}
	err = r.noteSample()
	maps.Copy(r.chosen, copies)
	return err
}

// noteSample says so if only some of a source was searched for. A participant's other evidence goes by their name.
func (r *retraction) noteSample() error {
	searched, all := len(r.sample()), len(r.unerased())
	if r.Participant != "" || searched == all {
		return nil
	}
	inProject, err := Evidence.Count(r.call, sdk.Query{Scope: r.ProjectID})
	if inProject > len(r.chosen) {
		r.notef("Other imports were searched for %d of the %d pieces. If a file under copies was imported, retract it too.", searched, all)
	}
	return err
}

// search returns the first evidence that a search finds, but for what is to go.
func (r *retraction) search(query sdk.Query) ([]engagement.Evidence, error) {
	query.Scope, query.Limit = r.ProjectID, 20
	page, err := Evidence.List(r.call, query)
	return slices.DeleteFunc(page.Records, func(e engagement.Evidence) bool {
		return r.chosen[e.ID] != nil || e.State == engagement.Retracted
	}), err
}

// isCopy reports whether other is the same speech as e, and not another occasion with like words.
func (r *retraction) isCopy(e, other engagement.Evidence) bool {
	standingTurn := func(e engagement.Evidence) bool { return !e.ByHand && e.State == engagement.Active }
	sameFile, sameSpeaker := e.File != "" && e.File == other.File, spelling.Same(e.Participant, other.Participant)
	switch {
	case sameFile && standingTurn(e) && standingTurn(other):
		return false // two rows with the same words are two pieces of evidence
	case !sameSpeaker && other.Participant != "" && (e.Participant != "" || !other.ByHand), r.oneSource && !sameFile && other.File != "":
		return false
	case sameFile && sameSpeaker && (e.Line == other.Line || e.Time != "" && e.Time == other.Time):
		return true
	}
	// A long passage is not there by chance. A short one is, unless somebody typed it in from the same place.
	isLong := min(len(strings.Fields(e.Body)), len(strings.Fields(other.Body))) >= distinctiveWords
	sameOrigin := e.Source == other.Source || sameSpeaker && e.Participant != ""
	if other.ByHand && quote.Contains(e.Body, other.Body) {
		return sameOrigin || isLong
	}
	return sameOrigin && isLong && (quote.Contains(e.Body, other.Body) || quote.Contains(other.Body, e.Body))
}

// scrubEchoes takes the words, and the participant's name, out of the interviewer's turns that stay, and the words out of
// typed notes. The host cannot: it would not know an interviewer's echo from a question that an answer repeats.
func (r *retraction) scrubEchoes() error {
	var changed []engagement.Evidence
	for query := (sdk.Query{Scope: r.ProjectID, Limit: 1000, Fields: []string{"id", "file", "body"}}); len(r.interviews) > 0; {
		page, err := Context.List(r.call, query)
		if err != nil {
			return err
		}
		for _, q := range page.Records {
			if err := r.scrubQuestion(q); err != nil {
				return err
			}
		}
		if query.Cursor = page.NextCursor; query.Cursor == "" {
			break
		}
	}
	for _, typed := range r.byHand {
		if r.chosen[typed.ID] != nil || typed.File != "" || typed.Participant != "" {
			continue
		}
		if body, err := r.withoutEchoes(typed.Body, true); err != nil {
			return err
		} else if body != typed.Body {
			typed.Body = body
			recheckPhrases(&typed)
			changed = append(changed, typed)
		}
	}
	return Evidence.Put(r.call, changed...)
}

// scrubQuestion rewrites an interviewer's turn if it echoes the words or, in the same interview, names the participant.
func (r *retraction) scrubQuestion(q engagement.Evidence) error {
	in := r.interviews[q.File]
	if in != nil && (in.questions[q.ID] == nil || in.questions[q.ID].Body == withdrawn) {
		return nil
	}
	body, err := r.withoutEchoes(q.Body, in != nil)
	isOwn := func(name string) bool { return quote.Contains(body, name) }
	if (in != nil || slices.ContainsFunc(r.ownNames, isOwn)) && r.name.Mentions(body) {
		body = r.name.Apply(body)
	}
	if err != nil || body == q.Body {
		return err
	}
	if q, _, err = Context.Get(r.call, q.ID); err != nil {
		return err
	}
	q.Body = body
	return Context.Put(r.call, q)
}

// withoutEchoes replaces the runs of the words that no other participant has said. Near the original, a shorter run is an echo.
func (r *retraction) withoutEchoes(text string, near bool) (string, error) {
	runs, _ := r.words.Runs(text)
	for _, run := range slices.Backward(runs) {
		if !run.Distinctive() && (!near || run.Words <= distinctiveWords && !run.Whole) {
			continue
		}
		words := text[run.Start:run.End]
		alike, err := r.search(sdk.Query{Search: words, AllWords: true})
		if err != nil {
			return "", err
		}
		if !slices.ContainsFunc(alike, func(e engagement.Evidence) bool { return e.Participant != "" && quote.Contains(e.Body, words) }) {
			text = text[:run.Start] + withdrawn + text[run.End:]
		}
	}
	return text, nil
}
