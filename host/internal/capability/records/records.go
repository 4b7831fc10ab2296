// Package records gives a plugin its collections in the store, and those of others that it was granted.
package records

import (
	"context"

	"github.com/proviso-mcp/proviso/host/internal/capability"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// Funcs returns the host functions of one transaction. Purging removes other
// plugins' records too, so it is only for a command, which a person runs.
func Funcs(tx *store.Tx, command bool) capability.Set {
	funcs := capability.Set{
		"store_get":    read(tx, tx.Get),
		"store_list":   read(tx, tx.List),
		"store_count":  read(tx, tx.Count),
		"store_put":    write(tx.Put),
		"store_delete": write(tx.Delete),
		"store_erase":  write(tx.Erase),
	}
	if command {
		funcs["store_purge"] = write(tx.Purge)
	}
	return funcs
}

func read[In, Out any](tx *store.Tx, query func(context.Context, In) (Out, error)) capability.Func {
	answer := capability.Typed(query)
	return func(ctx context.Context, request []byte) ([]byte, error) {
		if err := tx.AdmitRead(len(request)); err != nil {
			return nil, err
		}
		return answer(ctx, request)
	}
}

func write[In any](buffer func(In) error) capability.Func {
	return capability.Typed(func(_ context.Context, request In) (capability.Nothing, error) {
		return capability.Nothing{}, buffer(request)
	})
}
