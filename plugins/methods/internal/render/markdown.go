package render

import "strings"

// manuscript is a Markdown report being written. It has no tables, and every
// argument becomes one line, so that no text can end the block that holds it.
type manuscript struct {
	markup
	sources *bibliography
}

// Markdown returns a report as CommonMark without HTML. A citation links to its
// evidence by the anchor that GitHub and most editors give a heading.
func Markdown(r Report) []byte {
	chapters, sources := outline(r)
	m := manuscript{markup{escape: escapeMarkdown}, sources}
	m.put("# {}\n\n", r.Project.title())
	shortBrief, longBrief := r.Project.briefs()
	m.paragraphs(shortBrief)
	m.fields(r.facts())

	if r.Basis.Findings > 0 {
		m.put("## {}\n\n", basisHeading(r.Basis))
		m.list(r.Basis.Sentences())
	}
	if len(r.ClaimLimitations) > 0 {
		m.put("## {}\n\n", claimsHeading)
		m.list(r.claimLimitations())
	}
	m.put("## {}\n\n", r.factcheckResult())
	m.list(r.Factcheck.Findings)
	m.putIf("**Limitation.** {}\n\n", r.Factcheck.Limitation)
	if len(r.Project.Gates) > 0 {
		m.put("## Phase gates\n\n")
	}
	for _, g := range r.Project.Gates {
		m.record(join(g.move(), g.byline()), g.Imported)
	}
	if longBrief != "" {
		m.put("## Brief\n\n")
		m.paragraphs(longBrief)
	}
	if len(chapters) == 0 {
		m.put("{}\n\n", noArtifacts)
	}
	for _, c := range chapters {
		m.chapter(c)
	}
	if len(sources.all) > 0 {
		m.put("## Evidence\n\n")
	}
	for _, mark := range legendFor(sources.all) {
		m.put("**{}:** {}\n\n", mark.name, mark.value)
	}
	for _, e := range sources.all {
		m.put("### Evidence {}\n\n", e.number)
		m.quotation(e, e.Body)
	}
	return m.out[:len(m.out)-1] // every block ends with a blank line, and the last needs none
}

func (m *manuscript) chapter(c chapter) {
	status := c.status()
	m.put("## {}. {}\n\n{}\n\n", c.number, join(status.warning(), c.title()), c.byline())
	m.put("**{}.** {}\n\n", status.word, status.meaning)
	m.list(c.unmet())
	m.putIf("**Evidence.** {}\n\n", c.Basis.Note)
	m.putIf("**Limitation.** {}\n\n", c.Limitation)
	m.putIf("Built on {}\n\n", c.builtOn())
	if len(c.findings) == 0 {
		m.put("{}\n\n", noFindings)
	}
	level := literal("###")
	if c.groupsCards() {
		level = "####"
	}
	for _, g := range c.groups {
		m.putIf("### {}\n\n", capitalised(g.name))
		for _, f := range g.findings {
			m.put(level+" {}\n\n", f.number+" "+f.Label)
			m.finding(c, f)
		}
	}
	if len(c.links) > 0 {
		m.put("### {}\n\n", linksHeading)
	}
	for _, l := range c.links {
		m.put("#### {}\n\n", l.number+" "+l.Label)
		m.finding(c, &l.finding)
	}
	if len(c.Reviews) > 0 {
		m.put("### Reviews\n\n")
	}
	for _, r := range c.Reviews {
		m.review(c, r)
	}
}

func (m *manuscript) finding(c chapter, f *finding) {
	m.putIf("*{}*\n\n", join(c.status().warning(), f.mark(), f.reach))
	m.paragraphs(f.Detail)
	m.fields(c.fields(f))
	if len(f.citations) == 0 {
		m.put("**{}**\n\n", noEvidence)
	}
	for _, e := range f.citations {
		body, _ := excerpt(e.Body, maxRepeatedLen)
		m.put("> [\\[{}\\]](#evidence-{})\n", e.number, e.number)
		m.quotation(e, body)
	}
}

func (m *manuscript) quotation(e *citation, body string) {
	if e.spoken() {
		body = "“" + body + "”"
	}
	m.put("> {}\n>\n> —", body)
	m.putIf(" **{}**", e.mark)
	m.putIf(" {}", e.attribution())
	m.put("\n\n")
}

func (m *manuscript) review(c chapter, r Review) {
	m.record(join(humane(r.Verdict), r.byline()), r.Imported)
	points := make([]string, len(r.Rows))
	for i, row := range r.Rows {
		node, evidence := prefixed("node ", row.NodeID), row.EvidenceID
		if f := c.byNodeID[row.NodeID]; f != nil {
			node = "finding " + f.number
		}
		if e := m.sources.byID[row.EvidenceID]; e != nil {
			evidence = e.label()
		}
		points[i] = join(row.heading(), node, prefixed("evidence ", evidence)) + ": " + row.Message + prefixed(" Fix: ", row.Fix)
	}
	m.list(points)
}

func (m *manuscript) record(text string, imported bool) {
	m.put("{}", text)
	if imported {
		m.put(" **({})**", importedNote)
	}
	m.put("\n\n")
}

func (m *manuscript) paragraphs(text string) {
	for line := range strings.Lines(text) {
		m.putIf("{}\n\n", line)
	}
}

func (m *manuscript) fields(fields []field) {
	items := make([]string, len(fields))
	for i, f := range fields {
		items[i] = f.name + ": " + f.value
	}
	m.list(items)
}

func (m *manuscript) list(items []string) {
	for _, item := range items {
		m.putIf("- {}\n", item)
	}
	if len(items) > 0 {
		m.put("\n")
	}
}

// escapeMarkdown makes one line of a text, which means nothing even at the start of a block.
func escapeMarkdown(text string) string {
	text = markdownEscapes.Replace(oneLine(text))
	rest := strings.TrimLeft(text, "0123456789")
	digits := text[:len(text)-len(rest)]
	word, _, _ := strings.Cut(rest, " ")
	if digits != "" && (word == "." || word == ")") || digits == "" && strings.IndexAny(rest, "-+=:") == 0 {
		return digits + `\` + rest
	}
	return text
}

var markdownEscapes = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;",
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`,
	"#", `\#`, "|", `\|`, "$", `\$`, "{", `\{`,
	// GitHub links bare addresses. It finds emails after it has undone escapes,
	// so those take an invisible word joiner.
	"://", `\://`, "www.", `www\.`, "@", "&#8288;@",
)
