package main

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const redacted = "%5BREDACTED%5D"

// minSecretLen keeps a value such as key=a from being blanked in ordinary words.
const minSecretLen = 6

var (
	parameter  = regexp.MustCompile(`[?&#;][^=&#?;\s]+=[^&#\s]*`)
	secretName = regexp.MustCompile(`(?i)token|secret|key|password|auth|signature|credential`)
)

func unescaped(s string) string {
	plain, _ := url.QueryUnescape(s)
	return cmp.Or(plain, s)
}

// redactURLs blanks each parameter, of a query or a fragment, that is named
// like a secret or holds an address with one. It returns the values too.
func redactURLs(text string) (clean string, values []string) {
	clean = parameter.ReplaceAllStringFunc(text, func(pair string) string {
		name, value, _ := strings.Cut(pair, "=")
		// A semicolon may start another parameter or be part of a secret, so both readings are blanked.
		first, _, _ := strings.Cut(value, ";")
		rest, later := redactURLs(value[len(first):])
		_, nested := redactURLs(unescaped(first))
		if values = append(append(values, later...), nested...); nested == nil && !secretName.MatchString(unescaped(name)) {
			return name + "=" + first + rest
		}
		for _, secret := range []string{value, first} {
			values = append(values, secret, unescaped(secret), url.QueryEscape(unescaped(secret)))
		}
		return name + "=" + redacted
	})
	return clean, values
}

// redactor returns a function that takes a URL's secrets out of what a page says, as well as those of any URL in it.
func redactor(address string) func(string) string {
	_, values := redactURLs(address)
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) })
	return func(text string) string {
		text, _ = redactURLs(text)
		for _, value := range values {
			if len(value) >= minSecretLen {
				text = strings.ReplaceAll(text, value, "[REDACTED]")
			}
		}
		return text
	}
}
