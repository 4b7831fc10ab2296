package store

import "testing"

// FindOutFor lets a test give up early on a commit that was not answered.
var FindOutFor = &findOutFor

// OnNetwork puts every folder on a network for the rest of a test, which must not be parallel.
func OnNetwork(t testing.TB) {
	findVolume = func(string) (volume, error) { return volume{magic: 0x6969, driveType: 4}, nil }
	t.Cleanup(func() { findVolume = volumeOf })
}
