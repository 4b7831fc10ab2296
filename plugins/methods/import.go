package main

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/transcript"
	"github.com/proviso-mcp/proviso/sdk"
)

// mostTurns is as many as one import can write within the host's default limits.
const mostTurns = 40_000

type importRequest struct {
	ProjectID, Path, Pseudonyms, Kind string
	Tags                              []string
	transcript.Options
}

type importCounts struct {
	Imported   int `json:"imported"`
	Unchanged  int `json:"unchanged"`
	Superseded int `json:"superseded"`
	Withheld   int `json:"withheld"`
	Context    int `json:"context"`
}

type importedFile struct {
	Path   string `json:"path"`
	Format string `json:"format,omitempty"`
	importCounts
	Notes []string `json:"notes"`
}

type importAnswer struct {
	importCounts
	ReviewAgain []affected     `json:"reviewAgain"`
	Notes       []string       `json:"notes"`
	Files       []importedFile `json:"files"`
}

// importer is one call of sd_evidence_import.
type importer struct {
	*reader
	importRequest
	tags, participants *speller
	bars               map[string]bool
	superseded         map[string]bool
	turnsRead          int
	files              int
	done               int // files
}

func importEvidence(call *sdk.Call, in importRequest) (out importAnswer, err error) {
	im, err := newImporter(call, in)
	if err != nil {
		return out, err
	}
	files, notes, err := im.find()
	if err != nil {
		return out, im.refuse("path", in.Path, err)
	}
	out.Notes, im.files = notes, len(files)
	for _, name := range files {
		file, err := im.file(name)
		if err != nil {
			return out, im.refuse("path", "Nothing was imported. "+name, err)
		}
		im.done++
		out.Files = append(out.Files, file)
		out.importCounts = importCounts{
			out.Imported + file.Imported, out.Unchanged + file.Unchanged, out.Superseded + file.Superseded,
			out.Withheld + file.Withheld, out.Context + file.Context,
		}
	}
	im.progress(0, "Storing the evidence")
	out.ReviewAgain, err = citing(call, in.ProjectID, im.superseded)
	return out, err
}

func newImporter(call *sdk.Call, in importRequest) (*importer, error) {
	project, err := engagement.OpenProject(call, in.ProjectID)
	if err != nil {
		return nil, err
	}
	was := project
	if in.Pseudonyms != "" {
		project.Pseudonyms = path.Clean(in.Pseudonyms)
	}
	im := &importer{importRequest: in, superseded: map[string]bool{}}
	im.tags, im.participants = newSpeller(call, in.ProjectID, "tags"), newSpeller(call, in.ProjectID, "participant")
	if im.reader, err = newReader(call, project); err != nil {
		return nil, err
	}
	im.Interviewers, im.Tags = each(in.Interviewers, im.names.Speaker), im.pseudonymous(in.Tags)
	if err := im.remember(was); err != nil {
		return nil, err
	}
	im.bars, err = allBars(call, in.ProjectID)
	return im, err
}

// remember keeps in the project what holds for every file: the map, and who the interviewers are.
func (im *importer) remember(was engagement.Project) error {
	p := &im.project
	if p.PseudonymsHash != im.namesHash {
		p.PseudonymsHash, p.Interviewers = im.namesHash, each(p.Interviewers, im.names.Speaker)
		if err := im.rename(); err != nil {
			return err
		}
	}
	if im.Interviewers != nil {
		p.Interviewers = slices.DeleteFunc(slices.Clone(im.Interviewers), isAnonymous)
	}
	if p.Pseudonyms == was.Pseudonyms && p.PseudonymsHash == was.PseudonymsHash && slices.Equal(p.Interviewers, was.Interviewers) {
		return nil
	}
	return saveProject(im.call, *p)
}

// progress reports a percentage of the file under way.
func (im *importer) progress(percent int, message string) {
	im.call.Client.Progress(100*im.done+percent, 100*im.files, message)
}

