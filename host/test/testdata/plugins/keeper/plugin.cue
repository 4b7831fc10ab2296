name: "keeper"
collections: things: {record: id!: string, key: "id"}
tools: keep: {
	description: "Keep a record, and say how many there were."
	input: id!:      string
	output: before!: int
}
