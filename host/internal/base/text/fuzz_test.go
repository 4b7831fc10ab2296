package text

import (
	"encoding/binary"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"café 🚋\r\n", "caf\xe9", "\xff\xfea\x00", "\x00a\x00b", "\xff\xfe\x00\x00a\x00\x00\x00", "\uFEFF\uFEFFa\xff é é"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, saved string) {
		if got, _ := Decode([]byte(saved)); !utf8.ValidString(got) || strings.HasPrefix(got, "\uFEFF") {
			t.Fatalf("it was read as %q", got)
		}
		if !utf8.ValidString(saved) || strings.ContainsAny(saved, "\x00\uFEFF") {
			return
		}
		little, big := []byte("\xFF\xFE"), []byte("\xFE\xFF")
		for _, unit := range utf16.Encode([]rune(saved)) {
			little, big = binary.LittleEndian.AppendUint16(little, unit), binary.BigEndian.AppendUint16(big, unit)
		}
		for _, data := range [][]byte{[]byte(saved), []byte("\uFEFF" + saved), little, big} {
			if got, err := Decode(data); err != nil || got != saved {
				t.Fatalf("%q was read as %q", data, got)
			}
		}
	})
}

func FuzzFrontMatter(f *testing.F) {
	for _, seed := range []string{"---\na: b\n---\n# T\n", "+++\r\na = 1\r\n+++", "--- \n...\n---\n", "---\n+++\n"} {
		f.Add(seed)
	}
	block := regexp.MustCompile(`\A(?:---\n(?:.*\n)*?(?:---|\.\.\.)|\+\+\+\n(?:.*\n)*?\+\+\+)\n`)
	f.Fuzz(func(t *testing.T, s string) {
		var trimmed strings.Builder
		for line := range strings.Lines(s) {
			trimmed.WriteString(strings.TrimSpace(line) + "\n")
		}
		got, want := FrontMatter(s), block.FindString(trimmed.String())
		if !strings.HasPrefix(s, got) || len(slices.Collect(strings.Lines(got))) != strings.Count(want, "\n") {
			t.Fatalf("got %q, want the lines of %q", got, want)
		}
	})
}

// FuzzWords holds that a text can be found by each of its own words.
func FuzzWords(f *testing.F) {
	for _, seed := range []string{"parseHTTPHeader, naïve licences", "東京タワーへ ｶﾞ", "Очереди ﬁ\u00ADx e\u0301 İ", "\u0301\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		indexed, end := map[string]bool{}, 0
		for at, run := range Runs(s) {
			if at < end || run == "" || !strings.HasPrefix(s[at:], run) {
				t.Fatalf("%q is not at %d", run, at)
			}
			end = at + len(run)
			for _, stem := range (Indexer{}).Stems(run) {
				indexed[stem] = true
			}
		}
		for _, word := range Query(s) {
			if !indexed[word.Stem] {
				t.Fatalf("%+v is not among %v", word, indexed)
			}
		}
	})
}
