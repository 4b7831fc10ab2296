package secret

import (
	"slices"
	"strings"
)

// syntax is what a file's ending says of how values are written in it.
type syntax struct{ isCode, isSettings bool }

const quotes = "\"'`"

// assigns reports whether a line gives a literal value to the name of a secret.
func (s syntax) assigns(line string) bool {
	line = strings.ReplaceAll(strings.ReplaceAll(line, `\"`, `"`), "IDENTIFIED BY", "IDENTIFIED_BY")
	for at := 0; at < len(line); {
		at += span(line[at:], func(r rune) bool { return !isNamePart(r) })
		end := at + span(line[at:], isNamePart)
		if name := line[at:end]; isSecretName(name) || isDoubtfulName(name) {
			if value := s.valueOf(line[:at], name, line[end:]); isSecret(name, value) {
				return true
			}
		}
		at = end
	}
	return false
}

// valueOf returns the value that the rest of a line gives to a name, or "".
func (s syntax) valueOf(before, name, rest string) string {
	start := strings.TrimSpace(before)
	afterName := strings.TrimLeft(rest, quotes+"] \t")
	isQuoted, isTight := strings.IndexAny(rest, quotes) == 0, strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "= ")
	inText := strings.HasPrefix(start, "#") || strings.HasPrefix(start, "//") || isTight && isInString(before)
	switch {
	case strings.HasSuffix(before, "<") && strings.HasPrefix(rest, ">"): // <password>VALUE</password>
		value, _, closed := strings.Cut(rest[1:], "</")
		return onlyIf(closed, value)
	case isQuoted && strings.HasPrefix(afterName, "value="): // key="password" value="VALUE"
		return quoted(afterName[len("value="):])
	case strings.HasPrefix(rest, "("): // setPassword("VALUE")
		return onlyIf(strings.HasPrefix(normal(name), "set") || strings.HasPrefix(name, "with"), quoted(rest[1:]))
	case isQuoted && isVariable(name) && strings.IndexAny(afterName, ",)") == 0: // getenv("PASSWORD", "VALUE"), or with "or"
		isFirst := strings.HasSuffix(strings.TrimRight(before, quotes+" "), "(")
		return onlyIf(isFirst, quoted(strings.TrimLeft(afterName, ",) |?:or")))
	case isVariable(name) && strings.IndexAny(afterName, "|?") == 0 && strings.IndexAny(afterName[1:], "|?") == 0: // PASSWORD || "VALUE"
		return quoted(afterName[2:])
	case strings.HasSuffix(before, "${"): // ${PASSWORD:-VALUE}
		fallback, _, _ := strings.Cut(rest, "}")
		return onlyIf(strings.IndexAny(fallback, ":-") == 0 && !strings.HasPrefix(fallback, ":?"), strings.TrimLeft(fallback, ":-="))
	case strings.IndexAny(afterName, ":=") == 0 || strings.HasPrefix(afterName, "!=") || strings.HasPrefix(afterName, "?="):
		if strings.HasPrefix(afterName, "::") || isInString(before) && !isQuoted && !isTight && s.isCode {
			return "" // a path of modules, or a prompt
		}
		value := strings.TrimLeft(afterName, ":=!?")
		value = strings.TrimSpace(strings.TrimPrefix(value, ">"))
		if isInString(before) && !isQuoted && strings.IndexAny(value, quotes) == 0 && s.isCode {
			return onlyIf(value[0] == '\'' && strings.Contains(before, `"`), quoted(value)) // otherwise the string ends there
		} else if literal := quoted(value); literal != "" {
			return literal
		} else if s.isCode && !inText {
			return afterType(value)
		} else if isTight {
			value, _, _ = strings.Cut(value, " ")
		}
		return bare(value, s.isSettings && !strings.ContainsAny(start, " #"))
	case !strings.HasPrefix(rest, " "):
		return ""
	case s.isCode && isVariable(name) && !isInString(before) && quoted(rest) != "": // PASSWORD 'VALUE'
		return quoted(rest)
	case name == "Bearer", name == "Basic", strings.HasPrefix(name, "--") && !s.isCode, start == "ENV",
		s.isSettings && start == "" && len(strings.Fields(rest)) == 1:
		return onlyIf(!strings.HasPrefix(afterName, "-") && !isVariable(bare(afterName, false)), bare(afterName, false))
	}
	return onlyIf(s.isCode && !inText, afterType(rest))
}

