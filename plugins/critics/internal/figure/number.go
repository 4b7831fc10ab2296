package figure

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/proviso-mcp/proviso/plugins/internal/prose"
)

// number reads "1,200", "twenty-five" or "十二" at word i. It returns i as the end if there is no number.
func (r reader) number(i int) (value float64, end int) {
	var part float64 // what a "hundred" or a "thousand" would multiply
	end = i
	if v, ok := parseDigits(r.At(i).Key); ok && (!r.Is(i, prose.Fraction) || r.After(i, prose.Fraction) == i+1) {
		part, end = v, i+1
	}
	for r.Is(end, prose.Number) && !r.Is(end, prose.Fraction) && (end == i || r.Break(end) == prose.NoBreak) {
		v := r.At(end).Value
		unspaced := prose.IsUnspaced(prose.FirstRune(r.At(end).Key))
		switch {
		case end == i:
			part = v
		case v >= 1000:
			value, part = value+max(part, 1)*v, 0
		case unspaced && v >= 10 && math.Mod(part, 10) > 0:
			part += math.Mod(part, 10) * (v - 1)
		case v == 100, r.At(end).Key == "dozen":
			part *= v
		case math.Mod(part, 10) == 0 && (v < part || part == 0):
			part += v
		default:
			return value + part, end
		}
		if end = r.After(end, prose.Number); v >= 100 && r.At(end).Key == "and" && r.Is(end+1, prose.Number) {
			end++
		}
	}
	return value + part, end
}

// parseDigits takes a point or a comma before exactly three digits as parting thousands, and any other as decimal.
func parseDigits(key string) (float64, bool) {
	if !unicode.IsDigit(prose.FirstRune(strings.TrimLeft(key, "-."))) {
		return 0, false
	}
	key, thousands := strings.CutSuffix(strings.TrimRight(key, "+"), "k")
	groups := strings.Split(strings.ReplaceAll(key, ",", "."), ".")
	key = strings.Join(groups, "")
	if last := groups[len(groups)-1]; len(groups) > 1 && (len(last) != 3 || groups[0] == "0") {
		key = key[:len(key)-len(last)] + "." + last
	}
	value, err := strconv.ParseFloat(key, 64)
	if thousands {
		value *= 1000
	}
	return value, err == nil
}
