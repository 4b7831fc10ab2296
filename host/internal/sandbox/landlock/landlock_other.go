//go:build !linux

package landlock

import "errors"

// Raise needs Linux.
func Raise(Places) (tidy func(), err error) { return nil, errors.New("only Linux has it") }
