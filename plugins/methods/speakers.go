package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/transcript"
)

// parse knows the interviewers by their pseudonyms, as the store and a model
// do. So one name also stands for each way in which the files write it.
func (r *reader) parse(name, content string, options transcript.Options) (transcript.Transcript, error) {
	if options.Interviewers == nil {
		options.Interviewers = r.project.Interviewers
	}
	parsed, err := transcript.Parse(name, content, options)
	seen, labels := map[string]bool{}, slices.Clone(options.Interviewers)
	for _, t := range parsed.Turns {
		if !seen[t.Speaker] && !t.Interviewer && isAmong(r.names.Speaker(withoutBadge(t.Speaker)), options.Interviewers) {
			labels = append(labels, t.Speaker)
		}
		seen[t.Speaker] = true
	}
	if len(labels) == len(options.Interviewers) {
		return parsed, err
	}
	options.Interviewers = labels
	return transcript.Parse(name, content, options)
}

// badges are what meeting software adds to a name, in some calls and not in others.
var badges = strings.Fields("guest external unverified host co-host organizer organiser presenter she/her he/him they/them")

func withoutBadge(label string) string {
	if open := strings.LastIndex(label, " ("); open > 0 && strings.HasSuffix(label, ")") && isAmong(label[open+2:len(label)-1], badges) {
		return withoutBadge(label[:open])
	}
	return label
}

var anonymousLabels = strings.Fields("a p r answer participant respondent interviewee user customer guest speaker unknown")

// isAnonymous reports whether a label stands for a different person in each file.
func isAnonymous(label string) bool {
	lower := strings.ToLower(label)
	return slices.Contains(anonymousLabels, lower) || strings.HasPrefix(lower, "speaker ") || strings.HasPrefix(lower, "speaker_") || lower == "unknown speaker"
}

// participantOf keeps "Speaker 2" of one interview apart from "Speaker 2" of another.
func participantOf(t transcript.Turn, file string) string {
	if !t.Interviewer && isAnonymous(t.Speaker) {
		return engagement.Clip(t.Speaker+" ("+cmp.Or(t.Source, file)+")", 300)
	}
	return t.Speaker
}
