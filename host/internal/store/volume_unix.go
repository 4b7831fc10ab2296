//go:build linux || darwin

package store

import "golang.org/x/sys/unix"

func volumeOf(dir string) (volume, error) {
	var system unix.Statfs_t
	err := unix.Statfs(dir, &system)
	return volume{magic: uint32(system.Type), flags: uint32(system.Flags)}, err
}
