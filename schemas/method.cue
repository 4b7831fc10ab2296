package schemas

import (
	"list"
	"strings"
)

// #Method is a way to make one kind of artifact from evidence. It is data: an
// agent follows the steps, and the host applies the acceptance rules.
#Method: {
	title!:   #Sentence
	summary!: #Sentence
	// Raise it when the rules change. Work is judged by the version that it was written under.
	version: *1 | int & >0
	// The phases that it is recommended in: its own pack's, or any other's.
	phases!: [...#Name] & list.MinItems(1)
	// The tradition or publication that the method comes from.
	source?: string
	keywords: [...string]

	outputKind!: #Name
	// What one node of the artifact stands for.
	node!: #Sentence
	// What goes in each of a node's fields, whose names are like "failPoint". Values are always text.
	fields: [string]: #Sentence
	// The fields that hold the author's own figures, such as a target, a score or a planned sample. Anywhere
	// else, a share or a count of people blocks a pass unless the cited evidence gives it.
	ownFigures?: [...string]

	// The types of edge that can join two nodes, each with its meaning. A name should read as "FROM causes TO".
	edges: [string]: #Sentence
	// The kinds of artifact that it is built on, each with what to take from it. It needs a final one of each.
	inputs: [string]: #Sentence

	// Less evidence than this is thin. That blocks nothing, and is stated in the artifact's limitation.
	evidence: {
		items:   *5 | int & >=0
		sources: *2 | int & >=0
		// The kinds that it makes most use of, for recommending it. Empty means any.
		kinds: [..."quote" | "observation" | "metric"]
	}

	// How an export draws the artifact.
	layout: {
		// A journey plots each node's emotion field. A blueprint is a grid of lanes and steps.
		// A timeline runs down the page, in the order of the nodes. A graph follows the edges.
		kind: *"cards" | "journey" | "blueprint" | "timeline" | "graph"
		// The field whose value puts a node in a group of cards or a lane, or tags it in a timeline or graph.
		groupBy?: string
		// Values of that field, in the order to draw them. Others follow as they come.
		groups: [...string]
		// For a blueprint: the field whose value puts a node in a column. For a timeline: the one with its time.
		stepBy?: string
	}

	steps!: [...{
		// The name of a prompt, such as "mapper".
		role!:        #Name
		instruction!: #Sentence
	}] & list.MinItems(1)

	acceptance!: [...#Rule] & list.MinItems(1)
	// What a critic must judge, because no rule can.
	reviewGate!: #Sentence
	// What an artifact made this way cannot show. It travels with every such artifact.
	limitation!: strings.MinRunes(20)
}

// #Rule is one test of an artifact, which is {title, nodes}. A node is
// {id, label, detail?, fields, evidence: [{evidenceId}], incoming, outgoing},
// where the last two count its edges by type, as in {causes: 2, fixes: 0}.
// An edge is {from, type, to, label?, evidence}, where from and to are whole
// nodes. A rule's types say nothing about the fields that they leave out.
#Rule: {
	id!: #Name
	// What the rule asks for, shown when it fails.
	message!: #Sentence

	// The whole artifact must have this type.
	artifact?: _ @contract(partial)

	// What the rest of the rule is about.
	of: *"nodes" | "edges"
	// Selects those that it applies to; all of them if absent.
	where?: _ @contract(partial)
	// Every selected one must have this type.
	each?: _ @contract(partial)
	// How many must be selected.
	atLeast?: int & >0
	atMost?:  int & >=0
}
