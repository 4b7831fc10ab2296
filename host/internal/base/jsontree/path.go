package jsontree

import (
	"fmt"
	"iter"
	"strings"
)

// Select yields the values at a path such as "nodes[].evidence[].id", where
// [] stands for every item, each with its own path, "nodes[2].evidence[0].id".
func (v *Value) Select(path string) iter.Seq2[string, *Value] {
	return func(yield func(string, *Value) bool) { v.follow("", Steps(path), yield) }
}

// Steps splits a path into member names and "[]".
func Steps(path string) []string {
	return strings.Split(strings.ReplaceAll(path, "[]", ".[]"), ".")
}

func (v *Value) follow(at string, steps []string, yield func(string, *Value) bool) bool {
	switch {
	case v == nil:
		return true
	case len(steps) == 0:
		return yield(strings.TrimPrefix(at, "."), v)
	case steps[0] != "[]":
		return v.Get(steps[0]).follow(at+"."+steps[0], steps[1:], yield)
	}
	for i, item := range v.Items {
		if !item.follow(fmt.Sprintf("%s[%d]", at, i), steps[1:], yield) {
			return false
		}
	}
	return true
}
