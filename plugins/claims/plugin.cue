import "strings"

name:        "claims"
description: "Say what a product can do, always with the limitation"
public:      true

instructions: """
	Before you say that this repository's product can do something, ask check_job or get_capability,
	and state the limitation with the claim. "unknown" means that it was not assessed: never present it as a yes.
	"""

settings: {
	jobs: {
		description: "the jobs index, as a path under the root"
		type:        string
		default:     "docs/benchmarks/jobs.json"
		flag:        "jobs"
	}
	docs: {
		description: "the documents that have docs:// resources"
		type: [...string]
		follows: "docs.include"
	}
	docsAdd: {
		description: "further documents that have them"
		type: [...string]
		follows: "docs.add"
	}
	docsExclude: {
		description: "the documents that do not"
		type: [...string]
		follows: "docs.exclude"
	}
}

grants: {
	ledger: true
	// To see whether cited files changed after the ledger was measured.
	git: true
	files: {
		read: ["$jobs"]
		// To see whether the paths that a claim cites still exist.
		stat: ["**", ".github/**"]
		// For verify to find the test or heading that a citation names.
		readByCommands: stat
	}
	corpus: {include: ["$docs"], exclude: ["$docsExclude"], discover: {replacedBy: "docs", extendedBy: "docsAdd"}}
}

tools: get_capability: {
	title: "Look up a capability"
	description: """
		Find what the product is claimed to do, by id or by topic, with each claim's evidence and limitation.
		A topic also finds standing limitations. Always state a claim together with its limitation.
		"""
	readOnly: true
	input: {
		// A claim's id, such as C-01, or a standing limitation's, such as L-01. It wins over topic.
		id?: string & strings.MaxRunes(200) & !~"\\x00"
		// A few words, such as "billing".
		topic?: string & strings.MaxRunes(200) & !~"\\x00"
		// How many matches to return. More than 50 counts as 50.
		limit: *10 | int & >=1
	}
	output: {
		source!:          string
		claimsContract!:  _
		measuredAgainst!: _
		// Days since measuredAgainst.date; null if the ledger gives none.
		measurementAgeDays!: int | null
		query!: {id!: string | null, topic!: string | null}
		terms?: [...string]
		matches!: [...#Capability | #StandingLimitation]
		#Listing
	}
	budget: cut: ["matches"]
}

tools: check_job: {
	title: "Check whether a job is supported"
	description: """
		Ask in plain words whether the product can do a job. The answer is the assessed status of the one job
		that the question names, or "unknown" with a reason. A near miss is never a yes: read its matches, and
		if one is the job that you mean, ask again with its id.
		"""
	readOnly: true
	input: {
		// One job, such as "import contacts from CSV", or a job's id.
		query!: string & =~"\\S" & !~"\\x00" & strings.MaxRunes(200)
		// How many matches to return. More than 50 counts as 50.
		limit: *10 | int & >=1
	}
	output: {
		@claim()
		available!: bool
		query!:     string
		terms!: [...string]
		// A status from the jobs index, or "unknown".
		answer!: string
		// The job that decided the answer.
		jobId!: string | null
		// Why the answer is "unknown".
		reason!:        "no_match" | "near_miss" | "ambiguous" | "no_index" | null
		answerText!:    string
		limitation!:    string
		source!:        string
		generatedFrom!: string | null
		remediation?:   string
		statusVocabulary?: [...string]
		counts?: _
		matches!: [...#Job] @go(type="[]json.RawMessage")
		#Listing
	}
	budget: cut: ["matches"]
}

commands: init: {
	description: "Write a claims ledger and a jobs index that hold one example each. It changes no file that exists."
	usesStore:   false
	input: {}
	output: {
		written!: [...string]
		// Why a file was not written.
		skipped!: [...string]
	}
	creates: ["@ledger", "$jobs"]
}

commands: verify: {
	description: """
		Check the claims ledger and the jobs index, for CI. It fails if a claim has no sound limitation,
		no evidence, or cites a file, test, heading or job that is missing or a job that is not supported.
		"""
	readOnly: true
	input: {
		// also fail if the ledger was measured more than this many days ago
		maxAge?: int & >=1 @go(type=int)
		// fail on warnings too
		strict: *false | bool
	}
	output: #Verification
}

#Verification: {
	ok!:     bool
	source!: string
	claims!: int
	findings!: [...#Finding]
}

#Finding: {
	severity!: "error" | "warning"
	id!:       string
	message!:  string
}

// What both tools say after their matches.
#Listing: {
	@go(embed)
	totalMatches!: int
	truncated!:    bool
	// Limits of the whole product, which hold beside every claim.
	frameworkLimitations!: [...#StandingLimitation] @go(type=json.RawMessage)
	note!: string
}

#Capability: {
	@claim()
	id!:         string
	kind!:       "capability"
	claim!:      string
	limitation!: string
	evidence!: {
		jtbd!: [...string]
		tests!: [...string]
		docs!: [...string]
		repoFacts!: [...string]
		testName?:  string
		assertion?: string
	} @go(type=sdk.ClaimEvidence)
	// Cited tests and documents that do not exist now.
	missingEvidence!: [...string]
	// Those that changed between measuredAgainst.sha and HEAD; absent if git cannot tell.
	changedEvidence?: [...string]
	documentResources!: [...string]
	source!: string
}

#StandingLimitation: {
	id!:       string
	kind!:     "limitation"
	headline!: string
	text!:     string
	evidence!: {
		jtbd!: [...string]
		docs!: [...string]
		repoFacts!: [...string]
	}
	missingEvidence?: [...string]
	changedEvidence?: [...string]
	source!: string
}

#Job: {
	@claim()
	id!:               string
	kind!:             "job"
	title!:            string
	status!:           string
	summary!:          string
	section!:          string
	limitation!:       string
	limitationSource!: string
	claim!: null | {id!: string, text!: string, tests!: [...string]}
	evidence!: {tests!: [...string], docs!: [...string]}
	source!: string
}
