package secret

import (
	"slices"
	"strings"
	"unicode"
)

const digits = "0123456789"

// normal returns a name in lower case, without its separators.
func normal(name string) string {
	return strings.Map(func(r rune) rune {
		if !isAlphanumeric(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func isSecretName(name string) bool { return endsAsListed("secretNames", normal(name)) }

func isDoubtfulName(name string) bool {
	name = normal(name)
	return endsAsListed("doubtfulNames", name) && name != "key" && !endsAsListed("plainNames", name)
}

// isVariable reports whether a name is written as those of the environment are.
func isVariable(name string) bool {
	return name != "" && strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
}

// isWords reports whether a text has nothing but letters and the marks of prose.
func isWords(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(" .,:'-?/()", r) })
}

// isSecret reports whether a value, given to a name, is a secret.
func isSecret(name, value string) bool {
	if strings.HasSuffix(name, "SecretKey") && strings.Contains(normal(name), normal(value)) {
		return false // it names an entry of a secret, as in EmailSecretKey = "email"
	}
	return (isSecretName(name) || isDoubtfulName(name) && isMadeUp(name, value)) && isLiteral(name, value)
}

// isMadeUp reports whether a value looks random. Most things called a key are not secret, so one must look more so.
func isMadeUp(name, value string) bool {
	const minMixed, minLetters = 12, 24
	isRandom := func(s string) bool {
		isMixed := strings.ContainsAny(s, digits) && strings.ContainsFunc(s, unicode.IsLetter)
		return isMixed && len(s) >= minMixed || len(s) >= minLetters && span(s, isAlphanumeric) == len(s)
	}
	if strings.HasSuffix(normal(name), "key") && strings.Count(value, "_") > 1 {
		return slices.ContainsFunc(strings.Split(value, "_"), isRandom)
	}
	return isRandom(value) && !strings.ContainsAny(value, " :")
}

// isLiteral is false of what stands in for a value, says where to find it, or is a label for it.
func isLiteral(name, value string) bool {
	lower, plain := strings.ToLower(strings.TrimSpace(value)), normal(value)
	variable := strings.TrimPrefix(value, "$")
	switch {
	case strings.Trim(plain, "x") == "", listed("placeholders", lower), len(plain) == 1:
	case strings.HasSuffix(normal(name), plain) || strings.HasSuffix(lower, "..."): // it shows no more than the name does
	case variable != value && !strings.ContainsAny(variable, digits+"!@#"), isVariable(value) && strings.Contains(value, "_"):
	case strings.Contains(value, "${"), strings.Contains(value, "$("), strings.Contains(value, "{{"), strings.Contains(value, "#{"):
	case strings.IndexAny(value, "{<[%") == 0 && (strings.ContainsAny(value[1:], "}>]%)") || len(value) == 2):
	case strings.HasPrefix(value, "/") && strings.ToLower(value) == value, strings.HasPrefix(value, "./"), strings.Contains(value, "://"):
	case strings.Contains(value, " ") && isWords(value) && (strings.Contains(lower, "password") || strings.HasSuffix(lower, ".")):
	default:
		return true
	}
	return false
}
