// Package pixels counts the differences between two pictures as pixelmatch does: by
// distance in the YIQ colour space, and leaving out pixels that are only anti-aliasing.
package pixels

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"iter"
)

// Most is how many pixels a picture may have.
const Most = 64 << 20

// farthest is the distance between the two colours that differ most.
const farthest = 35215

// Decode reads a PNG, and lays it on white.
func Decode(data []byte) (*image.RGBA, error) {
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || size.Width*size.Height > Most {
		return nil, errors.New("not a PNG, or too large")
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	flat := image.NewRGBA(decoded.Bounds())
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, decoded, image.Point{}, draw.Over)
	return flat, nil
}

// A diff is a faded copy of the first picture, with changes in red and anti-aliasing in yellow.
const (
	red    = 0
	yellow = 1
	greys  = 2 // the first of the palest greys
	shades = 27
)

func palette() color.Palette {
	colours := color.Palette{color.RGBA{255, 0, 0, 255}, color.RGBA{255, 255, 0, 255}}
	for shade := range shades {
		colours = append(colours, color.Gray{uint8(255 - 2*shade)})
	}
	return colours
}

// Compare counts the pixels that differ by more than threshold, from 0 to 1, in
// two pictures of one width. Rows that only one of them has are all counted.
func Compare(ctx context.Context, a, b *image.RGBA, threshold float64) (changed int, diff *image.Paletted, err error) {
	diff = image.NewPaletted(a.Rect.Union(b.Rect), palette()) // all red
	shared := a.Rect.Intersect(b.Rect)
	a, b = a.SubImage(shared).(*image.RGBA), b.SubImage(shared).(*image.RGBA)
	changed = shared.Dx() * (diff.Rect.Dy() - shared.Dy())
	for y := 0; y < shared.Dy() && ctx.Err() == nil; y++ {
		for x := range shared.Dx() {
			switch at, from, to := image.Pt(x, y), a.RGBAAt(x, y), b.RGBAAt(x, y); {
			case from == to || distance(from, to) <= farthest*threshold*threshold:
				diff.SetColorIndex(x, y, greys+uint8((255-luma(from))/10))
			case smoothed(a, b, at) || smoothed(b, a, at):
				diff.SetColorIndex(x, y, yellow)
			default:
				diff.SetColorIndex(x, y, red)
				changed++
			}
		}
	}
	return changed, diff, ctx.Err()
}

func luma(c color.RGBA) float64 {
	return 0.29889531*float64(c.R) + 0.58662247*float64(c.G) + 0.11448223*float64(c.B)
}

func distance(from, to color.RGBA) float64 {
	r, g, b := float64(from.R)-float64(to.R), float64(from.G)-float64(to.G), float64(from.B)-float64(to.B)
	y, i, q := luma(from)-luma(to), 0.59597799*r-0.27417610*g-0.32180189*b, 0.21147017*r-0.52261711*g+0.31114694*b
	return 0.5053*y*y + 0.299*i*i + 0.1957*q*q
}

// smoothed reports whether a pixel lies on a slope of brightness, at an end of
// which both pictures are flat. That is how the edge of a shape is drawn.
func smoothed(in, other *image.RGBA, at image.Point) bool {
	own, level := luma(in.RGBAAt(at.X, at.Y)), onEdge(in, at)
	darkest, brightest, least, most := at, at, own, own
	for near := range around(in, at) {
		switch brightness := luma(in.RGBAAt(near.X, near.Y)); {
		case brightness == own:
			level++
		case brightness < least:
			darkest, least = near, brightness
		case brightness > most:
			brightest, most = near, brightness
		}
	}
	return level <= 2 && darkest != at && brightest != at &&
		(flat(in, darkest) && flat(other, darkest) || flat(in, brightest) && flat(other, brightest))
}

func flat(in *image.RGBA, at image.Point) bool {
	same := onEdge(in, at)
	for near := range around(in, at) {
		if in.RGBAAt(near.X, near.Y) == in.RGBAAt(at.X, at.Y) {
			same++
		}
	}
	return same > 2
}

// onEdge counts the outside of a picture as one neighbour of the same colour.
func onEdge(in *image.RGBA, at image.Point) int {
	if at.In(in.Rect.Inset(1)) {
		return 0
	}
	return 1
}

func around(in *image.RGBA, at image.Point) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for i := range 9 {
			if near := at.Add(image.Pt(i/3-1, i%3-1)); near != at && near.In(in.Rect) && !yield(near) {
				return
			}
		}
	}
}
