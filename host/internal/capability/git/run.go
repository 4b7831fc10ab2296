package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// patience is less than a call's time limit, so that a plugin can still answer without history.
const patience = 20 * time.Second

// process is git, running.
type process struct {
	command *exec.Cmd
	input   io.WriteCloser
	output  io.Closer
	answers *bufio.Reader // of the output
}

// run gives the output of a command to read.
func (c checkout) run(ctx context.Context, read func(*bufio.Reader) error, args ...string) error {
	return c.inEmpty(func(dir string) error {
		p, err := c.start(dir, args...)
		if err != nil {
			return err
		}
		return errors.Join(p.await(ctx, read), p.command.Wait())
	})
}

// inEmpty makes an empty repository of ours, for as long as use takes.
func (c checkout) inEmpty(use func(dir string) error) error {
	if err := c.checkObjects(); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "proviso-git-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := c.furnish(dir, c.head); err != nil {
		return err
	}
	return use(dir)
}

// command returns git for an empty repository, which is lent the objects of r.
// Git never sees r's configuration, hooks, attributes, remotes, replacements or
// work tree, so there is no list of dangerous settings to keep up to date.
func (r repository) command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = dir
	command.Env = []string{
		"GIT_DIR=" + dir, "GIT_OBJECT_DIRECTORY=" + filepath.Join(r.common, "objects"), "HOME=" + dir,
		"GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1", "GIT_LITERAL_PATHSPECS=1", "GIT_FLUSH=0", "LC_ALL=C",
	}
	return command
}

// start leaves it to its caller to end the process.
func (r repository) start(dir string, args ...string) (*process, error) {
	command := r.command(context.Background(), dir, args...)
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &process{command, input, output, bufio.NewReaderSize(output, longestField)}, command.Start()
}

// await kills git if read fails or takes too long.
func (p *process) await(ctx context.Context, read func(*bufio.Reader) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	spare := context.AfterFunc(ctx, p.kill)
	err := read(p.answers)
	if !spare() {
		return ctx.Err()
	}
	if err != nil {
		p.kill()
	}
	return err
}

// kill also closes the pipes, since the program named git may only have started the real one.
func (p *process) kill() { _, _, _ = p.command.Process.Kill(), p.input.Close(), p.output.Close() }

func (r repository) furnish(dir, head string) error {
	config := "[core]\nbare = true\n"
	if len(head) == 64 {
		config += "repositoryFormatVersion = 1\n[extensions]\nobjectFormat = sha256\n"
	}
	files := map[string]string{"HEAD": head, "config": config + "[log]\nmailmap = false"}
	if boundary := readFile(r.common, "shallow"); boundary != "" {
		files["shallow"] = boundary
	}
	err := os.Mkdir(filepath.Join(dir, "refs"), 0o700)
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), fmt.Appendln(nil, content), 0o600))
	}
	return err
}

// scope returns the arguments that keep git to the served root.
func (r repository) scope() []string {
	if r.prefix == "" {
		return []string{"--"}
	}
	return []string{"--", r.prefix}
}
