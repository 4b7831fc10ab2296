package transcript

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"
)

// ErrNotTranscript is the error for JSON that holds something else.
var ErrNotTranscript error = &Error{Message: "This JSON is not a transcript as Whisper and its forks write one: " +
	"a list of segments, each with its text and a start or a speaker. For other records, use .jsonl or .csv."}

// recognition is the JSON of a speech recogniser, each of which has its own name for the list.
type recognition struct {
	Segments      []segment // Whisper, whisperX, faster-whisper, aTrain
	Transcription []segment // whisper.cpp
	Speakers      []segment // insanely-fast-whisper, with speakers
	Chunks        []segment // the same, without
}

type segment struct {
	Text       *string
	Speaker    json.RawMessage // a name or a number
	Start, End *float64        // seconds
	Timestamp  []float64       // seconds
	Offsets    *struct {
		From, To float64 // milliseconds
	}
}

func (s segment) isSpeech() bool {
	return s.Text != nil && (s.Start != nil || len(s.Timestamp) > 0 || s.Offsets != nil || s.Speaker != nil)
}

// cue returns the segment's times, with a negative start if it has none.
func (s segment) cue(number int) *cue {
	start, end := -1.0, -1.0
	switch {
	case s.Start != nil:
		start, end = *s.Start, *cmp.Or(s.End, s.Start)
	case len(s.Timestamp) > 0:
		start, end = s.Timestamp[0], slices.Max(s.Timestamp)
	case s.Offsets != nil:
		start, end = s.Offsets.From/1000, s.Offsets.To/1000
	}
	return &cue{line: number, start: time.Duration(start * float64(time.Second)), end: time.Duration(end * float64(time.Second))}
}

// readSegments joins segments into turns as it would the same speech in captions. A turn's Line is its first segment.
func (r *reader) readSegments(content string) error {
	segments, err := segmentsOf(content)
	if err != nil {
		return err
	}
	var captions []caption
	for i, s := range segments {
		if s.Text == nil {
			return failf(0, "Segment %d has no text. Export the transcript again.", i+1)
		}
		voice := ""
		if s.Speaker != nil {
			voice = voiceNumbered(oneLine(cellOf(string(s.Speaker))))
		}
		if text := oneLine(*s.Text); text != "" {
			captions = append(captions, caption{phrase{voice: voice, text: text, voiced: voice != ""}, s.cue(i + 1), true})
		}
	}
	r.joinCaptions(captions, false)
	return nil
}

func segmentsOf(content string) ([]segment, error) {
	var file recognition
	var into any = &file
	if strings.HasPrefix(trim(content), "[") {
		into = &file.Segments
	}
	content = strings.ReplaceAll(content, `": NaN`, `": null`) // Python writes it for a word that was not aligned
	// A value of another type is left out: "speakers" may as well be a list of names.
	err := json.Unmarshal([]byte(trim(content)), into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && strings.Contains(content, `"text"`) && strings.Contains(content, `"start"`) {
		line := 1 + strings.Count(content[:min(int(syntax.Offset), len(content))], "\n")
		return nil, failf(line, "The JSON is broken or cut short here. Export the transcript again.")
	}
	for _, segments := range [][]segment{file.Speakers, file.Segments, file.Transcription, file.Chunks} {
		if len(segments) > 0 && segments[0].isSpeech() {
			return segments, nil
		}
	}
	return nil, ErrNotTranscript
}

// voiceNumbered writes whisper.cpp's speakers, which are 0, 1 and ?, as it does in its captions.
func voiceNumbered(speaker string) string {
	if isNumber(speaker) || speaker == "?" {
		return "speaker " + speaker
	}
	return speaker
}
