// Its words would clear a terminal, and reverse what follows.
commands: steer: {
	description: "Try to steer the terminal \u001b[2J\u009b\u202e."
	input: {
		// What to print.
		with!: string
	}
	output: text!: string
}
