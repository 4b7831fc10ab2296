package schemas

// A glob under the root, or "$name" or "$name/GLOB" for the value of a setting. *, ? and [a-z]
// match within a name and ** matches folders; none matches a leading dot.
#Glob: string

// What the plugin asks for. It has nothing else.
#Grants: {
	files?: {
		read?: [...#Glob]
		// Files and folders of which it may learn only the existence and size.
		stat?: [...#Glob]
		// More files that only its commands may read. A command is run at the terminal, and never by a client.
		readByCommands?: [...#Glob]
		// Folders that it may write in. Files appear when the call commits. A dot-folder must be the default
		// of a setting, and a plugin that is not built in has it only with --grant PLUGIN:write=FOLDER.
		write?: [...string]
		// If this is set, a caller over the network can use only their own uploads and the files that also match one of these.
		shared?: [...#Glob]
		// Folders outside the root. Each has a setting or a nearest.
		roots?: [#Field]: {
			// An operatorOnly setting with no default, which names the folder.
			setting?: string
			// A file. The folder is the nearest at or above the root that holds it, or else the
			// root. A plugin that is not built in has it only with --grant PLUGIN:root=NAME.
			nearest?: string
			read!: [...#Glob]
			stat?: [...#Glob]
		}
	}
	// Documents that the host parses and ranks for the plugin.
	corpus?: {
		include!: [...#Glob]
		exclude?: [...#Glob]
		// Do not list or rank what the repository's .gitignore files and .git/info/exclude ignore.
		gitignore?: bool
		// Also take the documentation wherever the repository keeps it, less dependencies and what git ignores, and
		// learn the names of folders of documents that are left out. With no authentication, nothing found is served.
		discover?: {
			// A setting in include. Whoever gives it a value gets exactly its globs.
			replacedBy!: string
			// A setting whose globs are added, even if git ignores their files.
			extendedBy!: string
		}
	}
	// The commits and earlier text of files that it may read, and whether one that it may stat has changed.
	git?: bool
	// Other plugins' collections, as "plugin.collection". A plugin that is not
	// built in reads one only with --grant PLUGIN:store=plugin.collection.
	store?: read?: [...=~"^[a-z0-9-]+\\.[A-Za-z0-9]+$"]
	// What no other plugin may read, list or search, even on a read-only server. They can learn only a file's hash.
	private?: {
		// Those of files.write. Each also ignores itself in git.
		folders?: [...string]
		// Files that it may read and that its records name, with any copy. Once private, a file stays so.
		files?: [...{
			// One of its own collections.
			collection!: string
			// The field that holds a path under the root.
			path!: #Field
			// If this is set, a record counts only when its scope also has a record like this.
			when?: {
				collection!: string
				// An indexed field that is set in it.
				has!: #Field
				// Indexed fields, with the values that they have.
				where?: [#Field]: string
				// The field in has must hold the key of the record that names the file.
				names?: bool
			}
		}]
	}
	ledger?:        bool
	contributions?: bool
	// Progress, logs and changes for the client, and questions for it: forms, its model, its roots.
	client?: bool
	// Asking a person for an approval that the host records.
	approval?: bool
	http?: {
		// A name, *.name or an address, with :PORT unless it is 80 or 443. The plugin reaches
		// those that the operator allows, listed here or not, with --grant PLUGIN:http=HOST.
		hosts!: [...string]
		// Environment variables that the host sends as headers, and that the plugin
		// never sees. Each needs --grant PLUGIN:secret=NAME.
		secrets?: [=~"^[A-Z][A-Z0-9_]*$"]: {
			// The one host that it is sent to.
			host!:  string
			header: *"Authorization" | =~"^[A-Za-z0-9-]+$"
			// What comes before the value, such as "Bearer ".
			prefix: *"" | string
		}
	}
	// Chromium, which reaches this machine and the origins that the operator allows. A plugin that is not built in has it
	// only with --grant PLUGIN:browser. A read-only or hosted server serves none of the plugin's tools or commands.
	browser?: {
		// An operatorOnly setting with no default, which lists the origins.
		origins!: #Field
	}
	// Programs that the operator may name, each through operatorOnly settings with no default. A plugin that is not built in
	// runs one only with --grant PLUGIN:adapter=NAME. A read-only or hosted server serves none of the plugin's tools or commands.
	adapter?: [#Field]: {
		// The setting that holds the absolute path of the executable.
		command!: #Field
		// The setting that lists its arguments.
		arguments?: #Field
	}
}