// continues reports whether a line is the value of a secret that an earlier line names.
func (s syntax) continues(earlier []string, line string) bool {
	const maxLookBack = 200
	value := strings.TrimSpace(line)
	if len(earlier) == 0 || value == "" || value[0] == '#' {
		return false
	}
	last := strings.TrimSpace(earlier[len(earlier)-1])
	name := strings.TrimRight(last, quotes+" :=(,|>-")
	name = name[len(strings.TrimRightFunc(name, isNamePart)):]
	if given, ok := strings.CutPrefix(strings.TrimLeft(value, quotes), "value"); ok && strings.Contains(last, "name") {
		return s.assigns(name + given) // name: PASSWORD, and then value: VALUE
	} else if strings.HasSuffix(last, "=") || strings.HasSuffix(last, "= (") {
		return isSecret(name, quoted(value))
	} else if !s.isSettings {
		return false
	}
	// In YAML, it may be in a block under the name, or among the data of a Kubernetes Secret.
	earlier = earlier[max(0, len(earlier)-maxLookBack):]
	for i, above := range slices.Backward(earlier) {
		if strings.TrimSpace(above) == "" || indent(above) >= indent(line) {
			continue
		}
		name, style, _ := strings.Cut(strings.Trim(above, "- \r\n"), ":")
		if _, entry, isEntry := strings.Cut(value, ": "); name == "data" || name == "stringData" {
			return isEntry && isKubernetesSecret(earlier[:i]) && isLiteral("secret", bare(entry, true))
		}
		isScalar := style != "" || !strings.Contains(value, ":") && value[0] != '-'
		return isScalar && isSecret(name, bare(value, true))
	}
	return false
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func isKubernetesSecret(earlier []string) bool {
	for _, line := range slices.Backward(earlier) {
		if kind, ok := strings.CutPrefix(line, "kind:"); ok || strings.HasPrefix(line, "---") {
			return strings.TrimSpace(kind) == "Secret"
		}
	}
	return false
}

func isInString(before string) bool {
	return strings.Count(before, `"`)%2 == 1 || strings.Count(before, "'")%2 == 1
}

func onlyIf(holds bool, value string) string {
	if holds {
		return value
	}
	return ""
}

// quoted returns the content of the string that a text starts with, or "".
func quoted(text string) string {
	text = strings.TrimSpace(text)
	const maxPrefix = 2 // as in b"…" and @"…"
	open := strings.IndexAny(text, quotes)
	if open < 0 || open > maxPrefix || strings.Trim(text[:open], "bruLN@") != "" {
		return ""
	}
	mark := text[open : open+1]
	content, _, _ := strings.Cut(strings.TrimPrefix(text[open+1:], mark+mark), mark)
	return content
}

// afterType returns the string in what follows a name in a declaration, such as `string = "VALUE"`.
func afterType(text string) string {
	kind, value, _ := strings.Cut(text, "=")
	return onlyIf(len(strings.Fields(kind)) <= 3 && !strings.ContainsAny(kind, ",(){};"+quotes), quoted(value))
}

// bare returns the value without quotation marks that a text starts with, or "" if the text is a sentence.
func bare(text string, mayHaveSpaces bool) string {
	text, _, _ = strings.Cut(text, " #")
	if text = strings.TrimSpace(text); strings.IndexAny(text, "$%{[(<*!&|>") == 0 { // a reference, a tag or a block
		return ""
	} else if mayHaveSpaces {
		return strings.Trim(text, quotes)
	}
	length := span(text, func(r rune) bool { return r > ' ' && !strings.ContainsRune(quotes+";&,", r) })
	word, next := text[:length], strings.Fields(text[length:])
	isSentence := len(next) > 0 && isWords(word) && strings.ToLower(word) == word && isWords(next[0]) && !strings.HasPrefix(next[0], "-")
	return onlyIf(!isSentence && !strings.ContainsAny(word, "()[]"), word)
}
