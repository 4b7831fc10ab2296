name:        "bulk"
description: "Sends and fetches more than fits in one request or reply"
grants: {
	files: read: ["*.md"]
	corpus: include: ["*.md"]
	git: true
}
collections: notes: {
	record: {id!: string, text?: string}
	erasable: ["text"]
}
tools: bulk: {
	description: "Do something to many items of a size, and return how many came back whole and in order."
	input: {deed!: string, n!: int, size!: int}
	output: count!: int
}
