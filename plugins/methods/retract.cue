collections: {
	// The bars of all tombstones, to look them up by.
	bars: {
		record: {id!: #ID, projectId!: #ID}
		scope: "projectId"
		references: projectId: "projects"
	}
}

tools: sd_evidence_retract: {
	title: "Retract evidence"
	description: """
		For withdrawn consent. Erase evidence for good, by evidenceId, participant or source: its words leave the
		store, quoted copies too, no import brings them back, and artifacts that cite it stop being final. Tell the
		person which exports and source files still hold the words.
		"""
	idempotent: true
	input: {
		projectId!: #ProjectID
		// One piece of evidence.
		evidenceId?: #ID
		// Everything from this participant.
		participant?: #Line
		// Everything from this source or file.
		source?: #Path
		// Why. It is kept, so leave out names and the words themselves.
		reason!: #Line
	}
	output: {
		retracted!: int
		#Remaining
		// Artifacts that cited it.
		reviewAgain!: [...#Affected]
		// Other evidence that has the same words. It was kept.
		alsoIn!: [...string]
		note!: string
		evidenceIds!: [...string]
	}
	budget: cut: ["evidenceIds", "alsoIn", "reviewAgain"]
}

// Files that still hold the words. Proviso changes neither.
#Remaining: {
	exports!: [...string]
	sourceFiles!: [...string]
}
