package mount

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// replacePrompts gives a plugin the prompts in the folder that the operator named, in place of its own.
func (s *Surface) replacePrompts(p *Plugin) error {
	const maxPrompts, maxPromptBytes = 200, 1 << 20
	dir := p.Values.GetString(p.PromptsFrom)
	if dir == "" {
		return nil
	}
	p.Prompts = nil
	root, err := confine.Open(dir)
	if errors.Is(err, fs.ErrNotExist) {
		s.notef("%s has no prompts, because the folder %s does not exist", p.Name, dir)
		return nil
	} else if err != nil {
		return err
	}
	defer root.Close()
	view := root.View(confine.Grant{Include: []string{"*.md"}, Exclude: []string{"README.md"}})
	files, err := view.Walk(context.Background(), maxPrompts)
	for _, file := range files {
		data, _, problem := view.Read(file.Path, maxPromptBytes)
		if problem == nil {
			problem = p.AddPrompt(strings.TrimSuffix(file.Path, path.Ext(file.Path)), path.Join(dir, file.Path), data)
		}
		if problem != nil {
			s.notef("%v", problem)
		}
	}
	return err
}
