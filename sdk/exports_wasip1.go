package sdk

// respond is the body of every export.
func respond(export string) int32 {
	writeOutput(serve(export, readInput()))
	return 0
}
