import (
	"list"
	"strings"
)

#Text: =~"\\S"
#Paths: [...#Text] & list.MaxItems(100)

// What every result and stored document of a run starts with.
#Header: {
	@go(embed)
	schemaVersion!: 1
	runId!:         string
}

// A state at a viewport.
#Place: {
	@go(embed)
	state!:      string
	breakpoint!: string
}

#Viewport: {
	width!:  int & >=240 & <=7680
	height!: int & >=240 & <=7680
}

#Target: {
	type!: "url"
	// On localhost, 127.0.0.1, [::1] or an origin that the operator allowed.
	url!: #Text
} | {
	type!: "component"
	// A React component under the root. It is mounted without props.
	path!: #Text
	// Default: default.
	exportName?: =~"^[A-Za-z_$][A-Za-z0-9_$]*$"
} | {
	type!:          "swiftui"
	projectPath!:   #Text
	scheme!:        #Text
	sourcePath?:    #Text
	configuration?: "Debug" | "Release"
	device?:        #Text
}

// The evidence has every list whole.
#Gates: {
	touchTargetsUnder44?: [..._]
	touchTargetsUnder48?: [..._]
	cumulativeLayoutShiftAt?: [..._]
	clsFailures?: [..._]
	landmarkFailures?: [..._]
	liveRegionFailures?: [..._]
	keyboardTraps?: [..._]
	modalInteractions?: {failures?: [..._], unchecked?: [..._], ...}
	axeViolations?: [..._]
	pageErrors?: [..._]
	// What a person must decide.
	needsReview?: [..._]
	// What the gates could not examine.
	unchecked?: [..._]
	...
}

// These lists repeat the blockers for each snapshot, so they are cut first.
_details: [
	"gates.touchTargetsUnder44", "gates.cumulativeLayoutShiftAt", "gates.touchTargetsUnder48", "gates.clsFailures",
	"gates.landmarkFailures", "gates.liveRegionFailures", "gates.keyboardTraps", "gates.modalInteractions.unchecked",
	"gates.modalInteractions.failures", "gates.axeViolations", "gates.pageErrors",
]

#Rubric: {
	// What the screen is for.
	task!: #Text
	criteria!: [...{name!: #Text, weight!: number & >0}] & list.MinItems(1) & list.MaxItems(20)
}

#Finding: {
	category!:   string
	severity!:   string
	rubricRow!:  string
	#Place
	artifact!:   string
	target!: {
		description!: string
		normalizedBox?: {
			x!:      number @go(pointer)
			y!:      number @go(pointer)
			width!:  number
			height!: number
		}
	}
	observation!: string
	evidence!: [...string]
}

#Quotation: {
	path!: #Text
	// The file's exact words: at least two, and 8 characters.
	excerpt!: != ""
}

#Decision: {
	id!:       != ""
	decision!: != ""
	// One of the render's artifactFiles.
	artifact!: {path!: #Text, location?: string}
	// From one of its observedSkillFiles.
	rule!: #Quotation
	// From one of its sourceFiles.
	sourceConstraint!: #Quotation
	// URIs of this run's resources.
	evidence!: [...#Text] & list.MinItems(1) & list.MaxItems(250)
}

tools: [string]: {destructive: false, usesStore: false, app: "ui://ads/review"}

tools: ads_render: {
	title: "Render a UI"
	description: """
		Capture a URL, a React component or a SwiftUI target in each state and viewport, and run the gates: axe, overflow,
		landmarks, live regions, distinct states, layout shift, touch targets, keyboard and modals. Fix any blockers, and show a person gates.needsReview and gates.unchecked.
		"""
	input: {
		// What to render.
		target!: #Target @go(type=target)
		// Names of a letter, then letters, digits, _ or -. A page shows each but default at #state=NAME. loading and error need live regions.
		states?: [...=~"^\\s*[A-Za-z][\\w-]{0,63}\\s*$"] & list.MaxItems(16)
		// Default: 390x844 and 1280x800.
		viewports?: [...#Viewport] & list.MaxItems(12)
		// A CSS selector that must become visible within 5 s, in every state.
		waitFor?: #Text & strings.MaxRunes(500)
		// How long to wait before each capture.
		settleMs: *450 | int & >=0 & <=30000
		// The most cumulative layout shift that passes.
		maxCls: *0.1 | number & >=0 & <=1
		// Files to hash now, for ads_trace.
		provenance?: {
			// Design rules that you read.
			observedSkillFiles?: #Paths
			// Design rules that you only know of.
			declaredSkillFiles?: #Paths
			// Briefs and requirements.
			sourceFiles?: #Paths
			// The files that make the UI.
			artifactFiles?: #Paths
			adsRelease?:    #Text & strings.MaxRunes(200)
		}
	}
	output: {
		@claim()
		#Header
		status!:        "complete" | "blocked"
		target!: {...} @go(type=target)
		capturedStates!: [...string]
		viewports!: [...string]
		gates!: #Gates @go(type=fields)
		blockers!: [...string]
		artifacts!: {evidence!: string, screenshots!: [...string], manifest!: string}
		limitation!: string
	}
	budget: cut: list.Concat([_details, ["artifacts.screenshots", "gates.needsReview", "gates.unchecked", "blockers"]])
}

tools: ads_evaluate: {
	title: "Evaluate a run"
	description: """
		Record a verdict on a rendered run. When its gates pass the status is needs_human: show a person the screenshots.
		It can also compare the run with an earlier one, pixel by pixel, and ask a judge if the operator has named one.
		"""
	input: {
		// From ads_render.
		runId!: #Text
		// A complete run to compare with.
		compareToRunId?: #Text
		// What the person or the judge should look for.
		rubric!: #Rubric
		// Whether to ask the operator's judge.
		judge?: {
			// configured sends it the screenshots.
			mode: *"none" | "configured"
		}
	}
	output: {
		@claim()
		#Header
		status!:        "complete" | "needs_human" | "blocked"
		verdict!:       "satisfied" | "needs_revision" | "failed" | null
		scores!: {[string]: number} | null
		findings!: [...#Finding]
		gates!: #Gates @go(type=fields)
		comparison!: {pairs!: [..._], incomparable!: [..._], ...} | null @go(type="*comparison")
		nextRevisionPrompt!: string
		blockers!: [...string]
		artifacts!: {receipt!: string, report!: string}
		limitation!: string
	}
	budget: cut: list.Concat([_details, [
		"comparison.pairs", "comparison.incomparable", "gates.needsReview", "gates.unchecked", "nextRevisionPrompt", "findings", "blockers",
	]])
}

tools: ads_trace: {
	title: "Trace decisions"
	description: """
		Tie each design decision to a rule, a constraint and evidence. Excerpts are checked against the files
		that ads_render hashed as provenance, which must not have changed since.
		"""
	input: {
		// A complete run, from ads_render.
		runId!: #Text
		// What the decisions were about.
		context!: #Text
		// Each with the words that it rests on.
		decisions!: [...#Decision] & list.MinItems(1) & list.MaxItems(50)
	}
	output: {
		@claim()
		#Header
		valid!:         bool
		errors!: [...string]
		manifestSha256!: string
		artifacts!: {trace!: string, validation!: string}
		limitation!: string
	}
	budget: cut: ["errors"]
}
