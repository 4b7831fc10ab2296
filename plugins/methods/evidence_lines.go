package main

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/quote"
	"github.com/proviso-mcp/proviso/plugins/internal/transcript"
	"github.com/proviso-mcp/proviso/plugins/methods/internal/secret"
	"github.com/proviso-mcp/proviso/sdk"
)

// maxBodyRunes is the length of #Text.
const maxBodyRunes = 20_000

// takeLines makes e some lines of a text file, byte for byte. If e has a body already, they must say the same.
func (r *reader) takeLines(e *engagement.Evidence, name, written string) error {
	at, ok := engagement.ParseLineRange(written)
	if !ok {
		return sdk.Invalid("lines", `lines must be one line or one range, counted from 1, such as "4" or "4-5".`)
	}
	s, file, err := r.textSource(name)
	if err != nil {
		return r.refuse("sourcePath", s.Path, err)
	}
	lines := engagement.SplitLines(file.Text)
	text := lines.Text(at)
	switch {
	case at.Last > len(lines):
		return sdk.Invalid("lines", "%s has only %s.", s.ShownPath, engagement.Counted(len(lines), "line"))
	case strings.TrimSpace(text) == "":
		return sdk.Invalid("lines", "Lines %s of %s are blank.", at, s.ShownPath)
	case utf8.RuneCountInString(text) > maxBodyRunes:
		return sdk.Invalid("lines", "Lines %s of %s have over %d characters. Cite fewer.", at, s.ShownPath, maxBodyRunes)
	}
	if line, what := secret.Find(s.Path, lines[:at.Last], at.First); line > 0 {
		return sdk.Errorf(sdk.CodeDenied, "Line %d of %s seems to hold %s, which a report must not show. "+
			"Cite the lines around it, or describe it in an observation.", line, s.ShownPath, what)
	}
	typed, anchor := e.Body, lines.Anchor(at)
	e.ID = evidencePrefix + digest(s.ID, e.Kind, e.Source, strings.ReplaceAll(text, "\r", ""), strconv.Itoa(anchor.Nth))
	e.Body, e.Verified, e.Judged, e.ParticipantUnverified = r.names.Apply(text), true, true, e.Participant != ""
	e.File, e.SourcePath, e.SourceHash = s.ID, s.ShownPath, file.Hash
	e.Line, e.Lines, e.Anchor = at.First, at.String(), anchor
	if err := r.checkSpeech(e, s, file); err != nil {
		return err
	}
	if typed != "" && !slices.Equal(strings.Fields(typed), strings.Fields(e.Body)) {
		return sdk.Errorf("QUOTE_NOT_FOUND", "Lines %s of %s are not the body that was given, so nothing was added. "+
			"Read the file again, or leave out body.", at, s.ShownPath)
	}
	committed, err := r.call.Git.Committed(s.Path)
	if committed != nil && engagement.SplitLines(committed.Text).Has(at, text) {
		e.Commit = committed.Commit
	}
	if sdk.Is(err, sdk.CodeDenied) {
		err = nil // an upload, which has no history
	}
	return cmp.Or(err, Sources.Put(r.call, s))
}

// textSource reads a file of any type as text.
func (r *reader) textSource(name string) (s engagement.Source, file sdk.File, err error) {
	// A copy of a transcript stands for its original, but two files of code that are alike are still two.
	if s, err = r.source(name); err == nil && s.Imported == "" && s.Path != cleanPath(name) {
		s, err = r.sourceAt(cleanPath(name))
	}
	if err != nil {
		return s, file, err
	}
	if secret.IsFile(s.Path) {
		return s, file, sdk.Errorf(sdk.CodeDenied, "%s is named like a file of credentials or private keys, which a report must not show.", s.ShownPath)
	}
	if importer, _ := r.importerOf(s.Path); importer != "" || transcript.Binary(s.Path) {
		return s, file, errors.New("it is not a text file, so it has no lines. Give its words as body, or import it")
	}
	if file, err = readText(r.call, s.Path, cmp.Or(r.encoding, s.Encoding)); err != nil {
		return s, file, err
	}
	s.Encoding = file.Encoding
	return s, file, cmp.Or(r.checkOrigin(s.Path, file), r.checkUnmapped(s, engagement.Fingerprint{Bytes: file.Hash}))
}

