package main

// snapshot is what page/capture.js returns, with its place and its file.
type snapshot struct {
	shot
	ScreenshotSHA256   string `json:"screenshotSha256"`
	ScreenshotClipped  bool   `json:"screenshotClipped,omitempty"`
	HTTPStatus         int    `json:"httpStatus"`
	InvalidSelector    bool   `json:"invalidSelector,omitempty"` // of waitFor, and then there are no other facts
	WaitForError       string `json:"waitForError,omitempty"`
	HorizontalOverflow bool   `json:"horizontalOverflow"`
	Shift              struct {
		shift
		ExcludedByRecentInput int     `json:"excludedByRecentInput"`
		LargestShift          float64 `json:"maxShift"`
	} `json:"cumulativeLayoutShift"`
	Axe                   audit         `json:"axe"`
	SmallTouchTargets     []touchTarget `json:"smallTouchTargets"`
	SmallTouchTargetCount int           `json:"smallTouchTargetCount"`
	Body                  struct {
		FontFamily      string `json:"fontFamily"`
		Color           string `json:"color"`
		BackgroundColor string `json:"backgroundColor"`
		Visible         bool   `json:"visible"`
	} `json:"body"`
	Landmarks          map[string]bool `json:"landmarks"`
	StatusRegion       bool            `json:"statusRegion"`
	AlertRegion        bool            `json:"alertRegion"`
	RenderedTextLength int             `json:"renderedTextLength"`
	RenderedTextSample string          `json:"renderedTextSample"`
	RenderSignature    string          `json:"renderSignature"`
	Modals             []modal         `json:"modals"`
	Keyboard           walk            `json:"keyboard"`
	NeedsReview        []note          `json:"needsReview"`
	Unchecked          []note          `json:"unchecked"`
}

// walk is how far Tab and Shift+Tab got.
type walk struct {
	Complete bool     `json:"complete"`
	Stops    int      `json:"stops"`
	Trap     []region `json:"trap"`
}

type shift struct {
	Supported  bool    `json:"supported"`
	Value      float64 `json:"value"`
	EntryCount int     `json:"entryCount"`
}

type audit struct {
	Error             string      `json:"error,omitempty"`
	Violations        []violation `json:"violations,omitzero"`
	ViolationCount    *int        `json:"violationCount,omitempty"`
	SeriousOrCritical *int        `json:"seriousOrCritical,omitempty"`
}

type violation struct {
	ID      string   `json:"id"`
	Impact  string   `json:"impact"`
	Nodes   int      `json:"nodes"`
	Help    string   `json:"help"`
	Regions []region `json:"regions"`
}

// region is an element, and where it is on the screenshot in pixels.
type region struct {
	Selector string `json:"selector"`
	Box      box    `json:"box,omitzero"`
}

type box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

type touchTarget struct {
	region
	Viewport
}

type modal struct {
	DialogID  string            `json:"dialogId"`
	DialogKey string            `json:"dialogKey"`
	Status    string            `json:"status"`
	Reason    string            `json:"reason"`
	Checks    map[string]string `json:"checks"`
	Triggered bool              `json:"openedByDeterministicTrigger"`
}

const maxSampleLen = 280

// redact passes through clean every string that the page chose.
func (s *snapshot) redact(clean func(string) string) {
	texts := []*string{&s.RenderedTextSample, &s.Axe.Error, &s.Body.FontFamily}
	for i := range s.SmallTouchTargets {
		texts = append(texts, &s.SmallTouchTargets[i].Selector)
	}
	regions := [][]region{s.Keyboard.Trap}
	for _, v := range s.Axe.Violations {
		regions = append(regions, v.Regions)
	}
	for _, notes := range [][]note{s.NeedsReview, s.Unchecked} {
		for i := range notes {
			texts, regions = append(texts, &notes[i].Message), append(regions, notes[i].Regions)
		}
	}
	for _, list := range regions {
		for i := range list {
			texts = append(texts, &list[i].Selector)
		}
	}
	for i := range s.Modals {
		texts = append(texts, &s.Modals[i].DialogID, &s.Modals[i].DialogKey)
	}
	for _, text := range texts {
		runes := []rune(clean(*text))
		*text = string(runes[:min(len(runes), maxSampleLen)])
	}
}
