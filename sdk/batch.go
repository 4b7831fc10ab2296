package sdk

import (
	"bytes"
	"reflect"
)

// batchBytes is how much of a list goes in one request. The host stops a module whose request
// passes the output limit, which is never below 1 MiB. An item that is larger goes alone.
const batchBytes = 512 << 10

// firstBatch returns how many of the texts go in the next request.
func firstBatch(texts []string) int {
	total := 0
	for i, text := range texts {
		size := len(text) + len(`"",`)
		if plainUntil(text, 0) < len(text) {
			size *= len(`\u0000`) // no escape is longer
		}
		if total += size; total > batchBytes && i > 0 {
			return i
		}
	}
	return len(texts)
}

// askInBatches asks at least once, and joins the answers. They are nil only if every answer is.
func askInBatches[Out any](texts []string, ask func([]string) ([]Out, error)) (all []Out, _ error) {
	for {
		n := firstBatch(texts)
		found, err := ask(texts[:n])
		switch {
		case err != nil:
			return nil, err
		case all == nil:
			all = found
		default:
			all = append(all, found...)
		}
		if texts = texts[n:]; len(texts) == 0 {
			return all, nil
		}
	}
}

func tellInBatches(texts []string, tell func([]string) error) error {
	_, err := askInBatches(texts, func(some []string) ([]struct{}, error) { return nil, tell(some) })
	return err
}

// sendInBatches sends the items in as many requests as it takes. Each is like the given one, which ends in an
// empty list for them. They are encoded straight into it, because a second buffer makes a Put a quarter slower.
func sendInBatches[In, T any](function hostFunction, empty In, items []T) error {
	if len(items) == 0 {
		return nil
	}
	frame, _ := marshal(empty) // it holds only names
	at := bytes.LastIndexByte(frame, ']')
	head, tail := string(frame[:at]), string(frame[at:])
	send := func(request []byte) error {
		_, err := exchange[struct{}](function, append(request, tail...))
		return err
	}
	e, list, item := encoder{out: frame[:at]}, reflect.ValueOf(items), layoutOf(reflect.TypeFor[T]())
	for i := range items {
		end := len(e.out)
		if i > 0 {
			e.out = append(e.out, ',')
		}
		if e.value(item, list.Index(i)); e.err != nil {
			return e.err
		}
		if len(e.out) > batchBytes && i > 0 {
			next := append([]byte(head), e.out[end+1:]...)
			if err := send(e.out[:end]); err != nil {
				return err
			}
			e.out = next
		}
	}
	return send(e.out)
}
