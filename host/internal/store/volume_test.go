package store

import "testing"

func TestWhichVolumesAreRemote(t *testing.T) {
	for _, c := range []struct {
		goos          string
		local, remote volume
	}{
		{"linux", volume{magic: 0xEF53}, volume{magic: 0x6969}},         // ext4, NFS
		{"linux", volume{magic: 0x794C7630}, volume{magic: 0xFE534D42}}, // overlayfs, SMB
		{"darwin", volume{flags: 0x1018}, volume{flags: 0x18}},
		{"windows", volume{driveType: 3}, volume{driveType: 4}},
	} {
		if c.local.isRemote(c.goos) || !c.remote.isRemote(c.goos) {
			t.Errorf("%+v", c)
		}
	}
}
