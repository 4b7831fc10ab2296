package main

import (
	"encoding/hex"
	"hash/fnv"
	"slices"

	"github.com/proviso-mcp/proviso/plugins/internal/engagement"
	"github.com/proviso-mcp/proviso/plugins/internal/transcript"
)

// fingerprintOf digests a file whose bytes have the given hash.
func fingerprintOf(hash string, turns []transcript.Turn) engagement.Fingerprint {
	words, labels := fnv.New64a(), fnv.New64a()
	var letters []byte
	for _, t := range turns {
		letters = letters[:0]
		for i := range len(t.Text) {
			if t.Text[i] > ' ' {
				letters = append(letters, t.Text[i])
			}
		}
		words.Write(letters)
		labels.Write([]byte(t.Speaker + "\x00" + t.Source + "\x00" + t.Time + "\x00"))
	}
	f := engagement.Fingerprint{Bytes: hash, Words: hex.EncodeToString(words.Sum(nil)), Labels: hex.EncodeToString(labels.Sum(nil))}
	for _, i := range longestTurns(turns) {
		f.Turns = append(f.Turns, digest(namedSpeaker(turns[i]), turns[i].Text))
	}
	return f
}

// longestTurns returns the places of the few turns that are likeliest to stand in no other interview.
func longestTurns(turns []transcript.Turn) (places []int) {
	const maxTurns, minBytes = 16, 20
	for i, t := range turns {
		if !t.Interviewer && len(t.Text) >= minBytes {
			places = append(places, i)
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return len(turns[b].Text) - len(turns[a].Text) })
	return places[:min(len(places), maxTurns)]
}

// sharesMostTurns reports whether two files are versions of one interview or survey.
func sharesMostTurns(a, b engagement.Fingerprint) bool {
	shared := sharedTurns(a, b)
	return shared >= 3 && shared*2 > min(len(a.Turns), len(b.Turns))
}

// resembles asks less than sharesMostTurns. It is for a file that may have taken the place of one that is gone.
func resembles(a, b engagement.Fingerprint) bool {
	shared := sharedTurns(a, b)
	return shared > 0 && shared*2 >= max(len(a.Turns), len(b.Turns)) || sharesMostTurns(a, b) || a.Words == b.Words && a.Labels == b.Labels
}

func sharedTurns(a, b engagement.Fingerprint) (n int) {
	for _, turn := range a.Turns {
		if slices.Contains(b.Turns, turn) {
			n++
		}
	}
	return n
}
