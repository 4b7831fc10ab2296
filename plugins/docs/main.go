// The docs plugin searches and serves a repository's documentation.
package main

import "github.com/proviso-mcp/proviso/sdk"

const scheme = "docs://"

func init() {
	HandleSearchDocs(searchDocs)
	sdk.ListResources(listDocuments)
	HandleDocumentResource(readDocument)
	HandleDocumentationIndexResource(readIndex)
	HandleClaimsLedgerResource(readLedger)
	HandleJobsIndexResource(readJobs)
}

func main() {}
