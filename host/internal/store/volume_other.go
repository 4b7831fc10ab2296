//go:build !linux && !darwin && !windows

package store

func volumeOf(string) (volume, error) { return volume{}, nil }
