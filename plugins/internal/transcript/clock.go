package transcript

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// cutClock cuts a time such as 0:03, 00:01:02,500 or 10:02 AM from the start of
// s. If there is none, clock is empty and rest is s.
func cutClock(s string) (clock, rest string) {
	digits := func(from int) int { return len(s) - len(strings.TrimLeft(s[from:], "0123456789")) }
	end, colons := digits(0), 0
	if end == 0 || end > 4 {
		return "", s
	}
	for ; colons < 2 && strings.HasPrefix(s[end:], ":"); colons++ {
		next := digits(end + 1)
		if next == end+1 || next > end+3 {
			break
		}
		end = next
	}
	if colons == 0 {
		return "", s
	}
	if end < len(s) && (s[end] == '.' || s[end] == ',') && digits(end+1) > end+1 {
		end = digits(end + 1)
	}
	if after := strings.TrimPrefix(s[end:], " "); (strings.HasPrefix(after, "AM") || strings.HasPrefix(after, "PM")) && !isWordRune(firstRune(after[2:])) {
		end = len(s) - len(after) + 2
	}
	return s[:end], s[end:]
}

// cutStamp is cutClock for a time that may stand in brackets, or between
// hashes as f4 writes it. Of a range in brackets it returns the start.
func cutStamp(s string) (clock, rest string) {
	if inner, ok := strings.CutPrefix(s, "#"); ok {
		clock, rest = cutClock(inner)
		if rest, ok = strings.CutPrefix(strings.TrimLeft(rest, "-0123456789"), "#"); ok && clock != "" {
			return clock, rest
		}
		return "", s
	}
	if s == "" || s[0] != '[' && s[0] != '(' {
		return cutClock(s)
	}
	if clock, rest = cutSeconds(s); clock != "" {
		return clock, rest
	}
	clock, rest = cutClock(s[1:])
	if end, after := cutClock(strings.TrimLeft(rest, " -–>")); end != "" {
		rest = after
	}
	if clock != "" && rest != "" && (rest[0] == ']' || rest[0] == ')') {
		return clock, rest[1:]
	}
	return "", s
}

// cutSeconds cuts faster-whisper's "[12.40s -> 15.00s]" from the start of s, and returns its start as a clock.
func cutSeconds(s string) (clock, rest string) {
	inner, _, closed := strings.Cut(s[1:min(len(s), 30)], "s]")
	start, end, _ := strings.Cut(inner, "s -> ")
	if !closed || !isNumber(strings.Replace(trim(start), ".", "", 1)) || !isNumber(strings.Replace(trim(end), ".", "", 1)) {
		return "", s
	}
	return clockOf(offsetOf(trim(start))), s[1+len(inner)+len("s]"):]
}

// cutLastStamp cuts a time from the end of s, keeping the space before it.
func cutLastStamp(s string) (before, clock string) {
	for i := max(1, len(s)-18); i < len(s); i++ {
		if s[i] == '(' || s[i] == '[' || s[i] != '#' && (s[i-1] == ' ' || s[i-1] == '\t') {
			if clock, rest := cutStamp(s[i:]); clock != "" && rest == "" {
				return s[:i], clock
			}
		}
	}
	return s, ""
}

func offsetOf(clock string) time.Duration {
	seconds := 0.0
	for part := range strings.SplitSeq(clock, ":") {
		n, _ := strconv.ParseFloat(strings.Replace(part, ",", ".", 1), 64) // cutClock has checked the digits
		seconds = seconds*60 + n
	}
	return time.Duration(seconds * float64(time.Second))
}

// clockOf is empty for a negative offset.
func clockOf(offset time.Duration) string {
	if offset < 0 {
		return ""
	}
	s := int(offset.Seconds())
	return fmt.Sprintf("%02d:%02d:%02d", s/3600, s/60%60, s%60)
}
