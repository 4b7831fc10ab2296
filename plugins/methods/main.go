// The methods plugin keeps projects, their evidence, and the artifacts that are made from it.
//
// It never checks that cited evidence exists, or that an approval is real: the
// manifest declares those references, and the host refuses a record that breaks one.
package main

import "github.com/proviso-mcp/proviso/sdk"

func init() {
	HandleSdProjectCreate(createProject)
	HandleSdProjectList(listProjects)
	HandleSdProjectGet(getProject)
	HandleSdProjectUpdate(updateProject)
	HandleSdProjectStatusSet(setStatus)

	HandleSdEvidenceAdd(addEvidence)
	HandleSdEvidenceImport(importEvidence)
	HandleSdEvidenceList(listEvidence)
	HandleSdEvidenceGet(getEvidence)
	HandleSdEvidenceRetract(retract)

	HandleSdMethodList(listMethods)
	HandleSdMethodGet(getMethod)
	HandleSdMethodRecommend(recommend)
	HandleSdMethodRun(runMethod)
	HandleSdKnowledge(knowledge)

	HandleSdArtifactWrite(writeArtifact)
	HandleSdArtifactGet(getArtifact)
	HandleSdArtifactList(listArtifacts)
	HandleSdArtifactDiff(diffArtifact)

	HandleSdPhaseStatus(phaseStatus)
	HandleSdPhaseAdvance(advance)
	HandleSdExport(export)

	HandleRestoreCommand(restore)
	HandlePurgeCommand(purge)
	HandleCopiesCommand(listCopies)

	sdk.ListResources(listLibrary)
	HandleBookResource(readLibrary)
	HandleArticleResource(readLibrary)
	HandleReportResource(readReport)
	HandleReportAppResource(readApp)
}

func main() {}
