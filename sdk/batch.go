package sdk

import (
	"encoding/json"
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

// sendInBatches encodes each item once, and sends them in runs that each fit in a request.
func sendInBatches[T any](items []T, send func([]json.RawMessage) error) error {
	var batch []json.RawMessage // parts of e.out
	e, list, item := encoder{out: buffer(0)}, reflect.ValueOf(items), layoutOf(reflect.TypeFor[T]())
	defer func() { recycle(e.out) }()
	for i := range items {
		start := len(e.out)
		if e.value(item, list.Index(i)); e.err != nil {
			return e.err
		}
		if len(e.out)+len(batch) > batchBytes && len(batch) > 0 {
			if err := send(batch); err != nil {
				return err
			}
			batch, e.out, start = batch[:0], append(e.out[:0], e.out[start:]...), 0
		}
		batch = append(batch, e.out[start:])
	}
	if len(batch) == 0 {
		return nil
	}
	return send(batch)
}
