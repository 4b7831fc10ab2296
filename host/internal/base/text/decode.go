// Package text turns saved files into text, text into comparable words, and any text into what is safe to print.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file in UTF-8, or in the encoding that its byte order mark says. The mark is dropped
// and line ends are kept. Any other file is an error that names the cause and the remedy, but not the file.
func Decode(data []byte) (string, error) { return Encoding{}.Decode(data) }

// StripMark returns a file with a byte order mark as UTF-8, and any other as it is. It checks nothing, so it is
// for what is only searched or matched. Text that a person will read comes from Decode.
func StripMark(data []byte) []byte {
	if len(data) == 0 || 0 < data[0] && data[0] < 0xEF {
		return data // no mark starts so, and most files need no copy
	}
	decoder := unicode.BOMOverride(transform.Nop)
	if bytes.HasPrefix(data, []byte("\xFF\xFE\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xFE\xFF")) {
		decoder = utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewDecoder() // BOMOverride does not know these marks
	}
	data, _, _ = transform.Bytes(decoder, data) // a damaged character becomes U+FFFD
	return bytes.TrimLeft(data, "\uFEFF")
}

// Encoding is what a person said that their files are saved in, where those are not UTF-8.
// The zero value names none.
type Encoding struct {
	name    string
	charset encoding.Encoding
}

// ParseEncoding accepts the labels of the WHATWG Encoding Standard, in either case. The empty name gives the zero value.
func ParseEncoding(name string) (Encoding, error) {
	if name == "" {
		return Encoding{}, nil
	}
	charset, err := htmlindex.Get(name)
	if err != nil || charset == encoding.Replacement {
		return Encoding{}, fmt.Errorf("%.40q is not a known encoding; "+
			"use a name such as windows-1252, windows-1251, shift_jis, gbk, euc-kr or utf-16le", name)
	}
	name, err = htmlindex.Name(charset)
	return Encoding{name, charset}, err
}

// String returns the encoding's standard name, or "" for the zero value.
func (e Encoding) String() string { return e.name }

// Needed reports whether Decode reads a file in e.
func (e Encoding) Needed(data []byte) bool {
	if e.charset == nil || e.charset == unicode.UTF8 || !bytes.Equal(StripMark(data), data) {
		return false
	}
	shifts := e.name == "iso-2022-jp" && bytes.Contains(data, []byte("\x1b$")) // that encoding is ASCII throughout
	return shifts || !isUTF8(data)
}

// isUTF8 is false of UTF-16, whose bytes may be valid UTF-8 but whose spaces and line ends have NULs.
func isUTF8(data []byte) bool { return utf8.Valid(data) && !bytes.Contains(data, nul) }

// Decode is the package's Decode, but reads in e a file that has no mark and is not UTF-8.
// So a name does not garble the UTF-8 files beside such a file, or the file itself once it is converted.
func (e Encoding) Decode(data []byte) (string, error) {
	if !e.Needed(data) {
		if data = StripMark(data); isUTF8(data) {
			return string(data), nil
		}
		good, _, _ := transform.Bytes(encoding.UTF8Validator, data)
		return "", notIn("UTF-8", data, good)
	}
	if strings.HasPrefix(e.name, "utf-16") && !bytes.Contains(data, nul) { // its decoder would take almost any bytes
		return "", fmt.Errorf("it is not in the encoding %s; save it as UTF-8", e)
	}
	decoded, err := e.charset.NewDecoder().Bytes(data)
	if err != nil || bytes.ContainsAny(decoded, "\x00\uFFFD") {
		good, _, _ := bytes.Cut(decoded, []byte("\uFFFD"))
		return "", notIn(e.name, decoded, good)
	}
	return string(decoded), nil
}

var nul = []byte{0}

// notIn words the failure to read a file in an encoding, whose first bad character is at the end of good.
func notIn(name string, whole, good []byte) error {
	if bytes.Contains(whole, nul) {
		return errors.New("it has NUL bytes, so it is not text, or its encoding is UTF-16 with no byte order mark; save it as UTF-8")
	}
	return fmt.Errorf("line %d is not in the encoding %s; save it as UTF-8", 1+bytes.Count(good, []byte("\n")), name)
}
