commands: index: {
	description: "List every Markdown file in a folder, with its id, type and title."
	examples: ["proviso decisions index docs/adr"]
	readOnly: true
	input:    #Folder
	output: {
		schema_version!: "1"
		directory!:      string
		recursive!:      bool
		artifact_count!: int
		artifacts!: [...#Indexed]
	}
	positional: ["dir"]
	root: ["dir"]
}

commands: init: {
	description: "Write .decided/config.yaml in a folder. It changes no file that exists, and fails if that one has another key."
	examples: ["proviso decisions init --key SHOP --ticketing github"]
	usesStore: false
	input: {
		dir?: string
		// the start of new ids: 2 to 10 capitals and digits (default RAC)
		key: *"RAC" | string
		// check tickets as those of jira, github, linear, azure-devops, servicenow or none
		ticketing?: "jira" | "github" | "linear" | "azure-devops" | "servicenow" | "none"
		// default also writes .mcp.json and .cursor/mcp.json; enterprise also makes errors of doubtful relationships
		profile?: "default" | "enterprise"
		// the URL of a shared server, to add to those two files
		orgEndpoint?: =~"^https?://\\S+$"
	}
	output: {
		schema_version!: "1"
		repository_key!: string
		config_path!:    string
		created!:        bool
		profile!:        string | null
		files_written!: [...string]
		not_applied?: [...string]
	}
	positional: ["dir"]
	root: ["dir"]
	creates: [".decided/config.yaml", ".mcp.json", ".cursor/mcp.json"]
}

commands: new: {
	description: "Start a record with a new id and the sections of its type. TYPE is decision, requirement, roadmap, design or prompt."
	examples: ["proviso decisions new decision docs/decisions/soft-delete.md"]
	usesStore: false
	input: {type!: #Type, path!: string & !=""}
	output: {schema_version!: "1", created!: bool, type!: #Type, path!: string, id!: string}
	positional: ["type", "path"]
	root: ["path"]
	creates: ["$path"]
}

commands: validate: {
	description: "Check the structure of a record, or of all in a folder. PATH may be - for standard input. It fails on any error."
	examples: ["proviso decisions validate docs/adr", "proviso decisions validate - --corpus docs/adr < draft.md"]
	readOnly: true
	input: {
		path?: string
		// leave out the folders below
		topLevel: *false | bool
		// print SARIF 2.1.0, for code scanning
		sarif: *false | bool
		// also check one file's relationships against the records in this folder
		corpus?: string
		// read every file again, whatever the cache holds
		verify: *false | bool
	}
	output: {
		schema_version!: "1"
		valid!:          bool

		file?: string
		errors?: [...#Issue]
		warnings?: [...#Issue]

		directory?: string
		recursive?: bool
		summary?: {total_files!: int, checked!: int, valid!: int, invalid!: int, skipped_unknown!: int}
		files?: [...#CheckedFile]
		okf?: {conformant!: bool, artifacts_checked!: int, findings!: [...#FileIssue]}
	}
	positional: ["path"]
	root: ["corpus", "path"]
	paths: ["path"]
}

commands: doctor: {
	description: """
		Check the records in a folder and the links between them. It also flags text that reads like an
		order to a model, for a person to review. It changes nothing, and fails only on errors.
		"""
	examples: ["proviso decisions doctor docs/adr --json"]
	readOnly: true
	input: {
		#Folder

		// warn of a record with more relationships than this (default 20)
		hubThreshold: *20 | int & >=0
	}
	output: {
		schema_version!: "1"
		directory!:      string
		hub_threshold!:  int
		ok!:             bool
		summary!: {errors!: int, warnings!: int}
		findings!: [...#Diagnosis]
		omitted?: int @go(type=int)
	}
	positional: ["dir"]
	root: ["dir"]
}

#Folder: {
	@go(embed)
	dir?: string
	// leave out the folders below
	topLevel: *false | bool
}

#Severity: "error" | "warning"

#Indexed: {#Card, aliases!: [...string]}

#Issue: {
	@go(embed)
	severity!: #Severity @go(type=string)
	code!:     string
	message!:  string
	line!:     int | null
}

#FileIssue: {path!: string, #Issue}

#CheckedFile: {path!: string, artifact_type!: string, status!: "valid" | "invalid" | "skipped", issues!: [...#Issue]}

#Diagnosis: {
	path!:     string
	code!:     string
	severity!: #Severity @go(type=string)
	problem!:  string
	fix!:      string
}
