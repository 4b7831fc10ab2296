package main

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/methods/internal/render"
	"github.com/proviso-mcp/proviso/sdk"
)

func (x Export) holds(e *engagement.Evidence) bool {
	if x.EvidenceIDs == nil {
		return e.CreatedAt <= x.CreatedAt
	}
	return slices.Contains(x.EvidenceIDs, e.ID) || e.Turn != "" && slices.Contains(x.EvidenceIDs, e.Turn)
}

// exporter is one call of sd_export.
type exporter struct {
	SdExportOutput
	call              *sdk.Call
	projectID, folder string
}

// The formats that are no document.
const (
	formatSVG  = "svg"
	formatJSON = "json"
)

var documents = map[string]struct {
	extension string
	render    func(render.Report) []byte
}{
	"html": {".html", render.HTML}, "docx": {".docx", render.Word}, "markdown": {".md", render.Markdown}, "csv": {".csv", render.CSV},
}

func export(call *sdk.Call, in SdExportInput) (SdExportOutput, error) {
	project, err := engagement.FindProject(call, in.ProjectID)
	if err != nil {
		return SdExportOutput{}, err
	}
	s, err := sdk.Settings[Settings](call)
	if err != nil {
		return SdExportOutput{}, err
	}
	x := &exporter{call: call, projectID: in.ProjectID, folder: path.Join(s.Exports, in.ProjectID)}
	if in.Format == formatJSON {
		err = x.writeSnapshot(project, in.ArtifactID)
	} else {
		err = x.writeReport(project, in)
	}
	return x.SdExportOutput, err
}

func (x *exporter) writeReport(project engagement.Project, in SdExportInput) error {
	report, states, err := reportOf(x.call, project, in.ArtifactID)
	if err != nil {
		return err
	}
	x.Note = "The factcheck passes, and the export states its limitation."
	if !report.Factcheck.Pass {
		x.Note = "The factcheck does not pass, and the export marks what is not final. Tell the person before they share it."
	}
	x.caution(report.Basis)
	if document, ok := documents[in.Format]; ok {
		held := []string{}
		for _, e := range report.Evidence {
			held = append(held, e.ID)
		}
		held = withTurns(held, report)
		return x.write(cmp.Or(in.ArtifactID, "report")+document.extension, held, func(owed []sdk.OwedLimitation) ([]byte, error) {
			report.ClaimLimitations = owed
			return document.render(report), nil
		})
	}
	if in.Format == formatSVG {
		return x.writePictures(report)
	}
	return x.writeContributed(report, states, in)
}

// caution adds to the note what a person should hear of the findings before they share them.
func (x *exporter) caution(basis engagement.Basis) {
	x.Note = strings.TrimSpace(x.Note + " " + basis.Note)
}

func (x *exporter) writePictures(report render.Report) error {
	if len(report.Artifacts) == 0 {
		return sdk.NotFound("artifact", x.projectID, "The project has no artifact to draw.")
	}
	for _, a := range report.Artifacts {
		held := []string{}
		for _, node := range a.Nodes {
			held = append(held, engagement.Cited(node.Node)...)
		}
		for _, edge := range a.Edges {
			held = append(held, engagement.Cited(engagement.AsNode(edge.Edge))...)
		}
		err := x.write(a.ID+".svg", withTurns(held, report), func(owed []sdk.OwedLimitation) ([]byte, error) {
			report.ClaimLimitations = owed
			return render.SVG(report, a), nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// write stages a file, and records what it holds.
func (x *exporter) write(name string, held []string, content func([]sdk.OwedLimitation) ([]byte, error)) error {
	record, err := x.stage(name, held, content)
	if err != nil {
		return err
	}
	return Exports.Put(x.call, record)
}

// stage writes the file that content makes, and makes it again for as long as it quotes a claim without the limitation.
func (x *exporter) stage(name string, held []string, content func([]sdk.OwedLimitation) ([]byte, error)) (Export, error) {
	record := Export{Path: path.Join(x.folder, name), ProjectID: x.projectID, EvidenceIDs: held, CreatedAt: engagement.Now()}
	var shown []sdk.OwedLimitation
	for {
		data, err := content(shown)
		if err != nil {
			return record, err
		}
		if err := x.call.Files.Write(record.Path, data); err != nil {
			return record, err
		}
		owed, err := x.call.Files.Owed(record.Path)
		if err != nil {
			return record, err
		}
		if owed = slices.DeleteFunc(owed, func(l sdk.OwedLimitation) bool { return slices.Contains(shown, l) }); len(owed) == 0 {
			x.Files = append(x.Files, SizedFile{record.Path, len(data)})
			return record, nil
		}
		shown = append(shown, owed...)
	}
}
