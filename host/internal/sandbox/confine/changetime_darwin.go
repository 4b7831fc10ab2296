package confine

import (
	"io/fs"
	"syscall"
	"time"
)

// changeTime also moves when a copy or a checkout restores the modification time.
func changeTime(info fs.FileInfo) time.Time {
	return time.Unix(info.Sys().(*syscall.Stat_t).Ctimespec.Unix())
}
