package abi

// Runs programs that the operator named. It needs grants.adapter, and a handler that is not read-only.
// A program has the operator's own rights, and what it does cannot be undone.
capabilities: adapter: {
	// Returns the standard output, at most 1 MiB, of a program that exits with 0.
	// It fails with NOT_FOUND if the operator has named none.
	adapter_run: {request: #AdapterJob, result: #Bytes}

	// Returns the folders of this call.
	adapter_folders: result: #AdapterFolders
}

// #AdapterJob is one run of a program.
#AdapterJob: {
	// The adapter's name in the manifest.
	name!: string
	// Its standard input.
	input!: #Bytes
	// When it is killed, with its children. Zero gives the most that the host allows.
	timeoutMs?: int
}

// #AdapterFolders are absolute paths to tell a program of.
#AdapterFolders: {
	root!: string
	// For the program's files. It is empty at first, and removed when the call ends.
	scratch!: string
}
