package landlock

import (
	"crypto/x509"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

const (
	onFiles = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSWriteFile | ll.AccessFSTruncate

	list  = ll.AccessFSReadDir
	read  = list | ll.AccessFSReadFile
	run   = read | ll.AccessFSExecute
	write = read | ll.AccessFSWriteFile | ll.AccessFSTruncate | ll.AccessFSRefer |
		ll.AccessFSMakeReg | ll.AccessFSMakeDir | ll.AccessFSRemoveFile | ll.AccessFSRemoveDir
)

var (
	libraries = []string{"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache", "/nix/store"}
	resolver  = []string{"/etc/resolv.conf", "/etc/hosts", "/etc/nsswitch.conf", "/etc/host.conf", "/etc/gai.conf", "/etc/services"}
)

// Restrict cannot be undone. It also gives the process a temporary folder of its own, which tidy removes.
func Restrict(p Places) (tidy func(), err error) {
	switch version, err := ll.LandlockGetABIVersion(); {
	case err != nil:
		return nil, fmt.Errorf("the kernel does not offer it: %w", err)
	case version < 2: // which forbids every move from one folder to another
		return nil, fmt.Errorf("the kernel has version %d of it, and Linux 5.19 or later is needed", version)
	}
	scratch, err := os.MkdirTemp("", "proviso-")
	if err != nil {
		return nil, err
	}
	// Go reads these once, from places that differ from one system to the next.
	_, _ = x509.SystemCertPool()
	_, _ = time.Now().Zone()

	err = landlock.V5.BestEffort().RestrictPaths(slices.Concat(
		allow(read, p.Read...), allow(list, p.List...), allow(write, p.Write...),
		allow(write, scratch, os.DevNull), allow(ll.AccessFSRemoveDir, filepath.Dir(scratch)),
		allow(run, libraries...), allow(run, programs(p.Programs)...),
		allow(read, resolver...), allow(read, resolverFolder(), "/dev/urandom"),
	)...)
	if err != nil {
		_ = os.Remove(scratch)
		return nil, err
	}
	return func() { _ = os.RemoveAll(scratch) }, os.Setenv("TMPDIR", scratch)
}

func allow(access landlock.AccessFSSet, paths ...string) (rules []landlock.Rule) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			rules = append(rules, landlock.PathAccess(access, path))
		} else if err == nil && access&onFiles != 0 {
			rules = append(rules, landlock.PathAccess(access&onFiles, path))
		}
	}
	return rules
}

// programs returns this program, and each named one with its folder, so that it can be upgraded, and its own libraries.
func programs(names []string) []string {
	self, _ := os.Executable()
	paths := []string{self}
	for _, name := range names {
		found, _ := exec.LookPath(name)
		if file, err := filepath.EvalSymlinks(found); found != "" && err == nil {
			paths = append(paths, filepath.Dir(file), filepath.Join(file, "..", "..", "lib"))
		}
	}
	return paths
}

// resolverFolder is where a service keeps resolv.conf, if one does. It replaces the file, and a rule follows a file and not its name.
func resolverFolder() string {
	if file, err := filepath.EvalSymlinks(resolver[0]); err == nil && filepath.Dir(file) != "/etc" {
		return filepath.Dir(file)
	}
	return ""
}
