// Package terminal puts questions to the person at a terminal.
package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/mattn/go-isatty"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

// Person answers one question at a time.
type Person struct {
	in  *bufio.Reader
	out io.Writer
	// turn is held for the length of a form, because a server may send several at once.
	turn sync.Mutex
}

// Open returns whoever is at standard input, or nil if that is not a terminal: a pipe is no person.
func Open(out io.Writer) *Person {
	if fd := os.Stdin.Fd(); !isatty.IsTerminal(fd) && !isatty.IsCygwinTerminal(fd) {
		return nil
	}
	return &Person{in: bufio.NewReader(os.Stdin), out: out}
}

// Confirm reports whether the person said yes. Anything else is a no.
func (p *Person) Confirm(ctx context.Context, question string) bool {
	answer, _ := p.line(ctx, question+" [y/N] ")
	return isYes(answer)
}

func isYes(answer string) bool {
	return strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes")
}

func (p *Person) say(s string) { fmt.Fprint(p.out, text.Printable(s)) }

// line returns what the person typed. ok is false if they ended the input, or ctx ended.
func (p *Person) line(ctx context.Context, prompt string) (answer string, ok bool) {
	if ctx.Err() != nil {
		return "", false
	}
	p.say(prompt)
	said := make(chan string, 1)
	go func() {
		line, _ := p.in.ReadString('\n')
		said <- line
	}()
	select {
	case line := <-said:
		return strings.TrimSpace(line), line != ""
	case <-ctx.Done():
		return "", false
	}
}
