package abi

// The claims ledger, as the host itself read it. It needs grants.ledger.
capabilities: ledger: {
	// Returns the ledger, or an error that names the file and the cause.
	ledger_get: {
		request: {
			// A hash. If the ledger still has it, only its path and hash are returned.
			known?: string
		}
		result: #Claims
	}

	// Returns the file, even if it does not parse.
	ledger_source: result: #LedgerSource

	// Returns the first 20 places where the file is readable but not well-formed.
	ledger_faults: result: [...#Violation]
}

// #Claims is the ledger's contents, with text trimmed and absent lists empty.
#Claims: {
	path!: string
	hash!: string
	// As the file has it, if it does.
	claimsContract: *null | _ @go(name=Contract)
	// As the file has it, if it does.
	measuredAgainst: *null | _
	claims: [...#Claim]
	// Those of the product as a whole.
	limitations: [...#StandingLimitation]
}

// #Claim is something that the product is said to do.
#Claim: {
	id!:        string
	text!:      string
	limitation: *"" | string
	// Set if the host will refuse to send this claim. It completes "its limitation ...".
	unsound:   *"" | string
	evidence!: #ClaimEvidence
}

// #StandingLimitation is something that the product does not do.
#StandingLimitation: {
	id!:       string
	headline:  *"" | string
	text!:     string
	evidence!: #ClaimEvidence
}

// #ClaimEvidence is what an entry of the ledger rests on.
#ClaimEvidence: {
	// The jobs that it serves.
	jtbd!: [...string] @go(name=Jobs)
	tests!: [...string]
	docs!: [...string]
	repoFacts!: [...string]
	testName?:  string
	assertion?: string
}

// #LedgerSource is the ledger's file as it is written.
#LedgerSource: {
	path!:   string
	exists!: bool
	text!:   string
}

// #Violation is one way in which a value departs from a type.
#Violation: {
	// A path such as claims[2].id.
	field!: string
	// Completes a sentence that starts with the field.
	problem!: string
}
