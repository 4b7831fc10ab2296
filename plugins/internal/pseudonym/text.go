package pseudonym

import (
	"encoding/json"
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

const sampleRows = 50

var particles = setOf("de da do das dos del della di du la le van von der den ter bin ibn al el y e & - – |")

type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return !isApostrophe(r) && (unicode.IsLetter(r) || unicode.IsNumber(r) || isMark(r))
}

func isMark(r rune) bool { return r >= 0x300 && (r < 0xFE00 || r > 0xFE0F) && unicode.IsMark(r) }

func isApostrophe(r rune) bool {
	return r == '\'' || r == '’' || r == '‘' || r == 'ʼ' || r == '`' || r == '´' || r == '′'
}

func isInvisible(r rune) bool { return r >= 0xAD && r != '\u200B' && unicode.Is(unicode.Cf, r) }

func isUnspaced(r rune) bool {
	return r >= 0xE00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan))
}

func isUnit(r rune) bool {
	return r == '%' || r == '$' || r > 0xA0 && (r == '％' || unicode.Is(unicode.Sc, r))
}

func words(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		before := ' '
		for i := 0; i < len(text); {
			r, size := utf8.DecodeRuneInString(text[i:])
			end := i + size
			if isWordRune(r) || opensNumber(before, r, text[end:]) {
				end = wordEnd(text, end, r)
			} else if !isUnit(r) {
				before, i = r, end
				continue
			}
			if !yield(span{i, end}) {
				return
			}
			before, i = 'a', end
		}
	}
}

func opensNumber(before, r rune, rest string) bool {
	return (r == '-' || r == '−' || r == '–' || r == '.') && unicode.IsDigit(firstRune(rest)) &&
		(unicode.IsSpace(before) || strings.ContainsRune(`("“'‘`, before))
}

func wordEnd(text string, i int, last rune) int {
	single := isUnspaced(last)
	continues := func(r rune) bool { return isWordRune(r) && !isUnspaced(r) }
	for i < len(text) {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case !single && continues(r), isMark(r):
		case single, r == ' ':
			return i
		case isInvisible(r) && continues(firstRune(text[i+size:])):
		case isApostrophe(r) && continues(firstRune(text[i+size:])):
		case unicode.IsDigit(last) && strings.ContainsRune(".,:/", r) && unicode.IsDigit(firstRune(text[i+size:])):
		default:
			return i
		}
		last, i = r, i+size
	}
	return i
}

func appendKey(key []byte, word string) []byte {
	for _, r := range word {
		if '！' <= r && r <= '～' {
			r -= '！' - '!' // full width
		}
		switch {
		case 'A' <= r && r <= 'Z':
			key = append(key, byte(r|0x20))
		case isApostrophe(r):
			key = append(key, '\'')
		case r < utf8.RuneSelf:
			key = append(key, byte(r))
		case r == '−' || r == '–':
			key = append(key, '-')
		case r == 'ß' || r == 'ẞ':
			key = append(key, "ss"...)
		case !isInvisible(r):
			r = unicode.ToLower(unicode.ToUpper(r))
			if parts, ok := decomposed[r]; ok {
				key, r = append(key, byte(parts[0])), parts[1]
			}
			key = utf8.AppendRune(key, r)
		}
	}
	return key
}

func appendKeys(keys []byte, text string) []byte {
	for word := range words(text) {
		keys = append(appendKey(keys, word.of(text)), ' ')
	}
	return keys
}

func keysOf(text string) string { return string(appendKeys([]byte{' '}, text)) }

var decomposed = func() map[rune][2]rune {
	table := map[rune][2]rune{}
	for accent, pairs := range map[rune]string{
		0x300: "àaèeìiòoùu", 0x301: "áaéeíióoúuýyćcńnśsźz", 0x302: "âaêeîiôoûu", 0x303: "ãañnõo",
		0x304: "āaēeīiōoūu", 0x306: "ăağg", 0x307: "ėeżz", 0x308: "äaëeïiöoüuÿy", 0x30A: "åaůu", 0x30B: "őoűu",
		0x30C: "čcďděeňnřršsťtžz", 0x326: "șsțt", 0x327: "çcşsţt", 0x328: "ąaęe",
	} {
		for letters := []rune(pairs); len(letters) > 0; letters = letters[2:] {
			table[letters[0]] = [2]rune{letters[1], accent}
		}
	}
	return table
}()

