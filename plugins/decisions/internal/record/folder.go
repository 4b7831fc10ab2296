package record

import (
	"path"
	"slices"
	"strings"

	"github.com/proviso-mcp/proviso/plugins/decisions/internal/status"
	"github.com/proviso-mcp/proviso/plugins/decisions/internal/vocab"
)

// speaksForFolder reports whether a file has one of the names that say nothing but that it is its folder's main page.
func speaksForFolder(file string) bool {
	return among([]string{"readme", "index", "_index", "adr", "decision", "proposal", "rfc"}, stemOf(file))
}

// inOwnFolder reports whether a file, such as 0129-x/README.md, may be a record that is named by its folder.
func inOwnFolder(file string) bool {
	return speaksForFolder(file) && NamesOneRecord(path.Base(path.Dir(file)))
}

// NamesOneRecord holds for 0129-x, ADR-7, 20240102-x and 7, but not for a year.
func NamesOneRecord(folder string) bool {
	isYear := len(folder) == 4 && leadingDigits(folder) == folder && (folder[:2] == "19" || folder[:2] == "20")
	s, _ := serialIn(folder)
	return s.Number != "" && !isYear || isDate(folder)
}

// NameOf returns the name that its path gives a decision.
func NameOf(file string) string {
	if inOwnFolder(file) {
		return path.Base(path.Dir(file))
	}
	return stemOf(file)
}

// Shelf returns the folder that holds a decision and the rest of its series.
func Shelf(file string) string {
	if inOwnFolder(file) {
		file = path.Dir(file)
	}
	return path.Dir(file)
}

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// Reserved reports whether a record has a file name that is kept for pages that list records.
func (r *Record) Reserved(file string) bool {
	return path.Base(file) == "index.md" && !r.Ordinary && !inOwnFolder(file) || path.Base(file) == "log.md"
}

// IsSidecar reports whether a file, such as kep.yaml, may hold the status of the record in its folder.
func IsSidecar(file string) bool { return path.Ext(file) == ".yaml" || path.Ext(file) == ".yml" }

func isDocument(file string) bool {
	return among([]string{".md", ".mdx", ".markdown", ".rst", ".adoc", ".asciidoc"}, path.Ext(file))
}

// folders is those above a record, from the root.
type folders []folder

type folder struct {
	name string
	vocab.Role
}

// foldersOf gives a folder the role of its last word if that is a shelf, as in design-decisions, and else of its only word.
func foldersOf(file string) (all folders) {
	for name := range strings.SplitSeq(Shelf(file), "/") {
		f := folder{name: name}
		if words := slices.DeleteFunc(vocab.Words(name), isNumber); len(words) == 1 && !words[0].Has(vocab.Loose) {
			f.Role = words[0].Role
		} else if len(words) > 1 {
			f.Role = words[len(words)-1].Role & (vocab.Shelf | vocab.ProposalShelf)
		}
		all = append(all, f)
	}
	return all
}

func isNumber(w vocab.Word) bool { return w.Has(vocab.Number) }

func (all folders) index(role vocab.Role) int {
	return slices.IndexFunc(all, func(f folder) bool { return f.Has(role) })
}

// nearest returns the role of the last folder that does not just sort records by status.
func (all folders) nearest() vocab.Role {
	for _, f := range slices.Backward(all) {
		if !f.Has(vocab.AnyStatus | vocab.Archive) {
			return f.Role
		}
	}
	return 0
}

// home returns the package that the records belong to, which is "" for the whole repository.
func (all folders) home() string {
	end := all.index(vocab.Docs | vocab.Shelf | vocab.ProposalShelf)
	if end < 0 {
		end = len(all)
	}
	home := ""
	for _, f := range all[:end] {
		home = path.Join(home, f.name)
	}
	if home == "." {
		return ""
	}
	return home
}

// signs returns the status that a folder such as superseded gives. Far above the records, archive may be a package.
func (all folders) signs() (signs []status.Sign) {
	shelf := all.index(vocab.Docs | vocab.Shelf | vocab.ProposalShelf)
	for i, f := range all {
		sign := status.Sign{Verdict: status.Verdict{Status: f.name, Standing: status.Retired}, Where: "the folder"}
		isNear := i >= len(all)-2 || shelf >= 0 && i > shelf
		switch {
		case f.Has(vocab.Retiring) || f.Has(vocab.Archive) && isNear:
		case f.Has(vocab.AnyStatus) && i == len(all)-1:
			sign.Standing = status.Read(f.name, status.Value).Standing
		default:
			continue
		}
		signs = append(signs, sign)
	}
	return signs
}
