package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// timeout is less than a call's time limit, so that a plugin can still answer without history.
const timeout = 20 * time.Second

// process is git, running.
type process struct {
	command *exec.Cmd
	input   io.WriteCloser
	output  io.Closer
	answers *bufio.Reader // of the output
}

// invocation is a git command, with what it needs beyond an empty repository.
type invocation struct {
	args  []string
	env   []string
	files map[string]string // by their paths in that repository
}

// run gives the output of a command to read.
func (r repository) run(ctx context.Context, git invocation, read func(*bufio.Reader) error) error {
	return r.inEmpty(git.files, func(dir string) error {
		p, err := r.start(dir, git)
		if err != nil {
			return err
		}
		return errors.Join(p.await(ctx, read), p.command.Wait())
	})
}

// inEmpty makes an empty repository of ours, with some more files in it, for as long as use takes.
func (r repository) inEmpty(more map[string]string, use func(dir string) error) error {
	dir, err := os.MkdirTemp("", "proviso-git-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	files := map[string]string{"HEAD": "ref: refs/heads/none\n", "refs/heads/.keep": "", "config": r.config("")}
	maps.Copy(files, more)
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			return err
		}
	}
	return use(dir)
}

// config returns the configuration of an empty repository that can read the objects of r.
func (r repository) config(extensions string) string {
	if sha256Format.MatchString(readFile(r.common, "config")) {
		extensions += "objectFormat = sha256\n"
	}
	return "[core]\nbare = true\nrepositoryFormatVersion = 1\n[log]\nmailmap = false\n[extensions]\n" + extensions
}

// start runs git in an empty repository, which is lent the objects of r, and leaves it to its caller to end the process.
// Git never sees r's configuration, hooks, attributes, remotes, replacements or work tree, so there
// is no list of dangerous settings to keep up to date, and nowhere to fetch what a partial clone lacks.
func (r repository) start(dir string, git invocation) (*process, error) {
	command := exec.CommandContext(context.Background(), "git", git.args...)
	command.Dir = dir
	command.Env = append([]string{
		"GIT_DIR=" + dir, "GIT_OBJECT_DIRECTORY=" + filepath.Join(r.common, "objects"), "HOME=" + dir,
		"GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1", "GIT_LITERAL_PATHSPECS=1", "GIT_FLUSH=0", "LC_ALL=C",
	}, git.env...)
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &process{command, input, output, bufio.NewReaderSize(output, maxFieldBytes)}, command.Start()
}

// await kills git if read fails or takes too long.
func (p *process) await(ctx context.Context, read func(*bufio.Reader) error) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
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

// scope returns the arguments that keep git to the served root.
func (r repository) scope() []string {
	if r.prefix == "" {
		return []string{"--"}
	}
	return []string{"--", r.prefix}
}