// checkSpeech holds the lines of a transcript or a document to the rules for any quote from it.
func (r *reader) checkSpeech(e *engagement.Evidence, s engagement.Source, file sdk.File) error {
	isProse := transcript.Supported(s.Path)
	if !isProse {
		s.Path += ".txt" // whatever its name, it may be a copy of a transcript that was withdrawn or pseudonymised
	}
	parsed, records, err := r.turns(s, file)
	if _, refused := errors.AsType[*sdk.Error](err); refused && (isProse || sdk.Is(err, sdk.CodeDenied)) {
		return err
	} else if err != nil {
		return nil //nolint:nilerr // it is code, JSON or a table of some other kind
	}
	for _, i := range turnsAt(*e, parsed.Turns) {
		if barred, err := isBarred(r.call, records[i]); err != nil || barred {
			return cmp.Or[error](err, errRetracted)
		}
	}
	if !isProse {
		return nil
	}
	// Labels alone do not make an interview: a log has "ERROR:" and "INFO:".
	isInterviewer := func(t transcript.Turn) bool { return t.Interviewer }
	if s.Imported != "" || slices.ContainsFunc(parsed.Turns, isInterviewer) {
		if err := attribute(e, parsed.Turns, records); err != nil {
			return err
		}
	}
	_, _, err = quote.Locate(speech(parsed.Turns), strings.TrimPrefix(e.Body, e.Participant+":"))
	if cut, misleads := errors.AsType[*quote.CutError](err); misleads {
		return sdk.Invalid("lines", "Lines %s of %s hold part of a sentence, and that %s. Cite the lines of all of it.",
			e.Lines, s.ShownPath, cut.Reason)
	}
	return nil
}

// turnsAt returns the turns that e's lines reach into.
func turnsAt(e engagement.Evidence, turns []transcript.Turn) (places []int) {
	at, _ := engagement.ParseLineRange(e.Lines)
	for i, t := range turns {
		next := i + 1
		for next < len(turns) && turns[next].Line == t.Line && t.Line <= at.Last {
			next++
		}
		reaches := t.Line <= at.Last && (next == len(turns) || turns[next].Line > at.First)
		if reaches || strings.EqualFold(path.Ext(e.SourcePath), ".json") { // whose turns are numbered by segment
			places = append(places, i)
		}
	}
	return places
}

// attribute gives lines of an interview to the one who speaks in them, so that a withdrawal finds them.
func attribute(e *engagement.Evidence, turns []transcript.Turn, records []engagement.Evidence) error {
	places := turnsAt(*e, turns)
	for _, i := range places {
		if turns[i].Interviewer || records[i].Participant != records[places[0]].Participant {
			return sdk.Invalid("lines", "Lines %s of %s have an interviewer's words, or several people's. "+
				"Cite one participant's lines, or give their words as body.", e.Lines, e.SourcePath)
		}
	}
	if len(places) > 0 && records[places[0]].Participant != "" {
		line := e.Line
		markExcerpt(e, records[places[0]])
		e.Line = line
	}
	return nil
}

// followLines finds cited lines again in a file that is being imported, and reports whether they can still be cited.
func (c *reconciliation) followLines(e *engagement.Evidence) bool {
	if c.lines == nil {
		file, err := readText(c.call, c.source.Path, c.source.Encoding)
		if err != nil {
			return false
		}
		c.lines, c.linesHash = engagement.SplitLines(file.Text), file.Hash
	}
	if c.linesHash != e.SourceHash {
		at, found := c.lines.Follow(e.Body, e.Anchor)
		if !found {
			return false
		}
		if at.String() != e.Lines {
			e.Line, e.Lines, e.Commit = at.First, at.String(), ""
		}
		e.SourceHash, e.Anchor = c.linesHash, c.lines.Anchor(at)
	}
	e.Verified, e.State = true, engagement.Active
	return attribute(e, c.turns, c.records) == nil
}
