name:        "talker"
description: "Uses all of MCP"

grants: client: true

collections: guests: record: id!: string

#Talk: {
	description: "See main.go."
	input: with: *"" | string
	output: said!: string
}

tools: {
	attach: {#Talk, readOnly: true}
	report: {#Talk, readOnly: true}
	guests: {#Talk, readOnly: true}
	greet: {#Talk, seconds: 5}
	survey: {#Talk, readOnly: true}
	nag: {#Talk, readOnly: true}
	announce: #Talk
}

resources: [{uri: "talk://name", name: "name"}]

prompts: {
	introduce: {
		description: "Asks for a name."
		arguments: [{name: "tone", description: "How.", suggest: ["Formal", "friendly", "dry"]}, {name: "topic", description: "What."}]
		completed: true
	}
}
