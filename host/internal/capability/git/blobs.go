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
	maxTextBytes  = 1 << 20
	maxTotalBytes = 4 << 20

	// idleTimeout is how long git waits to be asked again. It also ends with the host, which holds its input.
	idleTimeout = time.Minute
)

// blobs reads the contents of files through one git, since starting it takes longer than all the rest of a call.
type blobs struct {
	busy lock
	git  *process // nil if none is running
	of   repository
	idle *time.Timer
}

// blob is a file's undecoded content, or why it was not read.
type blob struct{ data, skipped string }

// read returns the blobs by their ids. It needs at least one.
func (b *blobs) read(ctx context.Context, of repository, ids []string) (map[string]blob, error) {
	if err := b.busy.take(ctx); err != nil {
		return nil, err
	}
	defer b.busy.release()
	found := map[string]blob{}
	if b.git != nil && b.of == of {
		// Any other failure may only mean that somebody ended it.
		if err := b.ask(ctx, ids, found); err == nil || ctx.Err() != nil || errors.Is(err, context.DeadlineExceeded) {
			return found, err
		}
	}
	b.stop()
	// Once it has answered, git has no more use for the empty repository.
	return found, of.inEmpty(nil, func(dir string) error {
		git, err := of.start(dir, invocation{args: []string{"cat-file", "--batch"}})
		if err != nil {
			return err
		}
		b.git, b.of, b.idle = git, of, time.AfterFunc(idleTimeout, b.retire)
		return b.ask(ctx, ids, found)
	})
}

func (b *blobs) ask(ctx context.Context, ids []string, into map[string]blob) error {
	git := b.git
	go func() { _, _ = fmt.Fprintln(git.input, strings.Join(ids, "\n")) }() // if it fails, so does reading
	err := git.await(ctx, func(output *bufio.Reader) error { return readBlobs(output, ids, into) })
	if b.idle.Reset(idleTimeout); err != nil {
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

func readBlobs(output *bufio.Reader, ids []string, into map[string]blob) error {
	room := maxTotalBytes
	for _, id := range ids {
		header, err := output.ReadString('\n')
		if err != nil {
			return err
		}
		var size int
		if _, err := fmt.Sscanf(header, id+" %s %d", new(string), &size); err != nil {
			into[id] = blob{skipped: "its content is not in this clone, which may be a partial one"}
			continue
		}
		if size > min(maxTextBytes, room) {
			into[id] = blob{skipped: "it is over 1 MiB, or later versions hold 4 MiB"}
			_, err = output.Discard(size + 1)
		} else {
			data := make([]byte, size+1)
			if _, err = io.ReadFull(output, data); err == nil {
				into[id], room = blob{data: string(data[:size])}, room-size
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
