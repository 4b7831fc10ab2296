name:        "notes"
description: "Two small methods, of which one is built on the other"

#Small: {
	summary: "One or more points."
	phases: ["discover"]
	node: "A point."
	steps: [{role: "researcher", instruction: "Write it down."}]
	acceptance: [{id: "point", message: "It has a point.", atLeast: 1}]
	reviewGate: "Is it so?"
	limitation: "It is one person's impression of one visit."
	...
}

contributes: methods: {
	note: #Small & {title: "Note", outputKind: "note"}
	digest: #Small & {title: "Digest", outputKind: "digest", inputs: note: "The note to sum up."}
}
