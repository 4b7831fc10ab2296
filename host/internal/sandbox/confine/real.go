package confine

import "strings"

// Real returns the path, free of links, that a granted path stands for.
func (v View) Real(name string) (string, error) {
	if _, err := v.Stat(name); err != nil {
		return "", err
	}
	current, err := v.admit(name)
	for range maxLinks {
		if err != nil {
			break
		}
		target, failure := descend(v.dir, ".", strings.Split(current, "/"), func(place) error { return nil })
		if target == "" {
			return current, describe(name, failure)
		}
		current, err = v.admit(target)
	}
	return "", describe(name, errLink)
}
