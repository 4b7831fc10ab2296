package confine

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// People write globs as their shell, their system or another tool taught them. One that is valid here and means
// something else would match nothing, in silence.

var (
	drive           = regexp.MustCompile(`^[A-Za-z]:/`)
	alternatives    = regexp.MustCompile(`\{[^{}]*,[^{}]*\}`)
	commaList       = regexp.MustCompile(`,\S|(\.\w+|[/*]),`) // but not "Doe, Jo.md"
	escapedBrackets = regexp.MustCompile(`\\\[[^\\/]*\\\]`)
	class           = regexp.MustCompile(`\[[^\]]*\]`)
)

// CheckWritten is CheckGlob for a glob or a path that a person wrote. Its error says what to write instead.
func CheckWritten(glob string) error {
	slashed := strings.ReplaceAll(glob, `\`, "/")
	if err := checkSyntax(slashed); err != nil {
		return err
	}
	if strings.Contains(escapedBrackets.ReplaceAllString(glob, ""), `\`) {
		return fmt.Errorf("%#.200q has a backslash; write / between folders on every system, as in %.200q", glob, slashed)
	}
	return CheckGlob(glob)
}

func checkSyntax(slashed string) error {
	switch {
	case strings.HasPrefix(slashed, "~/"), strings.HasPrefix(slashed, "//"), drive.MatchString(slashed):
		return fmt.Errorf("%.200q does not start in the root; write the path from there", slashed)
	case alternatives.MatchString(slashed):
		return fmt.Errorf("%.200q has a choice in braces; give a glob for each", slashed)
	}
	return nil
}

// Exclusions returns the globs that hide what a person, on the system goos, may have meant by one. A backslash can
// escape or part folders, and brackets can be a set or part of a name, so each reading is hidden.
func Exclusions(goos, root, written string) ([]string, error) {
	var globs []string
	for _, glob := range slices.Compact([]string{written, unquoted(written)}) {
		if rel, inside := Under(root, glob); inside {
			glob = "/" + rel
		}
		slashed := strings.ReplaceAll(glob, `\`, "/")
		if err := checkExclusion(goos, glob, slashed); err != nil {
			return nil, err
		}
		readings := []string{glob, slashed, strings.ReplaceAll(slashed, "[!", "[^"), strings.ReplaceAll(slashed, "[", `\[`)}
		for _, reading := range readings {
			if checkAnchored(reading) == nil && !slices.Contains(globs, reading) {
				globs = append(globs, reading)
			}
		}
	}
	return globs, nil
}

func checkExclusion(goos, glob, slashed string) error {
	names := strings.Split(slashed, "/")
	switch err := checkAnchored(slashed); {
	case err != nil && (checkAnchored(glob) != nil || slices.Contains(names, "..")):
		return err
	case goos == "windows" && slices.ContainsFunc(names, isShortName):
		return fmt.Errorf("%.200q has a short name; write the long one, or [~] for a tilde that is part of it", slashed)
	case commaList.MatchString(class.ReplaceAllString(slashed, "_")):
		return cmp.Or(checkSyntax(slashed),
			fmt.Errorf("%.200q looks like a list; give each glob by itself, or write [,] for a comma in a name", slashed))
	}
	return checkSyntax(slashed)
}

// checkAnchored is CheckGlob for an exclusion, in which a first slash stands for the root.
func checkAnchored(glob string) error { return CheckGlob(strings.TrimPrefix(glob, "/")) }

// unquoted removes the spaces and quotes around a word. Single quotes mean nothing to cmd, which passes them on.
func unquoted(word string) string {
	word = strings.TrimSpace(word)
	if len(word) > 2 && word[0] == word[len(word)-1] && (word[0] == '\'' || word[0] == '"') {
		return word[1 : len(word)-1]
	}
	return word
}
