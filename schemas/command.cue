package schemas

// Run as `proviso PLUGIN NAME`. Each input field is a flag, and --json prints the output.
// The exit code is 2 for a VALIDATION_ERROR, and 1 for any other failure.
#Command: {
	#Handler
	// Input fields given by position instead. The last may be a list.
	positional?: [...string]
	// Input fields that name a file, a folder, or - for standard input. For that
	// call it is the path "." of an extra root named after the field.
	paths?: [...string]
	// Input fields that name a folder. The first that is given replaces --root for this call, so the
	// plugin's grants hold there. One that is also in paths or creates may name a file, which stands for its folder.
	root?: [...string]
	// New files that it may write under that root: a path, "$NAME" for the file that a root field or else a
	// setting names, or "@ledger" for the claims ledger. It can replace none. A plugin that is not built in
	// creates a dot-file or @ledger only with --grant PLUGIN:create=PATH.
	creates?: [...string]
	// Command lines, shown in its help.
	examples?: [...string]
}
