package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// maxOpeningLines is how far below the title any line may be a field or a banner.
const maxOpeningLines = 40

// survey is what a record's text says of its status.
type survey struct {
	// signs are weighed against each other. hints count only if there are none, since they
	// may be out of date or about something else.
	signs, hints []status.Sign
	successors   []status.Reference
	// supersessions are the lines that may name a record that this one supersedes.
	supersessions []string
}

// survey looks in every place where teams put a status.
func (r *reader) survey() *survey {
	if r.found != nil {
		return r.found
	}
	r.outline()
	s, isNative := &survey{}, r.meta.native()
	for i := range r.blocks {
		b := &r.blocks[i]
		isOwn := !b.isNested || b.within.Has(vocab.Metadata|vocab.Decision|vocab.Status)
		if isNative && i > 1 && b.role == 0 && !same(b.heading, "superseded by") {
			continue
		}
		switch lines := r.linesOf(b); {
		case b.within.Has(vocab.Options) || b.role&^vocab.Decision == vocab.Options:
		case b.role.Has(vocab.Status) && isOwn:
			s.readSection(b.heading, lines)
		case b.role.Has(vocab.History):
			s.readHistory("the change log", lines)
		case b.role.Has(vocab.State) && isOwn:
			s.readHistory("the section "+b.heading, lines[:min(len(lines), 1)])
		case i == 0 || b.isTitle || b.role.Has(vocab.Metadata) && isOwn:
			s.readOpening(lines[:min(len(lines), maxOpeningLines)])
			s.readProse(lines[min(len(lines), maxOpeningLines):], false)
		default:
			if isOwn {
				s.readHeading(b.heading, lines, i <= 2)
			}
			s.readProse(lines, b.isNested)
		}
	}
	s.readTitle("the title", r.Title)
	if !r.meta.isStrict() {
		s.readFrontMatter(r.meta)
		s.readTitle("the title", r.meta.text("title"))
	}
	r.found = s
	return s
}

func (s *survey) verdict(more ...status.Sign) status.Verdict {
	signs := slices.Concat(s.signs, more)
	if !slices.ContainsFunc(signs, func(sign status.Sign) bool { return sign.Standing != status.Partial }) {
		signs = append(signs, s.hints...)
	}
	return status.Weigh(signs...)
}

// add takes the latest of a history. Unless it is sure, that is a sign only if it retires the record or a part of it.
func (s *survey) add(where string, isSure bool, history ...status.Statement) {
	latest := status.Latest(history)
	sign := status.Sign{Verdict: status.Verdict{Status: clip(latest.Text, 300), Standing: latest.Standing}, Where: where}
	doubt := slices.IndexFunc(history, func(said status.Statement) bool { return said.Doubtful })
	if isSure && doubt >= 0 && latest.Standing == status.InForce {
		sign.Dissent = fmt.Sprintf("Its status also says %.120q, which may retire it.", history[doubt].Text)
	}
	switch {
	case !latest.Standing.Stated():
	case isSure || latest.Standing == status.Retired || latest.Standing == status.Partial:
		s.signs, s.successors = append(s.signs, sign), append(s.successors, latest.Successors...)
	default:
		s.hints = append(s.hints, sign)
	}
}

// readOpening takes the fields, tables, badges and banners around a title.
func (s *survey) readOpening(lines []line) {
	var statuses, states, remarks []status.Statement
	lines = withColumnsAsFields(lines)
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		label, value := statusField(l.text)
		if badge := badgeIn(l.text, label != 0); badge != "" {
			label, value = vocab.Status, badge
		}
		var said []status.Statement
		if s.supersessions = append(s.supersessions, l.text); value != "" {
			said = append(said, status.Read(value, status.Value))
		} else if label != 0 {
			below := valuesBelow(lines[i:])
			said, i = s.statements(below), i+len(below)
		}
		switch {
		case label.Has(vocab.Status):
			statuses = append(statuses, said...)
		case label != 0:
			states = append(states, said...)
		case l.quoted || i == 0 && !l.listed:
			banner := status.Read(l.text, status.Banner)
			s.add("a banner", l.quoted && banner.Standing == status.Proposed && !strings.ContainsAny(l.text, digits), banner)
		default:
			remarks = append(remarks, status.Read(l.text, status.Prose))
		}
	}
	s.addFields("a line at the top", statuses, states, remarks)
}

// addFields takes what is labelled "Status", what is labelled "State" or the like, and what has no label.
func (s *survey) addFields(where string, statuses, states, remarks []status.Statement) {
	s.add(where, true, statuses...)
	s.add(where, true, slices.DeleteFunc(states, func(said status.Statement) bool { return !said.Standing.Known() })...)
	s.add(where, false, remarks...)
}

// valuesBelow returns what follows a label that stands alone: a list, or a line that is no other field.
func valuesBelow(lines []line) []line {
	label, rest := lines[0], lines[1:]
	end := 0
	for end < len(rest) && rest[end].listed && (!label.listed || rest[end].indented) {
		end++
	}
	if end == 0 && len(rest) > 0 && (!strings.Contains(rest[0].text, ":") || status.Read(rest[0].text, status.Entry).Standing.Known()) {
		end = 1
	}
	return rest[:end]
}

// readHeading takes one such as "Superseded by", or as the first section, "Deprecated".
func (s *survey) readHeading(heading string, lines []line, isFirst bool) {
	role := vocab.Opening(heading)
	if !role.Has(vocab.Replaced|vocab.Supersedes) && (!isFirst || !role.Has(vocab.Deprecated|vocab.This|vocab.Note)) {
		return
	}
	words := vocab.Words(heading)
	if !words[len(words)-1].Has(vocab.By | vocab.Supersedes) {
		s.supersessions = append(s.supersessions, heading)
		s.add("a heading", false, status.Read(heading, status.Banner))
		return
	}
	for _, l := range lines {
		if l.listed || l.opens {
			field := heading + ": " + l.text
			s.supersessions = append(s.supersessions, field)
			s.add("a heading", false, status.Read(field, status.Prose))
		}
	}
}

// readProse takes only a paragraph that starts by speaking of the record, of a successor or of a status.
func (s *survey) readProse(lines []line, isNested bool) {
	const openers = vocab.This | vocab.Note | vocab.Replaced | vocab.Deprecated | vocab.Supersedes | vocab.Status | vocab.Self
	for i, l := range lines {
		isWrapped := !l.opens && !l.quoted && len(l.text) > 60 && !strings.ContainsAny(l.text[:1], "*|")
		if l.indented || isWrapped || !vocab.Opening(l.text).Has(openers) {
			continue
		}
		if label, value := statusField(l.text); label.Has(vocab.Status) {
			if below := valuesBelow(lines[i:]); value == "" && len(below) > 0 {
				value = below[0].text
			}
			if said := status.Read(value, status.Value); !isNested && said.Standing.Known() {
				s.add("a line in the text", false, said)
			}
			continue
		}
		s.supersessions = append(s.supersessions, l.text)
		if said := status.Read(l.text, status.Prose); said.AboutItself || said.Successors != nil && !isNested {
			s.add("a line in the text", false, said)
		}
	}
}
