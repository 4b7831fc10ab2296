package store

import (
	"path/filepath"

	"golang.org/x/sys/windows"
)

// volumeOf asks about the folder's drive letter or share, once links are followed.
func volumeOf(dir string) (volume, error) {
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	root, err := windows.UTF16PtrFromString(filepath.VolumeName(dir) + `\`)
	if err != nil {
		return volume{}, err
	}
	return volume{driveType: windows.GetDriveType(root)}, nil
}
