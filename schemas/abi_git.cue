package abi

// The history of the files that the plugin may read. It needs grants.git. Outside a repository, or without the
// git program, its answers are empty and not errors. Renames are not followed, and what is not committed is not seen.
capabilities: git: {
	// Returns the commit that is checked out, or "". The other answers hold until it changes.
	git_head: result: string

	// Returns the newest commit that touched each path, in order, or null for one that has none.
	git_last: {
		request: paths!: [...string]
		result: [...#Commit | null]
	}

	// Returns a file's history, oldest first: its first version and at most 199 of its latest.
	git_versions: {
		request: path!: string
		result: [...#FileVersion]
	}

	// Returns those of the files and folders that differ between a commit and the one that is checked out, even
	// paths that the plugin may only stat. Here null is not an empty list: it says that the commit cannot be found.
	git_changed: {
		request: {since!: string, paths!: [...string]}
		result: [...string] | null
	}
}

// #Commit is one commit.
#Commit: {
	id!: string
	// The committer's time, in RFC 3339 with a numeric offset.
	time!: string
	// As "Name <email>".
	author!: string
}

// #FileVersion is a file as a commit left it.
#FileVersion: {
	#Commit
	// Empty if the file was removed or is over 1 MiB, or if later versions hold 4 MiB.
	text!: string
	// Why the text is empty, for a version that is not UTF-8.
	skipped?: string
}
