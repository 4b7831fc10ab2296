import (
	"list"
	"strings"
)

name:        "orchestration"
description: "Records of plans, dispatches and handoffs between roles. It starts no agent"

grants: {
	store: read: ["methods.projects", "methods.advances", "methods.revisions"]
	contributions: true
}

#ID:   string & =~"\\S" & strings.MaxRunes(100)
#Text: string & =~"\\S" & strings.MaxRunes(2000)

// From sd_project_create.
#ProjectID: #ID

// From sd_orchestration_plan. Default: the project's newest plan.
#PlanID: #ID

// What you need of the server. It has only "record-only".
#Capabilities: [...#ID] & list.MaxItems(20)

#Protocol: {
	protocolVersion!: "asd-acp/1"
	capabilities!: [..."record-only"]
}

#Step: {
	// The role that does it, such as "mapper".
	role!: #ID
	// What is to be done.
	task!: #Text
	// The method to follow.
	methodId?: #ID
}

#PlannedStep: {stepId!: #ID, #Step}

#StepStatus: {
	stepId!:   string
	role!:     string
	state!:    #StepState
	attempts!: int
}

#StepState: "planned" | "dispatched" | "gated" | "failed" | "handed-off"

#Plan: {
	planId!:    #ID
	projectId!: #ID
	goal!:      #Text
	// The project's, when the plan was made.
	phase!: #ID
	steps!: [...#PlannedStep]
	createdAt!: string
}

#Event: {
	id!:        #ID
	projectId!: #ID
	planId!:    #ID
	kind!:      "dispatch" | "handoff" | "gate" | "error"
	stepId?:    #ID
	attempt?:   int
	from?:      #ID
	to?:        #ID
	// Each artifact as it was then, as ARTIFACT@REVISION.
	revisions?: [...string]
	note?:      #Text
	createdAt!: string
}

collections: {
	plans: {
		record: #Plan
		key:    "planId"
		scope:  "projectId"
		references: projectId: "methods.projects"
		appendOnly: true
		erasable: ["goal", "steps[].task"]
	}
	events: {
		record: #Event
		scope:  "projectId"
		indexes: ["planId"]
		references: {planId: "plans", "revisions[]": "methods.revisions"}
		appendOnly: true
		erasable: ["note"]
	}
}

tools: sd_orchestration_plan: {
	title:       "Record a plan"
	description: "Record which roles will do what towards a goal. This server only keeps records: you, or your own sub-agents, do the work."
	destructive: false
	input: {
		projectId!: #ProjectID
		// What the work is to achieve.
		goal!: #Text
		// In order. Default: the steps of the pack's methods for the project's phase, or else research, map, review, present.
		steps?: [...#Step] & list.MaxItems(50)
		capabilities?: #Capabilities
	}
	output: {#Protocol, plan!: #Plan}
}

tools: sd_orchestration_dispatch: {
	title:       "Record a dispatch"
	description: "Record an attempt at a step of a plan, or that the step waits at a gate or has failed. It starts no agent: give the role its prompt yourself."
	destructive: false
	input: {
		projectId!: #ProjectID
		planId?:    #PlanID
		// The step. Default: the first that has not been handed off.
		stepId?: #ID
		// A dispatch is a new attempt. A gate or an error is how the last one stands.
		kind: *"dispatch" | "gate" | "error"
		// For a gate, what it waits for; for an error, what went wrong.
		note?:         #Text
		capabilities?: #Capabilities
	}
	output: {#Protocol, event!: #Event, next!: string}
}

tools: sd_orchestration_handoff: {
	title:       "Record a handoff"
	description: "Record that a step is done and its artifacts go to the next role. The artifacts must be the same project's."
	destructive: false
	input: {
		projectId!: #ProjectID
		planId?:    #PlanID
		// The step that is done. Default: the first that has not been handed off.
		stepId?: #ID
		// The role that takes over. Default: the next step's.
		to?: #ID
		// What is handed over.
		artifactIds: *[] | [...#ID] & list.MaxItems(50)
		// What the next role should know.
		note?: #Text
	}
	output: {#Protocol, event!: #Event, next!: string}
}

tools: sd_orchestration_status: {
	title:       "Read the records of a plan"
	description: "Say how each step of a plan stands, with its dispatches, handoffs, gates and errors. Without a project, say only what the server supports."
	readOnly:    true
	input: {
		projectId?: #ProjectID
		planId?:    #PlanID
		// The most events to return.
		limit: *50 | int & >=1 & <=500
		// The nextCursor of the page before.
		cursor?: #ID
	}
	output: {
		#Protocol
		// The project's plans, oldest first.
		planIds!: [...string]
		plan?: #Plan
		steps!: [...#StepStatus]
		events!: [...#Event]
		total!: int
		// Present if there are more events: pass it as cursor.
		nextCursor?: string
	}
}
