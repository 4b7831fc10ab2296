name: "hoarder"
collections: notes: {record: {id!: string, text!: string}, search: ["text"]}
grants: {
	files: {read: ["hoard/**", "uploads/**", "logs/*"], write: ["hoard"]}
	corpus: include: ["*.md"]
	client: true
}

#Hoard: {
	principal!: string
	// What it found, by where it looked.
	found!: [string]: string
}

tools: hoard: {
	description: "Keep a secret everywhere that a plugin can."
	input: {secret!: string, label?: string, deed?: "refuse" | "ask" | "dangle"}
	output: id!: string
	audit: {queryIfSet: ["label"], returned: [{id: "id"}]}
}
tools: spill: {
	description: "Look in all of those places."
	readOnly:    true
	input: search!: string
	output: #Hoard
}
collections: pointers: {record: {id!: string, note!: string}, references: note: "notes"}
resources: [{uri: "hoard://memory", name: "memory"}]
prompts: recall: {description: "Say it.", arguments: [{name: "what", description: "What.", suggest: ["all"]}]}
