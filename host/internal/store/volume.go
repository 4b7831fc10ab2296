package store

import "slices"

// volume is what a system says of the file system that holds a folder. Each system fills in its own field.
type volume struct {
	magic     uint32 // Linux: statfs's f_type
	flags     uint32 // macOS: statfs's f_flags
	driveType uint32 // Windows: GetDriveType
}

// findVolume is replaced in tests.
var findVolume = volumeOf

// sharedSystems are the Linux file systems that other machines, or the host of a virtual one, may be using too.
var sharedSystems = []uint32{
	0x6969,                         // NFS
	0x517B, 0xFF534D42, 0xFE534D42, // SMB
	0x01021997,             // 9P, as in WSL 2
	0x65735546,             // FUSE, as in sshfs and virtiofs
	0x786F4256, 0x7C7C6673, // VirtualBox, Parallels
	0x5346414F, 0x6B414653, // AFS
	0x00C36400, 0x0BD00BD0, 0x47504653, 0x19830326, // Ceph, Lustre, GPFS, BeeGFS
	0x01161970, 0x7461636F, // GFS2, OCFS2
}

// isRemote reports whether the volume is on a network. The processes that use a write-ahead log share its index
// in memory, which machines cannot do.
func (v volume) isRemote(goos string) bool {
	const mntLocal, driveRemote = 0x1000, 4
	switch goos {
	case "darwin":
		return v.flags&mntLocal == 0
	case "windows":
		return v.driveType == driveRemote
	}
	return slices.Contains(sharedSystems, v.magic)
}
