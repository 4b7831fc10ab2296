package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	largestText = 1 << 20
	mostText    = 4 << 20

	// lingering is how long git waits to be asked again. It also ends with the host, which holds its input.
	lingering = time.Minute
)

// blobs reads the contents of files through one git, since starting it takes longer than all the rest of a call.
type blobs struct {
	busy lock
	git  *process // nil if none is running
	of   checkout
	idle *time.Timer
}

// texts returns the undecoded content of each blob that is in the repository and small enough. It needs at least one id.
func (b *blobs) texts(ctx context.Context, of checkout, ids []string) (map[string]string, error) {
	if err := b.busy.take(ctx); err != nil {
		return nil, err
	}
	defer b.busy.release()
	found := map[string]string{}
	if b.git != nil && b.of == of && of.checkObjects() == nil {
		// Any other failure may only mean that somebody ended it.
		if err := b.ask(ctx, ids, found); err == nil || ctx.Err() != nil || errors.Is(err, context.DeadlineExceeded) {
			return found, err
		}
	}
	b.stop()
	// Once it has answered, git has no more use for the empty repository.
	return found, of.inEmpty(func(dir string) error {
		git, err := of.start(dir, "cat-file", "--batch")
		if err != nil {
			return err
		}
		b.git, b.of, b.idle = git, of, time.AfterFunc(lingering, b.retire)
		return b.ask(ctx, ids, found)
	})
}

func (b *blobs) ask(ctx context.Context, ids []string, into map[string]string) error {
	git := b.git
	go func() { _, _ = fmt.Fprintln(git.input, strings.Join(ids, "\n")) }() // if it fails, so does reading
	err := git.await(ctx, func(output *bufio.Reader) error { return readBlobs(output, ids, into) })
	if b.idle.Reset(lingering); err != nil {
		b.stop()
	}
	return err
}

func (b *blobs) retire() {
	b.busy <- struct{}{}
	defer b.busy.release()
	b.stop()
}

func (b *blobs) stop() {
	if b.git != nil {
		b.idle.Stop()
		b.git.kill()
		_ = b.git.command.Wait() // it reports the kill
		b.git = nil
	}
}

func readBlobs(output *bufio.Reader, ids []string, into map[string]string) error {
	room := mostText
	for _, id := range ids {
		header, err := output.ReadString('\n')
		if err != nil {
			return err
		}
		var size int
		if _, err := fmt.Sscanf(header, id+" %s %d", new(string), &size); err != nil {
			continue // missing, as in a partial clone
		}
		if size > min(largestText, room) {
			_, err = output.Discard(size + 1)
		} else {
			data := make([]byte, size+1)
			_, err = io.ReadFull(output, data)
			into[id], room = string(data[:size]), room-size
		}
		if err != nil {
			return err
		}
	}
	return nil
}
