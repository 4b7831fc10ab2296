package sdk

// The exports. A refusal is an ordinary output, so each returns 0.

//go:wasmexport call_tool
func exportCallTool() int32 { return respond(callTool) }

//go:wasmexport run_command
func exportRunCommand() int32 { return respond(runCommand) }

//go:wasmexport get_prompt
func exportGetPrompt() int32 { return respond(getPrompt) }

//go:wasmexport run_check
func exportRunCheck() int32 { return respond(runCheck) }

//go:wasmexport read_resource
func exportReadResource() int32 { return respond(readResource) }

//go:wasmexport list_resources
func exportListResources() int32 { return respond(listResources) }

//go:wasmexport complete
func exportComplete() int32 { return respond(complete) }

//go:wasmexport migrate
func exportMigrate() int32 { return respond(migrate) }

//go:wasmexport list_handlers
func exportListHandlers() int32 { return respond(listHandlers) }

func respond(export string) int32 {
	writeOutput(serve(export, readInput()))
	return 0
}
