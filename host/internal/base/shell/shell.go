// Package shell writes commands for a person to paste: for a POSIX shell or, on Windows, for PowerShell.
// What it writes for Windows also suits cmd, unless a word holds $, `, a double quote or a %VARIABLE%.
package shell

import (
	"regexp"
	"runtime"
	"strings"
)

var (
	plainPOSIX   = regexp.MustCompile(`^[\w@+:,./-][\w@+=:,./-]*$`)
	plainWindows = regexp.MustCompile(`^[\w+=:./\\-]+$`)
	drive        = regexp.MustCompile(`^[A-Za-z]:\\`)
	// PowerShell takes typographic quotes for straight ones.
	singleQuote = regexp.MustCompile(`['‘’‚‛]`)
)

// Command returns a command line for this system.
func Command(program string, args ...string) string { return command(runtime.GOOS, program, args) }

// Quote returns one argument for this system.
func Quote(word string) string { return quote(runtime.GOOS, word) }

func command(goos, program string, args []string) string {
	words := []string{quote(goos, program)}
	if goos == "windows" && words[0] != program {
		// PowerShell runs a line that starts with a quote only after &, which cmd refuses. Both take C:\"a b\c.exe".
		if start := drive.FindString(program); start != "" && words[0][0] == '"' {
			words[0] = start + `"` + program[len(start):] + `"`
		} else {
			words[0] = "& " + words[0]
		}
	}
	for _, arg := range args {
		words = append(words, quote(goos, arg))
	}
	return strings.Join(words, " ")
}

func quote(goos, word string) string {
	switch windows := goos == "windows"; {
	case windows && plainWindows.MatchString(word), !windows && plainPOSIX.MatchString(word):
		return word
	case !windows:
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	case !strings.ContainsAny(word, "$`\"“”„") && !strings.HasSuffix(word, `\`):
		return `"` + word + `"`
	}
	return "'" + singleQuote.ReplaceAllString(word, "$0$0") + "'"
}
