// Package landlock has the kernel keep this process, and those that it starts, to
// the files that it needs. It stands behind the sandbox, in case that fails.
package landlock

// Places are the files, and the folders with all that is in them, that stay in reach.
// One that does not exist when the rules are applied stays out of reach.
type Places struct {
	Read, Write []string
	// List holds folders whose files can be listed, and not read.
	List []string
	// Programs are names on the PATH.
	Programs []string
}
