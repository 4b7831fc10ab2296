package record

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// classify settles the record's type and form.
func (r *reader) classify() {
	if r.Type = bestFit(&r.page); r.meta.native() {
		return
	}
	fit := r.Type
	r.Type, r.stem = Unknown, NameOf(r.Path)
	if r.outline(); speaksForFolder(r.Path) && r.mayOwnFolder() {
		r.stem = path.Base(path.Dir(r.Path))
	}
	isOther := fit != Unknown && fit != Decision
	if !isOther {
		r.Entries = r.readLog()
	}
	switch serial, _ := serialIn(r.stem); {
	case isOther && !serial.isKnown() && (serial.Number == "" || !r.folders.nearest().Has(vocab.Shelf|vocab.ProposalShelf)):
	case r.Entries != nil, r.isScaffolding():
		fit = Unknown
	case fit == Decision || r.readsAsDecision() || r.readsAsProposal():
		r.Type, r.Ordinary = Decision, true
		r.loadText()
		r.Title = r.ordinaryTitle()
		return
	}
	r.Type, r.stem = fit, stemOf(r.Path)
}

// mayOwnFolder holds for decisions/queue-names/index.md, but not for the index of all decisions or a package's README.
func (r *reader) mayOwnFolder() bool {
	const shelves = vocab.Shelf | vocab.ProposalShelf
	has := r.headings().Has
	return path.Dir(r.Path) != "." && !r.folders.nearest().Has(shelves|vocab.Docs) &&
		(r.folders.index(shelves) >= 0 || has(vocab.Context) && has(vocab.Outcome|vocab.Consequences))
}

// ordinaryTitle passes over a first heading such as "Summary" or "Abstract".
func (r *reader) ordinaryTitle() string {
	if len(r.blocks) > 1 && r.blocks[1].isTitle && r.blocks[1].level == 1 {
		return r.blocks[1].heading
	}
	for _, line := range r.linesOf(&r.blocks[0]) {
		if title, ok := labelled(strings.TrimPrefix(line.text, ":"), "title"); ok {
			return title
		}
	}
	if headingRole(r.Title) != 0 {
		return cmp.Or(r.meta.text("title"), r.stem)
	}
	return cmp.Or(r.meta.text("title"), r.Title)
}

// serial goes by the name, and else by the title. The series may also be that of the folder, as in rfcs/0004-x.md.
func (r *reader) serial() Serial {
	s, _ := serialIn(r.stem)
	titled := r.titleSerial()
	switch shelf := r.folders.index(vocab.ProposalShelf); {
	case s.Number == "":
		return titled
	case s.Series != "":
	case titled.Number == s.Number:
		s.Series = titled.Series
	case shelf >= 0 && (Serial{Series: strings.TrimSuffix(r.folders[shelf].name, "s")}).isKnown():
		s.Series = strings.ToLower(strings.TrimSuffix(r.folders[shelf].name, "s"))
	case r.headings().Has(vocab.Motivation) && !r.headings().Has(vocab.Decision) && r.folders.index(vocab.Shelf) < 0:
		s.Series = "rfc"
	default:
		s.Series = ADR
	}
	return s
}

// titleSerial reads a title such as "ADR-4: Cache" or "[RFC 12] Cache".
func (r *reader) titleSerial() Serial {
	for _, title := range []string{r.Title, r.meta.text("title")} {
		if s, _ := serialIn(strings.TrimLeft(title, "[*")); s.isKnown() {
			return s
		}
	}
	return Serial{}
}

// isScaffolding reports whether the document is a template or an index page.
func (r *reader) isScaffolding() bool {
	name := vocab.Words(r.stem)
	if len(name) == 1 && name[0].Has(vocab.Index) {
		return true
	}
	// A real record may be about templates, but then it has a number or a date.
	if slices.ContainsFunc(name, func(w vocab.Word) bool { return isNumber(w) && strings.Trim(w.Text, "0") != "" }) {
		return vocab.Roles(name).Has(vocab.Template) && vocab.All(name, vocab.Template|vocab.Series|vocab.Number)
	}
	title := vocab.Words(cmp.Or(r.meta.text("title"), r.Title))
	return vocab.Roles(name).Has(vocab.Template|vocab.Placeholder) || r.folders[len(r.folders)-1].Has(vocab.Template) ||
		vocab.Roles(title).Has(vocab.Placeholder) || r.hasPlaceholders() ||
		vocab.Roles(title).Has(vocab.Template) && vocab.All(title, vocab.Template|vocab.Series|vocab.Self|vocab.Number)
}

