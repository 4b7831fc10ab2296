// Package secret recognises credentials, so that no report shows one. It goes by names and shapes,
// and uses no regular expression, since compiling one would cost every instance.
package secret

import (
	_ "embed"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed lists.txt
var listsText string

var lists = sync.OnceValue(func() map[string][]string {
	all, name := map[string][]string{}, ""
	for line := range strings.Lines(listsText) {
		if heading, ok := strings.CutSuffix(strings.TrimSpace(line), ":"); ok {
			name = heading
		} else if !strings.HasPrefix(line, "#") {
			all[name] = append(all[name], strings.Fields(line)...)
		}
	}
	return all
})

func listed(list, word string) bool { return slices.Contains(lists()[list], word) }

func endsAsListed(list, word string) bool {
	return slices.ContainsFunc(lists()[list], func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// IsFile reports whether a path is one under which credentials are commonly kept.
func IsFile(name string) bool {
	folder, base := path.Split(strings.ToLower(name))
	for _, ending := range lists()["backups"] {
		base = strings.TrimSuffix(base, ending)
	}
	if ending := path.Ext(base); listed("public", ending) || listed("code", ending) {
		return false
	} else if path.Base(folder) == "secrets" && (ending == "" || ending == ".txt") {
		return true
	}
	return slices.ContainsFunc(lists()["files"], func(glob string) bool {
		matches, _ := path.Match(glob, base)
		return matches
	})
}

// Find returns the first line that holds a secret, from the line first to the last of those given, and what it holds.
// Lines count from 1, and it returns 0 if there is none.
func Find(name string, lines []string, first int) (line int, what string) {
	ending := strings.ToLower(path.Ext(name))
	file := syntax{isCode: listed("code", ending), isSettings: listed("settings", ending)}
	var key keyBlock
	for i, text := range lines {
		inKey := key.holds(text)
		switch {
		case i+1 < first:
		case inKey:
			return i + 1, "part of a private key"
		case holdsToken(text):
			return i + 1, "an access token"
		case holdsURLPassword(text), file.assigns(text), file.continues(lines[:i], text):
			return i + 1, "a password or a key"
		}
	}
	return 0, ""
}

// keyBlock follows the PEM blocks of private keys from line to line.
type keyBlock struct{ inside, begun bool }

func (k *keyBlock) holds(line string) (holds bool) {
	const minEncoded = 40 // a key's first line is longer, and code that only names the marks is not
	if strings.Contains(line, "PRIVATE KEY") {
		k.inside, k.begun = strings.Contains(line, "-----BEGIN"), false
	}
	if !k.inside {
		return false
	}
	for run := range strings.FieldsFuncSeq(line, func(r rune) bool { return !isAlphanumeric(r) && r != '+' && r != '/' }) {
		holds = holds || k.begun || len(run) >= minEncoded
	}
	k.inside, k.begun = !strings.Contains(line, "-----END"), holds
	return holds
}

func isAlphanumeric(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' }

func isNamePart(r rune) bool { return isAlphanumeric(r) || r == '_' || r == '-' }

// span returns the length of the start of a text that passes a test.
func span(text string, passes func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, passes))
}

// holdsToken finds a token by the way that its issuer starts it, and a JSON Web Token by its three parts.
func holdsToken(line string) bool {
	for _, shape := range lists()["tokens"] {
		prefix, length, _ := strings.Cut(shape, "=")
		minLength, _ := strconv.Atoi(length)
		alphabet := isAlphanumeric
		if length[0] == '+' {
			alphabet = isNamePart
		}
		for before, rest, found := strings.Cut(line, prefix); found; before, rest, found = strings.Cut(rest, prefix) {
			if before == strings.TrimRightFunc(before, isAlphanumeric) && span(rest, alphabet) >= minLength {
				return true
			}
		}
	}
	header, claims, _ := strings.Cut(line, ".eyJ")
	return strings.Contains(header, "eyJ") && strings.HasPrefix(claims[span(claims, isNamePart):], ".")
}

// holdsURLPassword finds one as in scheme://user:password@host.
func holdsURLPassword(line string) bool {
	for _, rest := range strings.Split(line, "://")[1:] {
		authority := rest[:span(rest, func(r rune) bool { return r > ' ' && !strings.ContainsRune("/\"'`,", r) })]
		user := authority[:max(strings.LastIndexByte(authority, '@'), 0)]
		if _, password, _ := strings.Cut(user, ":"); password != "pass" && isLiteral("password", password) {
			return true
		}
	}
	return false
}
