// The methods plugin keeps projects, their evidence, and the artifacts that are made from it.
//
// It never checks that cited evidence exists, or that an approval is real: the
// manifest declares those references, and the host refuses a record that breaks one.
package main

import "github.com/proviso-mcp/proviso/sdk"

func init() {
	sdk.Tool("sd_project_create", createProject)
	sdk.Tool("sd_project_list", listProjects)
	sdk.Tool("sd_project_get", getProject)
	sdk.Tool("sd_project_update", updateProject)
	sdk.Tool("sd_project_status_set", setStatus)

	sdk.Tool("sd_evidence_add", addEvidence)
	sdk.Tool("sd_evidence_import", importEvidence)
	sdk.Tool("sd_evidence_list", listEvidence)
	sdk.Tool("sd_evidence_get", getEvidence)
	sdk.Tool("sd_evidence_retract", retract)

	sdk.Tool("sd_method_list", searchMethods)
	sdk.Tool("sd_method_get", getMethod)
	sdk.Tool("sd_method_recommend", recommend)
	sdk.Tool("sd_method_run", runMethod)
	sdk.Tool("sd_knowledge", knowledge)

	sdk.Tool("sd_artifact_write", writeArtifact)
	sdk.Tool("sd_artifact_get", getArtifact)
	sdk.Tool("sd_artifact_list", listArtifacts)
	sdk.Tool("sd_artifact_diff", diffArtifact)

	sdk.Tool("sd_phase_status", phaseStatus)
	sdk.Tool("sd_phase_advance", advance)
	sdk.Tool("sd_export", export)

	sdk.Command("restore", restore)
	sdk.Command("purge", purge)
	sdk.Command("copies", listCopies)

	sdk.ListResources(listLibrary)
	sdk.Resource(booksURI+"{+path}", readLibrary)
	sdk.Resource(articlesURI+"{number}", readLibrary)
}

func main() {}

type settings struct{ Exports string }

type inProject struct{ ProjectID string }
