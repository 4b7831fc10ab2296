package script

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/version"
	"github.com/proviso-mcp/proviso/host/internal/capability/all"
	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/capability/records"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/internal/server"
	"github.com/proviso-mcp/proviso/host/internal/workspace"
	"github.com/proviso-mcp/proviso/registry"
)

// stage is the host that one transcript runs against, in this process.
type stage struct {
	archive *registry.Archive
	config  config.Config
	log     *log.Logger
	observe func(*workspace.Workspace) mcp.Middleware
	dial    func(*server.Server) *mcp.ClientSession
	person  person

	ws      *workspace.Workspace
	closers []func()
}

// open starts the host, in place of any earlier one, and connects a client that cannot show forms.
func (s *stage) open(ctx context.Context) (*mcp.ClientSession, error) {
	s.close()
	installed, err := mount.Load(ctx, s.archive, s.config.PluginPaths)
	if err != nil {
		return nil, err
	}
	c := s.config
	for _, p := range installed {
		for _, collection := range p.Grants.Collections() { // the store holds only what the transcript put there
			c.Grants = append(slices.Clip(c.Grants), config.Grant{Plugin: p.Name, Kind: records.ReadCollection.Kind, Value: collection})
		}
	}
	surface, err := mount.New(c, installed, func(string) string { return "" })
	if err != nil {
		return nil, err
	}
	if s.ws, err = workspace.Open(ctx, surface, s.log); err != nil {
		return nil, err
	}
	s.closers = append(s.closers, s.ws.Close)
	return s.connect(ctx, nil)
}

func (s *stage) connect(ctx context.Context, options *mcp.ClientOptions) (*mcp.ClientSession, error) {
	served := server.New(ctx, s.ws)
	if s.observe != nil {
		served.AddReceivingMiddleware(s.observe(s.ws))
	}
	if s.dial != nil && options == nil {
		return s.dial(served), nil
	}
	near, far := mcp.NewInMemoryTransports()
	serving, err := served.Connect(ctx, far, nil)
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, func() { serving.Close() })
	session, err := mcp.NewClient(&mcp.Implementation{Name: "proviso-test", Version: version.Number()}, options).Connect(ctx, near, nil)
	if err == nil {
		s.closers = append(s.closers, func() { session.Close() })
	}
	return session, err
}

func (s *stage) close() {
	for _, closer := range slices.Backward(s.closers) {
		closer()
	}
	s.closers = nil
}

func (s *stage) plugin(name string) (*mount.Plugin, error) {
	if p := s.ws.Plugin(name); p != nil {
		return p, nil
	}
	return nil, fmt.Errorf("no plugin is named %q", name)
}

// place turns a path that a transcript gives into one in its own root. Such
// paths are grants, and a transcript may be a stranger's.
func (s *stage) place(path *jsontree.Value) error {
	if path == nil || path.Text == "" {
		return nil
	}
	if !filepath.IsLocal(path.Text) {
		return fmt.Errorf("%q is outside the transcript's own files", path.Text)
	}
	*path = *jsontree.NewString(filepath.Join(s.config.Root, path.Text))
	return nil
}

// run runs a command, whose arguments are its input as JSON.
func (s *stage) run(ctx context.Context, plugin, rest string) ([]byte, error) {
	p, err := s.plugin(plugin)
	if err != nil {
		return nil, err
	}
	name, written := cut(rest)
	command, declared := p.Commands[name]
	if !declared {
		return nil, fmt.Errorf("%s has no command %q.%s", plugin, name, fault.Suggest(name, slices.Sorted(maps.Keys(p.Commands))))
	}
	arguments, err := jsontree.Parse([]byte(cmp.Or(written, "{}")))
	if err != nil {
		return nil, fmt.Errorf("the arguments are not JSON: %w", err)
	}
	for _, field := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(command.Paths, command.Root)))) {
		if err := s.place(arguments.Get(field)); err != nil {
			return nil, err
		}
	}
	report, err := s.ws.RunCommand(ctx, plugin, name, arguments, strings.NewReader(""))
	if err != nil {
		return nil, err
	}
	return json.Marshal(struct {
		Text   string          `json:"text"`
		Data   *jsontree.Value `json:"data"`
		Failed bool            `json:"failed"`
	}{report.Text, report.Data, report.Failed})
}

// set restarts the host, on the same files and records, with a value for a setting.
func (r *Runner) set(ctx context.Context, target, written string) error {
	plugin, name, dotted := strings.Cut(target, ".")
	value, err := jsontree.Parse([]byte(written))
	if err != nil || !dotted {
		return errors.New("set takes PLUGIN.SETTING and a JSON value")
	}
	p, err := r.stage.plugin(plugin)
	if err != nil {
		return err
	}
	if all.ConfiguresProgram(p.Manifest, name) {
		return fmt.Errorf("%s names a program or an origin, which a transcript may not", target)
	}
	if files.NamesFolder(p.Manifest, name) {
		if err := r.stage.place(value); err != nil {
			return err
		}
	}
	settings := &r.stage.config.Settings
	*settings = append(slices.Clip(*settings), config.Setting{Plugin: plugin, Name: name, Value: value, Origin: config.FromFlag, At: "set"})
	r.Session, err = r.stage.open(ctx)
	return err
}
