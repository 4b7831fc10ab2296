package store

import (
	"bytes"
	"encoding/binary"
	"io"
)

// The write-ahead log is a header and then frames, as in https://sqlite.org/fileformat2.html#walformat.
const (
	walHeaderSize   = 32
	frameHeaderSize = 24
	pageSize        = 4096 // SQLite's default. In a log with another, no frame is sound and no break is found
)

// firstBreak returns the number of the unsound frame (0 for the header) at which
// SQLite would stop reading a log that has finished commits after it, or else -1.
//
// A crash also leaves unsound frames, even with a commit after them. But only a
// commit that finished has a further frame whose checksum goes on from its own.
func firstBreak(log io.Reader) int {
	header, frame := make([]byte, walHeaderSize), make([]byte, frameHeaderSize+pageSize)
	if _, err := io.ReadFull(log, header); err != nil {
		return -1
	}
	broken, salt, sum := -1, header[16:24], storedSum(header[24:])
	if (walSum{}).add(header[:24]) != sum {
		broken, salt = 0, nil
	}
	for n, afterCommit := 1, false; ; n++ {
		if _, err := io.ReadFull(log, frame); err != nil {
			return -1
		}
		stored := storedSum(frame[16:])
		// Frames with another salt are left from before the log began again.
		sound := bytes.HasPrefix(frame[8:], salt) && sum.add(frame[:8]).add(frame[frameHeaderSize:]) == stored
		switch {
		case !sound && broken < 0:
			broken = n
		case sound && broken >= 0 && afterCommit:
			return broken
		}
		sum, afterCommit = stored, sound && binary.BigEndian.Uint32(frame[4:]) != 0
	}
}

// walSum is the checksum that runs through a log.
type walSum [2]uint32

func storedSum(data []byte) walSum {
	return walSum{binary.BigEndian.Uint32(data), binary.BigEndian.Uint32(data[4:])}
}

func (s walSum) add(data []byte) walSum {
	for ; len(data) >= 8; data = data[8:] {
		s[0] += binary.NativeEndian.Uint32(data) + s[1]
		s[1] += binary.NativeEndian.Uint32(data[4:]) + s[0]
	}
	return s
}