var literalGlob = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`)

// find returns the file that was named, or the transcripts in the folder and notes on what else is there.
func (im *importer) find() (files, notes []string, err error) {
	name := path.Clean(strings.ReplaceAll(im.Path, `\`, "/"))
	infos, err := im.call.Files.Stat(name)
	// Reading a mistyped folder would be denied, since sources are granted by their endings.
	if err == nil && infos[0].Kind == sdk.KindMissing && !transcript.Supported(name) {
		if s, err := im.source(name); err == nil && s.Path == name { // or else it is a file's name with pseudonyms
			return nil, nil, sdk.NotFound("file", name, "There is no file or folder %q.", name)
		}
	}
	if err != nil || infos[0].Kind != sdk.KindFolder && name != "." {
		return []string{name}, nil, err
	}
	s, err := sdk.Settings[settings](im.call)
	if err != nil {
		return nil, nil, err
	}
	inside, err := im.call.Files.List(path.Join(literalGlob.Replace(name), "**"))
	var skipped []string
	for _, file := range inside {
		base := strings.ToLower(path.Base(file.Path))
		switch {
		case strings.HasPrefix(file.Path, path.Clean(s.Exports)+"/"), file.Path == im.project.Pseudonyms:
		case !transcript.Supported(base), strings.HasPrefix(base, "readme."), strings.HasPrefix(base, "~$"): // ~$ is Word's lock file
			skipped = append(skipped, file.Path)
		default:
			files = append(files, file.Path)
		}
	}
	if len(skipped) > 0 {
		notes = append(notes, engagement.Clip(fmt.Sprintf("Not read as transcripts (%d): %s", len(skipped), strings.Join(each(skipped, im.names.Path), ", ")), 1000))
	}
	if err == nil && len(files) == 0 {
		err = sdk.NotFound("file", name, "The folder %s holds no .csv, .tsv, .jsonl, .vtt, .srt, .docx, .txt or .md transcript.", name)
	}
	return files, notes, err
}

func (im *importer) file(name string) (out importedFile, err error) {
	s, err := im.source(name)
	if err != nil {
		return out, err
	}
	out.Path = s.ShownPath
	im.progress(1, "Reading "+s.ShownPath)
	content, err := im.read(s)
	if err != nil {
		return out, err
	}
	// What was said of a file before still holds, unless this call says otherwise.
	options := optionsOf(s)
	if options.Columns = cmp.Or(im.Columns, options.Columns); im.Interviewers != nil {
		options.Interviewers = im.Interviewers
	}
	s.Options = encodeOptions(options)
	inputs := digest(content.Hash, s.Options, im.namesHash, im.Kind, strings.Join(slices.Concat(im.Tags, im.project.Interviewers), "\n"))
	if inputs == s.Imported {
		out.Unchanged, err = engagement.Evidences.Count(im.call, sdk.Query{Scope: s.ProjectID, Where: sdk.Where{"file": s.ID, "state": engagement.Active}})
		out.Notes = []string{"It has not changed since it was imported."}
		return out, err
	}
	parsed, records, err := im.turns(s, content)
	if err != nil {
		return out, err
	}
	if im.turnsRead += len(records); im.turnsRead > mostTurns {
		return out, sdk.Errorf("LIMIT_EXCEEDED", "One import takes at most %d turns or rows. Nothing was imported; import it in parts.", mostTurns)
	}
	out.Format, out.Notes, s.Imported = parsed.Format, parsed.Notes, inputs
	if im.namesHash != "" && parsed.Format == "markdown" {
		out.Notes = append(out.Notes, "A documentation search may serve this Markdown file with its real names. Keep it out of the root's top level and docs/.")
	}
	im.progress(30, fmt.Sprintf("Read %s of %s", engagement.Counted(len(records), "turn"), s.ShownPath))
	if out.importCounts, err = im.reconcile(s, parsed.Turns, records); err != nil {
		return out, err
	}
	return out, engagement.Sources.Put(im.call, s)
}
