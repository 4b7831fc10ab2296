package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"path"
	"strconv"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/pseudonym"
	"github.com/proviso-mcp/proviso/plugins/internal/transcript"
	"github.com/proviso-mcp/proviso/sdk"
)

// reader reads a project's source files. Nothing that it returns, errors
// included, has a name that the project's pseudonym map replaces.
type reader struct {
	call      *sdk.Call
	project   engagement.Project
	names     pseudonym.Map
	namesHash string
}

func newReader(call *sdk.Call, project engagement.Project) (*reader, error) {
	r := &reader{call: call, project: project}
	if project.Pseudonyms == "" {
		return r, nil
	}
	file, err := call.Files.ReadChanged(project.Pseudonyms, "")
	if err == nil {
		r.namesHash = file.Hash
		r.names, err = pseudonym.Parse(project.Pseudonyms, file.Text)
		r.names.Salt = project.ProjectID + project.CreatedAt
	}
	if err != nil {
		return nil, sdk.Invalid("pseudonyms", "The pseudonym map %s cannot be used, so no evidence was read. %v", project.Pseudonyms, err)
	}
	return r, nil
}

// refuse words an error about a file.
func (r *reader) refuse(field, file string, err error) error {
	if known, ok := errors.AsType[*sdk.Error](err); ok {
		return sdk.Errorf(known.Code, "%s", r.names.Message(known.Message))
	}
	return sdk.Invalid(field, "%s", r.names.Message(file+": "+err.Error()))
}

// source returns the record of the file at a path, real or as a model was shown it. It may be new.
func (r *reader) source(name string) (engagement.Source, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if isMap, err := r.isMap(name); err != nil || isMap {
		return engagement.Source{}, cmp.Or[error](err, sdk.Errorf(sdk.CodeDenied, "%s is a pseudonym map, and cannot be evidence.", name))
	}
	projectID := r.project.ProjectID
	s, found, err := engagement.Sources.Get(r.call, "src-"+digest(projectID, name))
	if err == nil && !found && r.project.Pseudonyms != "" {
		var shown []engagement.Source
		if shown, err = engagement.Sources.All(r.call, sdk.Query{Scope: projectID, Where: sdk.Where{"shownPath": name}}); len(shown) == 1 {
			s, found = shown[0], true
		}
	}
	if !found {
		s = engagement.Source{ID: "src-" + digest(projectID, name), ProjectID: projectID, Path: name}
	}
	s.ShownPath = r.names.Path(s.Path)
	return s, err
}

// isMap reports whether a file is the pseudonym map of any project.
func (r *reader) isMap(name string) (bool, error) {
	n, err := engagement.Projects.Count(r.call, sdk.Query{Where: sdk.Where{"pseudonyms": name}})
	return n > 0 || name == r.project.Pseudonyms, err
}

func optionsOf(s engagement.Source) (options transcript.Options) {
	_ = json.Unmarshal([]byte(s.Options), &options) // empty before the first import
	return options
}

func encodeOptions(options transcript.Options) string {
	encoded, _ := json.Marshal(options)
	return string(encoded)
}

func (r *reader) read(s engagement.Source) (sdk.File, error) {
	if !transcript.Binary(s.Path) {
		return r.call.Files.ReadChanged(s.Path, "")
	}
	data, err := r.call.Files.ReadBytes(s.Path)
	sum := sha256.Sum256(data)
	return sdk.File{Text: string(data), Hash: hex.EncodeToString(sum[:])}, err
}

// turns parses a file, and gives each turn the record that an import would.
// An id depends on the turn's own words and not on its place, so it outlives a correction elsewhere.
func (r *reader) turns(s engagement.Source, file sdk.File) (transcript.Transcript, []engagement.Evidence, error) {
	options := optionsOf(s)
	parsed, err := r.parse(s.Path, file.Text, options)
	if err == nil {
		err = r.checkDirection(parsed.Turns)
	}
	report := r.names.NewReport()
	records, repeats, now := make([]engagement.Evidence, len(parsed.Turns)), map[[2]string]int{}, engagement.Now()
	for i := range parsed.Turns {
		t, prefix := &parsed.Turns[i], evidencePrefix
		if t.Interviewer {
			prefix = contextPrefix
		}
		t.Speaker = withoutBadge(t.Speaker)
		said := [2]string{t.Speaker, t.Text}
		repeats[said]++
		id := prefix + digest(s.ID, t.Speaker, t.Text, strconv.Itoa(repeats[said]))
		t.Speaker, t.Text = label(report.Speaker(t.Speaker, t.Line)), report.Apply(t.Text, t.Line)
		t.Source, t.Time = label(r.names.Apply(t.Source)), label(r.names.Apply(t.Time))
		records[i] = engagement.Evidence{ProjectID: s.ProjectID, File: s.ID, Column: strings.ToLower(options.Columns.Text), Turn: id, Shown: engagement.Shown{
			ID: id, Kind: t.Kind, Source: cmp.Or(t.Source, s.ShownPath), Participant: participantOf(*t, s.ShownPath), Body: t.Text,
			Verified: true, State: engagement.Active, SourcePath: s.ShownPath, SourceHash: file.Hash, Line: t.Line, Time: t.Time, CreatedAt: now,
		}}
		for _, tag := range t.Tags {
			records[i].Tags = append(records[i].Tags, engagement.Clip(r.names.Apply(tag), 100))
		}
	}
	parsed.Notes = append(each(parsed.Notes, r.names.Message), report.Notes()...)
	return parsed, records, err
}

// label returns a cell as a record can hold it.
func label(cell string) string {
	const longest = 200
	if len(cell) > longest {
		return engagement.Clip(cell, longest)
	}
	return cell
}
