name:        "forwarder"
description: "Passes any bytes to any host function, with every grant that stays inside the server"
grants: {
	files: {read: ["docs/**", "out/**"], stat: ["*.txt"], write: ["out"]}
	corpus: include: ["docs/**/*.md"]
	git:           true
	ledger:        true
	contributions: true
	client:        true
	approval:      true
}
collections: notes: {
	record: {id!: string, project!: string, text?: string, tags?: [...string], rank?: int, parent?: string}
	scope: "project"
	indexes: ["tags", "rank"]
	search: ["text"]
	erasable: ["text"]
	references: parent: "notes"
}
resources: [{uri: "forwarder://a", name: "a"}, {uri: "forwarder://b", name: "b"}]
contributes: methods: tally: {
	title:   "Tally"
	summary: "Something for acceptance rules to read."
	phases: ["discover"]
	outputKind: "tally"
	node:       "One thing."
	edges: follows: "It comes after."
	steps: [{role: "researcher", instruction: "List the things."}]
	acceptance: [{id: "led", message: "Each leads to another.", each: outgoing!: follows!: >0}, {id: "some", message: "Link two.", of: "edges", atLeast: 1}]
	reviewGate: "Is each thing there?"
	limitation: "It is a fixture, and says nothing of any service."
}
tools: forward: {
	description: "Call a host function."
	input: {function!: string, hex!: string}
	output: {function!: string, hex!: string}
}
commands: forward: {
	description: "Call a host function, and print its reply."
	input: {function!: string, hex!: string}
	output: {}
}
