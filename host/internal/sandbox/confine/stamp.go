package confine

import (
	"io/fs"
	"os"
	"time"
)

// Stamp tells whether a file has changed since it was read, without reading it.
type Stamp struct {
	info  fs.FileInfo
	taken time.Time
}

func stampOf(info fs.FileInfo) Stamp { return Stamp{info, time.Now()} }

// Current reports whether the file that now describes is surely as it was.
//
// File times are coarse, so a second edit can carry the time of the first. A
// file that was read soon after a change is therefore never taken as current.
func (s Stamp) Current(now fs.FileInfo) bool {
	if s.info == nil || !os.SameFile(s.info, now) {
		return false
	}
	changed, tick := changeTime(s.info), 50*time.Millisecond
	if changed.Nanosecond() == 0 {
		tick = 2 * time.Second
	}
	return s.taken.Sub(changed) > tick && changed.Equal(changeTime(now)) &&
		s.info.Size() == now.Size() && s.info.ModTime().Equal(now.ModTime())
}