// hasPlaceholders finds a title such as "{short title}" or "NUMBER. TITLE", or the status "STATUS".
func (r *reader) hasPlaceholders() bool {
	title := strings.TrimSpace(r.Title)
	if len(title) > 2 && slices.Contains([]string{"{}", "[]", "<>"}, title[:1]+title[len(title)-1:]) {
		return true
	}
	isBlank := func(s string) bool {
		return strings.Contains(strings.ToLower(s), "title") && !slices.ContainsFunc(words(s), func(w string) bool {
			return strings.Trim(w, "xn0") != "" && !slices.Contains([]string{ADR, "number", "short", "title"}, w)
		})
	}
	return isBlank(title) || isBlank(r.stem) || slices.Equal(words(first(r.lines("status")).Text), []string{"status"})
}

// statesStatus is asked last, since it takes the document's text.
func (r *reader) statesStatus() bool {
	r.loadText()
	return r.survey().verdict().Standing.Stated()
}

// readsAsDecision asks less of the text, the more that the name and the folder say.
func (r *reader) readsAsDecision() bool {
	has := r.headings().Has
	serial, _ := serialIn(r.stem)
	decides, numbered := has(vocab.Decision), serial.Number != "" || isDate(r.stem)
	isShelved, isUnderShelf := r.folders.nearest().Has(vocab.Shelf), r.folders.index(vocab.Shelf) >= 0
	switch {
	case has(vocab.Outcome) && has(vocab.Context|vocab.Options):
		return true
	case decides && has(vocab.Context):
		return has(vocab.Consequences) || serial.Number != "" || isUnderShelf || r.statesStatus()
	case has(vocab.Context) && has(vocab.Options) && has(vocab.Consequences) && r.statesStatus():
		return true
	case speaksForFolder(r.Path) && !numbered:
		return isUnderShelf && decides && r.statesStatus()
	case serial.In(ADR) || numbered && isShelved:
		// A numbered folder may be a group of records, with a page that lists them.
		return decides || !inOwnFolder(r.Path) || r.statesStatus()
	case r.titleSerial().In(ADR), numbered && isUnderShelf:
		return decides || r.statesStatus()
	}
	if isShelved || decides && (numbered || isUnderShelf) {
		return r.statesStatus()
	}
	// Tickets and plans are numbered too, but are open or done where a decision is proposed or accepted.
	number := leadingDigits(r.stem)
	return len(number) == 4 && number[0] == '0' && has(vocab.Context|vocab.Proposal|vocab.Options) && r.statesStatus() &&
		slices.ContainsFunc(vocab.Words(r.survey().verdict().Status), func(w vocab.Word) bool {
			return w.Has(vocab.Accepted|vocab.Proposed|vocab.Retiring) && !w.Has(vocab.Loose)
		})
}

// readsAsProposal recognises an RFC, a KEP or a PEP.
func (r *reader) readsAsProposal() bool {
	has := r.headings().Has
	serial, written := serialIn(r.stem)
	argues, isShelved := has(vocab.Motivation) && has(vocab.Proposal|vocab.Options), r.folders.index(vocab.ProposalShelf) >= 0
	number := strings.TrimLeft(written, lowerLetters+upperLetters+"-_ ")
	isLong := len(number) >= 4 // the chapters of a guide are numbered too, but with fewer digits
	switch {
	case serial.In(ADR):
		return false
	case serial.Number == "":
		isSorted := r.folders[len(r.folders)-1].Has(vocab.AnyStatus) // as in draft/lanes.md
		isProposal := isShelved || isSorted || r.titleSerial().Number != ""
		return isShelved && argues || isProposal && has(vocab.Motivation|vocab.Proposal) && r.statesStatus()
	case serial.isKnown() && number[0] == '0':
		return true
	case isShelved:
		return r.folders.nearest().Has(vocab.ProposalShelf) || has(vocab.Motivation|vocab.Proposal) || r.statesStatus()
	case isLong && (argues || number[0] == '0' && has(vocab.Proposal) && has(vocab.Options)):
		return true
	case serial.isKnown(), r.titleSerial().Number == serial.Number:
		return has(vocab.Motivation) || r.statesStatus()
	}
	return has(vocab.Motivation) && (isLong && number[0] == '0' || r.statesStatus())
}