func withLF(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

func trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' || r == '\x1A' || r == 0
	})
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func prefix(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for i := range s {
		if n == 0 {
			return s[:i]
		}
		n--
	}
	return s
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func squash(s string) string {
	return strings.Map(func(r rune) rune {
		if isWordRune(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

func cutAside(label string) (name, aside string) {
	if i := strings.IndexAny(label, "([（"); i > 0 {
		return trim(label[:i]), label[i:]
	}
	return label, ""
}

type row struct {
	line  int
	cells []string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

type records struct {
	rest      string
	line      int
	delimiter byte
}

func (s records) take(limit int) (rows []row, blank int, err error) {
	var cells []string
	for s.rest != "" && len(rows) < limit {
		next := row{line: s.line}
		cells = cells[:0]
		for more := true; more; {
			var cell string
			if cell, more, err = s.cell(); err != nil {
				return rows, blank, err
			}
			cells = append(cells, trim(cell))
		}
		if next.cells = cells; next.width() == 0 {
			blank++
			continue
		}
		rows = append(rows, next)
		cells = make([]string, 0, len(cells))
	}
	return rows, blank, nil
}

func (s *records) cell() (cell string, more bool, err error) {
	if opened, ok := strings.CutPrefix(strings.TrimLeft(s.rest, " "), `"`); ok {
		inner, after, closed := cutQuoted(opened)
		after = strings.TrimLeft(after, " ")
		if closed && (after == "" || after[0] == '\n' || after[0] == s.delimiter) {
			s.line += strings.Count(inner, "\n")
			return strings.ReplaceAll(inner, `""`, `"`), s.advance(after), nil
		}
		// Tab-separated files often quote nothing, so a cell may begin with speech.
		if s.delimiter != '\t' || !closed || strings.ContainsAny(inner, "\t\n") {
			return "", false, failf(s.line, `A quoted cell begins here but does not end with its closing quotation mark. Close it, and write a quotation mark inside a cell twice ("").`)
		}
	}
	end := 0
	for end < len(s.rest) && s.rest[end] != s.delimiter && s.rest[end] != '\n' {
		end++
	}
	cell = s.rest[:end]
	return cell, s.advance(s.rest[end:]), nil
}

func (s *records) advance(rest string) (more bool) {
	if rest == "" || rest[0] == '\n' {
		s.rest = strings.TrimPrefix(rest, "\n")
		s.line++
		return false
	}
	s.rest = rest[1:]
	return true
}

func cutQuoted(s string) (inner, after string, closed bool) {
	for at := 0; ; at += 2 {
		i := strings.IndexByte(s[at:], '"')
		if i < 0 {
			return "", "", false
		}
		if at += i; !strings.HasPrefix(s[at+1:], `"`) {
			return s[:at], s[at+1:], true
		}
	}
}

func scanners(content string) []records {
	first, rest, _ := strings.Cut(content, "\n")
	if first = strings.Trim(first, `" `); len(first) > 4 && strings.EqualFold(first[:4], "sep=") {
		return []records{{rest, 2, first[4]}}
	}
	return []records{{content, 1, '\t'}, {content, 1, ','}, {content, 1, ';'}, {content, 1, '|'}}
}

func cellOf(value string) string {
	var items []string
	switch {
	case value == "null":
		return ""
	case value[0] == '"':
		return trim(withLF(unquote(value)))
	case value[0] == '[' && json.Unmarshal([]byte(value), &items) == nil:
		return trim(withLF(strings.Join(items, "\n")))
	}
	return value
}

func members(object string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		key, start, depth := "", 1, 0
		for i := 1; i < len(object); i++ {
			switch c := object[i]; {
			case c == '"':
				i = stringEnd(object, i)
			case c == '{' || c == '[':
				depth++
			case depth > 0 && (c == '}' || c == ']'):
				depth--
			case depth == 0 && c == ':':
				key, start = strings.TrimSpace(object[start:i]), i+1
			case depth == 0 && key != "" && (c == ',' || c == '}'):
				if !yield(unquote(key), strings.TrimSpace(object[start:i])) {
					return
				}
				start = i + 1
			}
		}
	}
}

func stringEnd(s string, i int) int {
	for {
		i += 1 + strings.IndexByte(s[i+1:], '"')
		if escapes := i - len(strings.TrimRight(s[:i], `\`)); escapes%2 == 0 {
			return i
		}
	}
}

func unquote(literal string) string {
	var s string
	if !strings.Contains(literal, `\`) || json.Unmarshal([]byte(literal), &s) != nil {
		return literal[1 : len(literal)-1]
	}
	return s
}

type Error struct {
	Line    int // 0 if the fault is in no one line
	Message string
}

func (e Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

func failf(line int, format string, args ...any) error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}
