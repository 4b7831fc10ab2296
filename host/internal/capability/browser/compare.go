package browser

import (
	"bytes"
	"context"
	"image"
	"image/png"

	"github.com/proviso-mcp/proviso/host/internal/capability/abi"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser/pixels"
)

const maxPictureBytes = 32 << 20

func (c *Session) compare(ctx context.Context, r abi.Comparison) (abi.Difference, error) {
	before, after := c.picture(r.Before), c.picture(r.After)
	d := abi.Difference{Before: sizeOf(before), After: sizeOf(after)}
	if d.Before.Width == 0 || d.Before.Width != d.After.Width {
		return d, nil
	}
	changed, diff, err := pixels.Compare(ctx, before, after, r.Threshold)
	if d.Changed = changed; err != nil || r.Diff == "" {
		return d, err
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, diff); err != nil {
		return d, err
	}
	return d, c.Files.Stage(r.Diff, encoded.Bytes())
}

func sizeOf(picture *image.RGBA) abi.Size {
	return abi.Size{Width: picture.Rect.Dx(), Height: picture.Rect.Dy()}
}

// picture is empty for a file that cannot be read as a PNG.
func (c *Session) picture(path string) *image.RGBA {
	if data, _, err := c.Files.Read.Read(path, maxPictureBytes); err == nil {
		if picture, err := pixels.Decode(data); err == nil {
			return picture
		}
	}
	return &image.RGBA{}
}
