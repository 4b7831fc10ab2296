package markup

import (
	_ "embed"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

//go:embed directives.txt
var directiveList string

var directives = text.WordLists(directiveList)

// directive converts a directive's first line and options. A body that is text is left to the caller.
func (r *rstReader) directive(i int, name, argument string) int {
	if directives.Has("hidden", name) {
		return r.endOfBlock(i)
	}
	body := i + 1
	for ; indentOf(r.line(body)) > indentOf(r.lines[i]); body++ {
		option := rstField().FindStringSubmatch(strings.TrimSpace(r.lines[body]))
		if option == nil {
			break
		}
		if option[2] != "" && !directives.Has("style", option[1]) {
			r.out[body] = prose(option[1] + ": " + rstText(option[2]))
		}
	}
	switch {
	case directives.Has("code", name):
		if r.line(body) != "" {
			body-- // the code follows with no blank line
		}
		return r.literal(body, r.endOfBlock(i))
	case directives.Has("labelled", name):
		r.out[i] = labelled(name, rstText(argument))
	case !directives.Has("wrapper", name):
		r.out[i] = rstProse(argument)
	}
	if name == "list-table" {
		return r.listTable(body, r.endOfBlock(i))
	}
	return body
}

// listTable writes each row, which is a list of cells, on its first line.
func (r *rstReader) listTable(start, end int) int {
	t := table{converter: r.converter}
	cellIndent := 0
	for i := start; i < end; i++ {
		line := strings.TrimSpace(r.lines[i])
		if rest, isRow := strings.CutPrefix(line, "*"); isRow && (cellIndent == 0 || indentOf(r.lines[i]) < cellIndent) {
			t.endRow()
			line, cellIndent = strings.TrimSpace(rest), indentOf(r.lines[i])+1+max(indentOf(rest), 1)
		}
		if (line == "-" || strings.HasPrefix(line, "- ")) && indentOf(r.lines[i]) <= cellIndent {
			t.startCell(i)
			line = line[1:]
		}
		t.add(i, rstText(line))
	}
	t.endRow()
	return max(start, end)
}

// simpleTable converts a table whose columns are marked by runs of equals signs.
func (r *rstReader) simpleTable(top int) int {
	const maxColumns = 50
	border := r.lines[top]
	var starts []int
	for at := 1; at < len(border) && len(starts) < maxColumns; at++ {
		if border[at] == '=' && border[at-1] == ' ' && at > indentOf(border) {
			starts = append(starts, at)
		}
	}
	for i := top + 1; i < len(r.lines); i++ {
		switch line := r.lines[i]; {
		case line == border && r.line(i+1) == "":
			return i + 1
		case line == border:
			r.out[i] = strings.Repeat("|---", len(starts)+1) + "|"
		case line == "" && r.line(i+1) != "" && isAdornment(r.line(i+2)): // a heading, so the table was never closed
			return i
		case strings.Trim(line, "- ") != "":
			r.out[i] = rstText(tableRow(cellsAt([]rune(line), starts)))
		}
	}
	return len(r.lines)
}

// cellsAt cuts a line at the given columns, but not inside a word.
func cellsAt(line []rune, starts []int) (cells []string) {
	from := 0
	for _, to := range starts {
		if to < len(line) && line[to-1] == ' ' {
			cells, from = append(cells, strings.TrimSpace(string(line[from:to]))), to
		}
	}
	return append(cells, strings.TrimSpace(string(line[from:])))
}
