package sdk

import "cmp"

// Typing is an argument that a person has started to type.
type Typing struct {
	// Argument is a prompt's argument, or a template's variable.
	Argument string
	Value    string
	// Others holds the arguments that are filled in already.
	Others map[string]string
}

var completers = map[string]func(*Call, Typing) ([]string, error){}

// Complete registers what suggests values for a prompt or a resource template
// that is marked completed, by its name or uriTemplate. It runs read-only, and
// the host sends the first 100 values.
func Complete(subject string, suggest func(*Call, Typing) ([]string, error)) {
	completers[subject] = suggest
	register(complete, "", routeCompletion)
}

func routeCompletion(call *Call, r completeRequest) (result completeResult, err error) {
	subject := cmp.Or(r.Ref.Name, r.Ref.URI)
	suggest, ok := completers[subject]
	if !ok {
		return result, Errorf(CodeUnsupported, "The plugin registers no completion for %s.", subject)
	}
	result.Completion.Values, err = suggest(call, Typing{r.Argument.Name, r.Argument.Value, r.Context.Arguments})
	return result, err
}
