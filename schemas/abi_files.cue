package abi

// Reads and writes what grants.files names. Paths are slash-separated and relative to the root, and a file may be at
// most 32 MiB. A request's root, if set, names an extra one, which cannot be written: one from grants.files.roots,
// a field in a command's paths (where "." is what the person gave), "@corpus", or an adapter's "@scratch".
capabilities: files: {
	// Returns a file as text without a byte order mark, or as it is stored. Line ends are kept.
	// Text is UTF-8, or what a byte order mark says. Any other file is a BAD_ENCODING unless its encoding is named.
	files_read: {
		request: {
			root?: string
			path!: string
			// A hash, or "*" for any. If the file has it, the content is left out.
			known?: string
			// Asks for data instead of text.
			binary?: bool
			// The encoding of a file that is not UTF-8 and has no byte order mark, by its WHATWG name, such as windows-1251.
			encoding?: string
		}
		result: {
			#File
			data?: #Bytes
		}
	}

	// Reads a JSON object in parts, so that it need not fit in the module's memory. A file that a person gave to
	// a command may be up to 256 MiB this way. One that is not a JSON object is a VALIDATION_ERROR.
	files_read_object: {
		request: {
			root?: string
			path!: string
			// The members to leave out.
			without?: [...string]
			// Asks instead for about 1 MiB of the items of this member. There are none past its end, or if it is absent.
			list?: string
			// The first of those items, from 0.
			from?: int
		}
		result: #Own
	}

	// Returns the granted regular files that match a glob, by path: at most 50,000. It follows no link.
	files_list: {
		request: {
			root?: string
			// In it, *, ? and [a-z] match within one name, and ** matches any number of folders.
			glob!: string
		}
		result: [...#FileInfo]
	}

	// Describes each path, in order. An absolute one that lies under the root comes back relative.
	files_stat: {
		request: {root?: string, paths!: [...string]}
		result: [...#FileInfo]
	}

	// Stages a file, which appears when the call commits and cannot be read before then.
	// A write that is refused fails the whole call.
	files_write: request: {
		path!: string
		data?: #Bytes
		// Adds to what this call has staged at the path, since one request is limited in size.
		more?: bool
	}

	// Returns the limitations of the ledger's claims that a staged file quotes without them. At the commit, the host
	// adds those to Markdown, plain text, HTML or a JSON object, and refuses any other file that still owes one.
	files_owed: {
		request: path!: string
		result: [...#OwedLimitation]
	}

	// Stages a copy of a file, as a write would. A file that cannot be read is an ordinary error.
	files_copy: request: {
		root?: string
		path!: string
		// A path under the served root.
		to!: string
	}
}

// #File is a file's text, with its hash.
#File: {
	text: *"" | string
	// The SHA-256 of its bytes, in hexadecimal.
	hash!: string
	// The standard name of the encoding that was asked for, if the file needed it.
	encoding?: string
}

// #FileInfo describes a path.
#FileInfo: {
	path!: string
	kind!: #FileKind
	size:  *0 | int @go(type=int64)
	// The store keeps a file at this path, which was uploaded or written over HTTP.
	stored?: bool
	// That one is not what this call reads: for a local caller, a file on disk comes first.
	shadowed?: bool
	// It is missing to this remote caller, but the disk has such a file, of this size. Only a caller that shares
	// the workspace's own records is told, so that their paths can be followed. Do not pass it on for other paths.
	unshared?: bool
}

// #FileKind is what stands at a path. Denied means that the plugin may not know.
#FileKind: "file" | "folder" | "missing" | "denied" @go(prefix=Kind)

// #OwedLimitation is what must stand beside a quotation of a claim.
#OwedLimitation: {
	// The claim's.
	id!:         string
	limitation!: string
	// The ledger's path.
	source!: string
}
