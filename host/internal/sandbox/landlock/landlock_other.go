//go:build !linux

package landlock

import "errors"

// Restrict needs Linux.
func Restrict(Places) (tidy func(), err error) { return nil, errors.New("only Linux has it") }
