package markup

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// pairs returns each fictional page, followed by the Markdown that it stands for.
func pairs(t *testing.T) []txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/pages.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

func TestEachFormatBecomesMarkdownLineForLine(t *testing.T) {
	files := pairs(t)
	for i := 0; i < len(files); i += 2 {
		page := Convert(files[i].Name, string(files[i].Data))
		if got := page.Markdown + fmt.Sprintln(page.Fields); got != string(files[i+1].Data) {
			t.Errorf("%s became:\n%s", files[i].Name, got)
		}
	}
}

func TestShuffledAndCutLinesKeepTheirNumber(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range pairs(t) {
		lines := strings.Split(string(file.Data), "\n")
		for range 500 {
			var source strings.Builder
			count := 1 + random.IntN(12)
			for range count {
				line := lines[random.IntN(len(lines))]
				if random.IntN(4) == 0 {
					line = line[:random.IntN(len(line)+1)]
				}
				source.WriteString(line + "\n")
			}
			if got := Convert(file.Name, source.String()).Markdown; strings.Count(got, "\n") != count {
				t.Fatalf("%s: %q became %q", file.Name, source.String(), got)
			}
		}
	}
}
