package text

import (
	"encoding/json"
	"testing"
)

const readable = "שלום, مرحبا, می\u200Cخواهم\t👩\u200D👩\u200D👧 ❤\uFE0F\n"

func TestPrintable(t *testing.T) {
	for s, want := range map[string]string{
		readable:                            readable,
		"a\x1b[2J\a\b\x00\x7F\u009B\r\n":    "a[2J\n",
		"a\u202Eb\u2066c\u200Fd\u061C":      "abcd",
		"one\u2028two\u2029three\u0085four": "one two three four",
		"\x9B":                              "\uFFFD",
	} {
		if got := Printable(s); got != want {
			t.Errorf("%q: got %q", s, got)
		}
	}
}

func TestPrintableJSONKeepsTheValue(t *testing.T) {
	want := []rune(readable + `\`)
	for r := range rune(0x2100) {
		want = append(want, r, '\\')
	}
	data, _ := json.Marshal(string(want))
	printed, got := PrintableJSON(data), ""
	if err := json.Unmarshal(printed, &got); err != nil || got != string(want) || Printable(string(printed)) != string(printed) {
		t.Errorf("got %q, %v", printed, err)
	}
}
