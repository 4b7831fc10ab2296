package pairing

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

const minLimitationLen = 20

//go:embed filler.txt
var fillerList string

// fillerWords can be put together in any order without naming a limit.
var fillerWords = strings.Fields(fillerList)

// Unsound says what is wrong with a limitation, as words that complete "its
// limitation ...". It returns "" for a sound one, which need not be a true one.
func Unsound(limitation string) string {
	switch length := spacedLength(limitation, minLimitationLen); {
	case length == 0:
		return "is missing"
	case length < minLimitationLen:
		return fmt.Sprintf("is under %d characters", minLimitationLen)
	}
	var first string
	varied, telling := false, false
	for field := range strings.FieldsSeq(limitation) { // the first few nearly always decide, so the rest is not folded
		for _, word := range text.Units(text.Fold(field)) {
			if first == "" {
				first = word
			}
			varied = varied || word != first
			telling = telling || !slices.Contains(fillerWords, word)
			if varied && telling && first != "lorem" {
				return ""
			}
		}
	}
	return "is filler"
}

// spacedLength counts characters as if one space stood between words. It stops once it has enough.
func spacedLength(s string, enough int) int {
	length := -1
	for word := range strings.FieldsSeq(s) {
		if length += 1 + utf8.RuneCountInString(word); length >= enough {
			break
		}
	}
	return max(length, 0)
}
