package audit

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/atomicfile"
	"github.com/proviso-mcp/proviso/host/internal/base/config"
	"github.com/proviso-mcp/proviso/host/internal/base/fault"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

// Unavailable is the code of a call that was stopped because its line could not be written.
const Unavailable = "AUDIT_UNAVAILABLE"

var errUnavailable = fault.New(Unavailable, "The audit log cannot be written, so the result was withheld and nothing was changed. Tell the server's operator.").
	With(map[string]string{"error": "audit-unavailable"})

// Log is one writer's chain of lines. It is safe for concurrent use.
type Log struct {
	config.Auditing
	session  string
	operator *log.Logger
	gitUser  func() string
	volumes  *volumes
	tallies  tallies

	mu      sync.Mutex // guards the rest
	file    file
	seq     int
	hash    string
	failing bool
}

// Open returns the configured log, or nil if there is none. A host on a network
// does not start without it; any other tells the operator, and tries again at each call.
// None starts on a file that holds something else, or without the key of its last line.
func Open(ctx context.Context, c config.Config, operator *log.Logger) (*Log, error) {
	if c.Audit == "" {
		return nil, nil
	}
	var session [8]byte
	rand.Read(session[:])
	l := &Log{Auditing: c.Auditing, session: hex.EncodeToString(session[:]), operator: operator, file: file{path: c.Audit, within: c.Auditing.Within}}
	l.Warn, l.volumes = l.Warn && !c.Hosted, newVolumes(c.Auditing.VolumeMiB)
	l.gitUser = sync.OnceValue(func() string { return gitUser(context.WithoutCancel(ctx), c.Root) })
	err := l.file.ready()
	if err == nil && confine.IsFile(l.file.opened.Mode()) && l.file.opened.Size() > 0 && !startsAsLog(c.Audit) {
		l.Close()
		return nil, fmt.Errorf("%s is not an audit log, and was left as it is; give the log a file of its own", c.Audit)
	}
	if err == nil && confine.IsFile(l.file.opened.Mode()) {
		if err := checkLastKey(c.Audit, l.Keys); err != nil {
			l.Close()
			return nil, err
		}
	}
	if err != nil && c.Hosted {
		return nil, fmt.Errorf("the audit log cannot be written: %w", err)
	}
	l.report(err)
	return l, nil
}

// Ready returns an error unless the log's disk takes a write now. It adds a line only if the last
// one failed, since nothing else shows that the file itself can be written again.
func (l *Log) Ready() error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	err, failing := l.file.ready(), l.failing
	if err == nil {
		_, err = l.file.handle.Write(nil) // which a full device refuses
	}
	onDisk := err == nil && confine.IsFile(l.file.opened.Mode())
	l.mu.Unlock()
	if onDisk {
		// The file may have been made for the server in a folder that it cannot write.
		if err = atomicfile.Probe(filepath.Dir(l.file.path)); errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
			err = nil
		}
	}
	if err == nil && failing {
		probe := Line{Transport: "http", Attribution: "local", Principal: unattributed, Kind: "probe", Tool: "readyz", Outcome: OK}
		_, _, err = l.write(probe.fit(), true)
	}
	return err
}

// Close writes the refusals that are being summed, and closes the file.
func (l *Log) Close() {
	if l != nil {
		l.flushTallies()
		l.mu.Lock()
		defer l.mu.Unlock()
		l.file.close()
	}
}

// write adds a line that fits to the chain. It returns its seq, or 0 if it is not in the file, and its size.
func (l *Log) write(line Line, durably bool) (seq, bytes int, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	line.SchemaVersion, line.Time = "1", timestamp(time.Now())
	line.Session, line.Seq, line.Previous = l.session, l.seq+1, l.hash
	if l.Minimal {
		line.Principal, line.Asserted, line.Tenant, line.Query = "", "", "", nil
	}
	data, hash := line.seal(l.Keys)
	if err = l.file.append(data); err == nil || l.Warn { // a call that is served without its line leaves a gap
		l.seq, l.hash, seq, bytes = line.Seq, hash, line.Seq, len(data)
	}
	if err == nil && durably {
		err = l.file.sync()
	}
	if l.report(err); err == nil || l.Warn {
		return seq, bytes, nil
	}
	return seq, bytes, errUnavailable
}

// report tells the operator once for each run of failures.
func (l *Log) report(err error) {
	switch {
	case err == nil || l.failing:
	case l.Warn:
		l.operator.Printf("the audit log cannot be written, so calls are not being recorded: %v", err)
	default:
		l.operator.Printf("the audit log cannot be written, so calls are refused: %v", err)
	}
	l.failing = err != nil
}

// gitUser returns "Name <email>", or as much of it as git knows.
func gitUser(ctx context.Context, dir string) string {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	get := func(key string) string {
		value, _ := exec.CommandContext(ctx, "git", "-C", dir, "config", "--get", key).Output() // without it, there is no name
		return text.Clip(strings.TrimSpace(string(value)), 200)
	}
	name, email := get("user.name"), get("user.email")
	if name == "" || email == "" {
		return cmp.Or(name, email)
	}
	return name + " <" + email + ">"
}
