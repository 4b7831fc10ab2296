package main

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/sdk"
)

func (r Remaining) all() []string {
	return slices.DeleteFunc(slices.Concat(r.SourceFiles, r.Copies, r.Exports, []string{r.PseudonymMap}), func(name string) bool { return name == "" })
}

// remainingFiles returns the real paths of the files that are known to hold any of the evidence or, for nil, any of the project's.
func remainingFiles(call *sdk.Call, project engagement.Project, evidence map[string]*engagement.Evidence) (out Remaining, err error) {
	written := collect(call, Exports, project.ProjectID, &err)
	sources := collect(call, Sources, project.ProjectID, &err)
	copies := collect(call, Copies, project.ProjectID, &err)
	records, files := slices.Collect(maps.Values(evidence)), map[string]bool{}
	for _, e := range records {
		files[e.File] = true
	}
	list := func(to *[]string, name string, holds bool) {
		if (evidence == nil || holds) && !slices.Contains(out.all(), name) && exists(call, name) {
			*to = append(*to, name)
		}
	}
	for _, x := range written {
		list(&out.Exports, x.Path, slices.ContainsFunc(records, x.holds))
	}
	for _, s := range sources {
		list(&out.SourceFiles, s.Path, files[s.ID])
		list(&out.Copies, s.Path, s.CopyOf != "" && files[s.CopyOf])
	}
	for _, c := range copies {
		list(&out.Copies, c.Path, evidence[c.EvidenceID] != nil)
	}
	if project.Pseudonyms != "" && exists(call, project.Pseudonyms) {
		out.PseudonymMap = project.Pseudonyms
	}
	return out, err
}

// nameFiles puts the files that still hold the words in the answer, with no name that the pseudonym map replaces.
func (r *retraction) nameFiles() error {
	left, err := remainingFiles(r.call, r.project, r.chosen)
	if err != nil {
		return err
	}
	if fresh := r.unerased(); len(fresh) > 0 {
		for _, name := range r.findCopies(left) {
			left.Copies = append(left.Copies, name)
			err = cmp.Or(err, Copies.Put(r.call, Copy{digest(fresh[0].ID, name), r.ProjectID, name, fresh[0].ID}))
		}
	}
	r.answer.Remaining = Remaining{left.Exports, mapStrings(left.SourceFiles, r.showPath), mapStrings(left.Copies, r.showPath), r.showPath(left.PseudonymMap)}
	if len(r.answer.Pseudonymised) > 0 {
		r.notef("The paths under pseudonymised are not the real ones. The person can tell each file by its folder and size, "+
			"or list the real paths with `proviso methods copies %s`. Never run that yourself: it shows real names.", r.ProjectID)
	}
	if stored := inStore(r.call, left); len(stored) > 0 {
		r.notef(storedAdvice+" %s.", strings.Join(mapStrings(stored, r.shownPath), ", "))
	}
	return cmp.Or(err, r.noteOtherProjects(left))
}

const storedAdvice = "These files are kept in the store, words and all, until each is erased over HTTP with DELETE /files/PATH " +
	"(imports need a pseudonym map, so PUT an edited one instead):"

// inStore returns those of the files that were uploaded or exported over HTTP.
func inStore(call *sdk.Call, files Remaining) (stored []string) {
	infos, _ := call.Files.Stat(files.all()...)
	for _, info := range infos {
		if info.Stored {
			stored = append(stored, info.Path)
		}
	}
	return stored
}

// shownPath returns a path as a model may see it.
func (r *retraction) shownPath(name string) string {
	if i := slices.IndexFunc(r.sources, func(s engagement.Source) bool { return s.Path == name }); i >= 0 {
		return r.sources[i].ShownPath
	} else if r.mapErr != nil && name != r.project.Pseudonyms && name != "" {
		return "…" + path.Ext(name)
	}
	return r.names.Path(name)
}

// showPath is shownPath, and lists the path in the answer if it is not the real one.
func (r *retraction) showPath(name string) string {
	shown := r.shownPath(name)
	if shown != name {
		file := SizedFile{Path: shown}
		if infos, err := r.call.Files.Stat(name); err == nil {
			file.Bytes = int(infos[0].Size)
		}
		r.answer.Pseudonymised = append(r.answer.Pseudonymised, file)
	}
	return shown
}

// noteOtherProjects names those that have read the same files, since a retraction keeps to one project.
func (r *retraction) noteOtherProjects(left Remaining) error {
	sources, err := Sources.All(r.call, sdk.Query{Fields: []string{"projectId", "path"}})
	files, projects := slices.Concat(left.SourceFiles, left.Copies), map[string]bool{}
	for _, s := range sources {
		if s.ProjectID != r.ProjectID && slices.Contains(files, s.Path) {
			projects[s.ProjectID] = true
		}
	}
	if len(projects) > 0 {
		r.notef("These projects have evidence from the same files, and need a retraction of their own: %s.",
			strings.Join(slices.Sorted(maps.Keys(projects)), ", "))
	}
	return err
}

// listCopies is for a person, so its paths are the real ones.
func listCopies(call *sdk.Call, in CopiesCommandInput) (report sdk.Report[ProjectFiles], err error) {
	project, err := engagement.FindProject(call, in.ProjectID)
	if err != nil {
		return report, err
	}
	tombstones, err := Evidence.All(call, sdk.Query{
		Scope: in.ProjectID, Where: sdk.Where{"state": engagement.Retracted}, Fields: []string{"id", "file", "createdAt"},
	})
	report = sdk.Report[ProjectFiles]{Text: "No file is known to hold withdrawn words.", Data: ProjectFiles{ProjectID: in.ProjectID}}
	if err != nil || len(tombstones) == 0 {
		return report, err
	}
	byID := map[string]*engagement.Evidence{}
	for i, e := range tombstones {
		byID[e.ID] = &tombstones[i]
	}
	if report.Data.Remaining, err = remainingFiles(call, project, byID); len(report.Data.all()) > 0 {
		report.Text = "These files still hold withdrawn words, or the real names:\n  " + strings.Join(report.Data.all(), "\n  ")
	}
	if stored := inStore(call, report.Data.Remaining); len(stored) > 0 {
		report.Text += "\n" + storedAdvice + "\n  " + strings.Join(stored, "\n  ")
	}
	return report, err
}
