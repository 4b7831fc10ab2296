package pixels

import (
	"image"
	"image/color"
	"testing"
)

// columns returns a grey picture, 5 pixels high.
func columns(shades ...uint8) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, len(shades), 5))
	for x, shade := range shades {
		for y := range 5 {
			picture.Set(x, y, color.Gray{shade})
		}
	}
	return picture
}

func TestOnlyVisibleChangesCount(t *testing.T) {
	edge := columns(0, 0, 0, 255, 255, 255, 255)
	for name, c := range map[string]struct {
		other *image.RGBA
		want  int
	}{
		"a faint change":  {columns(10, 10, 10, 255, 255, 255, 255), 0},
		"a smoothed edge": {columns(0, 0, 0, 128, 255, 255, 255), 0},
		"a moved edge":    {columns(0, 0, 0, 0, 255, 255, 255), 5},
	} {
		if changed, _, err := Compare(t.Context(), edge, c.other, 0.1); changed != c.want || err != nil {
			t.Errorf("%s: got %d, %v; want %d", name, changed, err, c.want)
		}
	}
}
