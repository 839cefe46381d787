package display_test

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"

	"duelbox/display"
	"duelbox/hw/output"
)

func painted(tv display.TV, width, height int) *image.RGBA {
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	tv.Paint(canvas)
	return canvas
}

// inked returns the rectangle around all that is drawn.
func inked(canvas *image.RGBA) (r image.Rectangle) {
	for y := range canvas.Rect.Dy() {
		for x := range canvas.Rect.Dx() {
			if canvas.RGBAAt(x, y) != (color.RGBA{}) {
				r = r.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return r
}

func TestATVEnlargesTheWholePictureEvenly(t *testing.T) {
	corners := display.TV{Picture: output.Picture{0: {0: 0x01}, 7: {127: 0x80}}}
	for size, scale := range map[image.Point]int{{128, 64}: 1, {160, 128}: 1, {320, 180}: 2, {320, 240}: 2, {400, 240}: 3, {480, 320}: 3, {360, 640}: 2} {
		got := inked(painted(corners, size.X, size.Y))
		if got.Size() != image.Pt(128*scale, 64*scale) || got.Min.X != size.X-got.Max.X {
			t.Errorf("on %v the picture is at %v, want it centred and %d times the size", size, got, scale)
		}
	}
}

func TestATVKeepsTheLastOfTooManyWordsClearOfItsEdges(t *testing.T) {
	long := slices.Repeat([]string{"Koreth pays 5 PSPs (2 toward Noble, 3 for Acceptance)."}, 9)
	ending := func(last string) *image.RGBA {
		return painted(display.TV{Picture: output.Picture{0: {0: 1}}, Words: append(slices.Clone(long), last)}, 320, 180)
	}
	if bytes.Equal(ending("Gith wins.").Pix, ending("Koreth wins.").Pix) {
		t.Error("the last sentence is not shown")
	}
	// Overscan takes about 2.5% from each edge.
	if got := inked(ending("Gith wins.")); !got.In(image.Rect(8, 4, 312, 176)) {
		t.Errorf("the ink reaches %v", got)
	}
}

// BenchmarkPaintTV is one frame for a 1080p or 720p TV, before it is enlarged.
func BenchmarkPaintTV(b *testing.B) {
	scene := play(b, example("clash", 1))[0].waiting[0]
	tv := display.TV{
		Picture: display.Draw(scene, display.SideBySide), Strip: display.Glow(scene, 24).Strip,
		Words: []string{"Aldric rolls a natural 1, and loses the exchange.", "Aldric loses 1 Power, leaving 15."},
	}
	canvas := image.NewRGBA(image.Rect(0, 0, 320, 180))
	for b.Loop() {
		tv.Paint(canvas)
	}
}
