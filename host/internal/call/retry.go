package call

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// maxAttempts bounds how often a call runs when others keep changing what it read.
const maxAttempts = 16

// retryWhileStale repeats an attempt for as long as its commit finds that what it read has changed.
func retryWhileStale(attempt func() error) error {
	for n := range maxAttempts {
		if err := attempt(); !errors.Is(err, store.ErrStale) {
			return err
		}
		time.Sleep(rand.N(time.Millisecond << min(n, 7)))
	}
	return fault.New(fault.Conflict, "Other calls kept changing the records that this one read. Nothing was written; try again.")
}
