package text

import (
	"fmt"
	"strings"
	"testing"
)

// Some words, each as one encoding saves them.
const (
	windows1252 = "caf\xE9\r\n"
	windows1251 = "P1:\n\xC4\xE0, \xFF \xE6\xE4\xE0\xEB\xE0.\n"
	shiftJIS    = "\x95\xD4\x8B\xE0\n"
	utf16LE     = "c\x00a\x00f\x00\xE9\x00\r\x00\n\x00"
)

func decodeAs(name, saved string) (string, error) {
	e, err := ParseEncoding(name)
	if err != nil {
		return "", err
	}
	return e.Decode([]byte(saved))
}

func TestUTF8AndMarkedFilesNeedNoNameAndIgnoreOne(t *testing.T) {
	for _, saved := range []string{
		"café\r\n", "\xEF\xBB\xBFcafé\r\n", "\xFF\xFE" + utf16LE, "\xFE\xFF\x00c\x00a\x00f\x00\xE9\x00\r\x00\n",
		"\xFF\xFE\x00\x00c\x00\x00\x00a\x00\x00\x00f\x00\x00\x00\xE9\x00\x00\x00\r\x00\x00\x00\n\x00\x00\x00",
	} {
		for _, name := range []string{"", "utf-8", "windows-1251", "utf-16be", "iso-2022-jp"} {
			if got, err := decodeAs(name, saved); got != "café\r\n" || err != nil {
				t.Errorf("%q as %q: got %q, %v", saved, name, got, err)
			}
		}
	}
}

func TestANamedEncodingIsRead(t *testing.T) {
	for _, c := range []struct{ name, saved, want string }{
		{"windows-1252", windows1252, "café\r\n"}, {"Latin1", windows1252, "café\r\n"}, {"cp1251", windows1251, "P1:\nДа, я ждала.\n"},
		{"Shift-JIS", shiftJIS, "返金\n"}, {"utf-16le", utf16LE, "café\r\n"}, {"iso-2022-jp", "\x1b$BJV6b\x1b(B", "返金"},
	} {
		if got, err := decodeAs(c.name, c.saved); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v", c.name, got, err)
		}
	}
}

func TestNothingIsGuessed(t *testing.T) {
	const unmarked = "UTF-16 with no byte order mark"
	for _, c := range []struct{ name, saved, want string }{
		{"", windows1252, "line 1 is not in the encoding UTF-8; save it as UTF-8"},
		{"", windows1251, "line 2 is not in the encoding UTF-8"},
		{"", shiftJIS, "line 1 is not"},
		{"", "naïve\n\uFFFD\ncafé \xFF", "line 3 is not"},
		{"", utf16LE, unmarked},
		{"", "a\x00\n\x00", unmarked},
		{"utf-8", windows1252, "line 1 is not in the encoding UTF-8"},
		{"windows-1252", "\xEF\xBB\xBF" + windows1252, "line 1 is not in the encoding UTF-8"},
		{"windows-1252", utf16LE, unmarked},
		{"shift_jis", windows1251, "line 2 is not in the encoding shift_jis"},
		{"utf-16le", windows1252, "not in the encoding utf-16le"},
		{"klingon", "plain", `"klingon" is not a known encoding`},
		{"iso-2022-kr", "plain", "is not a known encoding"},
	} {
		if got, err := decodeAs(c.name, c.saved); got != "" || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q as %q: got %q, %v", c.saved, c.name, got, err)
		}
	}
}
