package sdk

// Adapter runs programs that the operator named. It needs grants.adapter, and a handler that is
// not read-only. A program has the operator's own rights, and what it does cannot be undone.
type Adapter struct{}

// Run returns the standard output, at most 1 MiB, of a program that exits with 0.
// The error's code is [CodeNotFound] if the operator has named none.
func (Adapter) Run(job AdapterJob) ([]byte, error) { return adapterRun(job) }

// Folders returns those of this call.
func (Adapter) Folders() (AdapterFolders, error) { return adapterFolders() }

// Files returns those of the scratch folder.
func (Adapter) Files() Files { return Files{root: "@scratch"} }
