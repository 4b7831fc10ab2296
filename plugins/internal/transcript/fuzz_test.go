package transcript

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// FuzzRecords holds the scanner to encoding/csv, on any cells that it writes.
func FuzzRecords(f *testing.F) {
	f.Add("a, \"b\"\nc", ` 5" screen`, "")
	f.Add(`"`, "\t", ";")
	f.Fuzz(func(t *testing.T, a, b, c string) {
		for _, delimiter := range []byte(",;\t|") {
			var written strings.Builder
			w := csv.NewWriter(&written)
			w.Comma = rune(delimiter)
			if err := w.WriteAll([][]string{{"1", a, b}, {c, "2"}}); err != nil {
				t.Fatal(err)
			}
			rows, _, err := records{written.String(), 1, delimiter}.take(3)
			want := []row{{1, []string{"1", trim(a), trim(b)}}, {2 + strings.Count(a+b, "\n"), []string{trim(c), "2"}}}
			if err != nil || !reflect.DeepEqual(rows, want) {
				t.Fatalf("%q gave %+v, %v", &written, rows, err)
			}
		}
	})
}

// FuzzSpeech holds that what somebody said comes out of each format that quotes it, word for word.
func FuzzSpeech(f *testing.F) {
	f.Add(`I said "no", <twice> & left; 5% did.`)
	f.Add("一行目\n二行目")
	f.Fuzz(func(t *testing.T, said string) {
		if !utf8.ValidString(said) || len(said) > 500 || strings.ContainsFunc(said, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
			return
		}
		said = "We waited " + said + " and left."
		quoted, _ := json.Marshal(said)
		for name, content := range map[string]string{
			"a.csv":   "speaker,text\nAna,\"" + strings.ReplaceAll(said, `"`, `""`) + "\"\n",
			"a.jsonl": `{"speaker":"Ana","text":` + string(quoted) + "}\n",
		} {
			got, err := Parse(name, content, Options{})
			if err != nil || len(got.Turns) != 1 || got.Turns[0].Speaker != "Ana" || got.Turns[0].Text != said {
				t.Fatalf("%s gave %+v, %v", name, got, err)
			}
		}
	})
}

// FuzzWordDocument puts the XML in a sound archive, which FuzzParse seldom does.
func FuzzWordDocument(f *testing.F) {
	f.Add(paragraphs("Ana: Hi &amp; bye", "Bo  0:03", "Why?"))
	f.Add("<w:tbl><w:tr><w:tc>" + paragraphs("Ana") + "</w:tc><w:tc>" + paragraphs("Hi") + "</w:tc></w:tr></w:tbl>")
	f.Add("<w:r><w:t>></w:t></w:r>" + paragraphs("", "h"))
	f.Fuzz(func(t *testing.T, body string) {
		got, err := Parse("a.docx", wordFile(body), Options{})
		if _, ok := errors.AsType[*Error](err); err != nil && !ok {
			t.Fatalf("error of type %T", err)
		}
		for _, turn := range got.Turns {
			if turn.Text == "" || turn.Line < 1 || !utf8.ValidString(turn.Speaker+turn.Text) {
				t.Fatalf("bad turn %+v", turn)
			}
		}
	})
}
