package markup

import "strings"

// table gathers cells that are written on lines of their own, and writes each row on the line where it starts.
type table struct {
	*converter
	start int
	cells [][]string // the pieces of each cell in the current row
}

func (t *table) startCell(line int) {
	if len(t.cells) == 0 {
		t.start = line
	}
	t.cells = append(t.cells, nil)
}

// add appends text to the current cell. Text that is in no cell stays on its line.
func (t *table) add(line int, piece string) {
	if piece = strings.TrimSpace(piece); piece == "" {
		return
	}
	if last := len(t.cells) - 1; last >= 0 {
		t.cells[last] = append(t.cells[last], piece)
	} else {
		t.out[line] = prose(piece)
	}
}

func (t *table) endRow() {
	if len(t.cells) == 0 {
		return
	}
	cells := make([]string, len(t.cells))
	for i, pieces := range t.cells {
		cells[i] = strings.Join(pieces, " ")
	}
	t.out[t.start] = strings.TrimSpace(t.out[t.start] + " " + tableRow(cells))
	t.cells = nil
}
