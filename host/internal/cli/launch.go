package cli

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/proviso-mcp/proviso/host/internal/capability/files"
	"github.com/proviso-mcp/proviso/host/internal/cli/mcpclients"
	"github.com/proviso-mcp/proviso/host/internal/plugin/mount"
	"github.com/proviso-mcp/proviso/host/internal/store"
)

// pathFlags are the host's flags whose values start from the current folder.
var pathFlags = []string{"plugin", "config", "state", "cache-dir", "audit"}

// launch is a serve command that means in any folder, and without this
// shell's variables, what the flags of this run mean here.
type launch struct {
	mcpclients.Server
	// withheld names the variables that a client would not pass on.
	withheld []string
	notes    []string
}

func (a *app) newLaunch(name string, flags *pflag.FlagSet, surface *mount.Surface) (*launch, error) {
	program, err := ownPath()
	if err != nil {
		return nil, err
	}
	l := &launch{Server: mcpclients.Server{Name: name, Command: program, Args: []string{"serve", "--root", a.config.Root}}}
	flags.VisitAll(l.addFlag)
	for _, setting := range a.settings {
		if p := surface.Plugin(setting.plugin); p != nil {
			l.addSetting(p, setting)
		}
	}
	for _, word := range append([]string{l.Command}, l.Args...) {
		if !utf8.ValidString(word) {
			return nil, fmt.Errorf("%q is not UTF-8, so no client's file can hold it", word)
		}
		if clientVariable.MatchString(word) {
			l.notes = append(l.notes, fmt.Sprintf("Some clients would read part of %q as a variable.", word))
		}
	}
	return l, nil
}

var clientVariable = regexp.MustCompile(`\$[{\w]|\{(env|file):`)

func (l *launch) addFlag(flag *pflag.Flag) {
	if _, isSetting := flag.Value.(*words); isSetting || flag.Name == "set" || flag.Name == "root" {
		return
	}
	var values []string
	switch list, isList := flag.Value.(pflag.SliceValue); {
	case flag.Changed && flag.Value.Type() == "stringSlice":
		values = []string{strings.Join(list.GetSlice(), ",")}
	case flag.Changed && isList:
		values = list.GetSlice()
	case flag.Changed:
		values = []string{flag.Value.String()}
	case os.Getenv(aliases[flag.Name]) != "":
		values = []string{os.Getenv(aliases[flag.Name])}
	}
	for _, value := range values {
		switch {
		case flag.NoOptDefVal != "":
			l.Args = append(l.Args, strings.TrimSuffix("--"+flag.Name+"="+value, "="+flag.NoOptDefVal))
		case flag.Name == "store" && value != "":
			l.addStore(value)
		case slices.Contains(pathFlags, flag.Name):
			l.Args = append(l.Args, "--"+flag.Name, absolute(value))
		default:
			l.Args = append(l.Args, "--"+flag.Name, value)
		}
	}
}

// addStore keeps the URL, without which the client would quietly use the state folder, but not its password.
func (l *launch) addStore(address string) {
	address, hadPassword := store.WithoutPassword(address)
	l.Args = append(l.Args, "--store", address)
	if hadPassword {
		l.notes = append(l.notes, "The store's password is not copied. Put it in ~/.pgpass, or set PGPASSWORD in the client.")
	}
}

// addSetting takes only folders from the environment, because any other value there may be a secret.
func (l *launch) addSetting(p *mount.Plugin, setting *settingFlag) {
	values, variable := setting.typed, p.Settings[setting.name].Env
	isFolder := files.NamesFolder(p.Manifest, setting.name)
	if inherited := os.Getenv(variable); inherited != "" && len(values) == 0 {
		l.withheld = append(l.withheld, variable)
		if isFolder && p.Values.GetString(setting.name) == inherited {
			values = []string{inherited}
		} else {
			l.notes = append(l.notes, fmt.Sprintf("$%s is set here and is not copied. If %s needs it, set it in the client.", variable, p.Name))
		}
	}
	for _, value := range values {
		if isFolder {
			value = absolute(value)
		}
		l.Args = append(l.Args, "--set", p.Name+"."+setting.name+"="+value)
	}
}

// environment is this process's, without what a client would not pass on.
func (l *launch) environment() []string {
	return slices.DeleteFunc(os.Environ(), func(assignment string) bool {
		name, _, _ := strings.Cut(assignment, "=")
		return slices.Contains(l.withheld, name)
	})
}

// goRunFolder matches where go run leaves a program: its scratch folder, or its cache.
var goRunFolder = regexp.MustCompile(`/(go-build\d+/b\d+/exe|[0-9a-f]{64}-d)/[^/]+$`)

func (l *launch) temporary() bool { return goRunFolder.MatchString(filepath.ToSlash(l.Command)) }

// ownPath prefers the link that the program was started by, which outlives an upgrade.
func ownPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	started, _ := exec.LookPath(os.Args[0])
	if resolved, _ := filepath.EvalSymlinks(absolute(started)); resolved == self {
		return absolute(started), nil
	}
	return self, nil
}

// absolute leaves an empty path empty, since that means none.
func absolute(path string) string {
	if path == "" {
		return ""
	}
	abs, _ := filepath.Abs(path)
	return cmp.Or(abs, path)
}
