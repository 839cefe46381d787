package display

import (
	"image"
	"image/color"
	"math/bits"
	"strings"

	"duelbox/hw/output"
)

// TV is one frame for a larger screen: the OLED's picture, with the strip's
// colours and a few sentences under it.
type TV struct {
	Picture output.Picture
	Strip   []color.RGBA
	// Words are sentences. If there is no room for all, the first are left out.
	Words []string
	Dim   bool
}

// The rows of the canvas that the parts under the picture take.
const (
	tvStripGap    = 3
	tvStripHeight = 4
	tvLinePitch   = lineHeight + 2
	// The picture is as large as leaves room for the fewest lines.
	tvFewestLines, tvMostLines = 2, 6
	// tvMargin keeps the words from the sides, and tvTopMargin the picture from
	// the top and the words from the foot, since some TVs cut their edges off.
	tvMargin, tvTopMargin = 8, 5
)

var (
	tvWords = color.RGBA{255, 225, 170, 255}
	tvUnlit = color.RGBA{36, 36, 36, 255}
)

// Paint draws the frame in the middle of a black canvas that is at least as
// large as the OLED. The layout depends only on the canvas, so nothing moves
// from frame to frame. What a small canvas has no room for is left out.
func (t TV) Paint(canvas *image.RGBA) {
	const stripRows = 2*tvStripGap + tvStripHeight
	size := canvas.Rect.Size()
	scale := max(1, min(size.X/screenWidth, (size.Y-stripRows-tvFewestLines*tvLinePitch-2*tvTopMargin)/screenHeight))
	below := size.Y - scale*screenHeight - stripRows
	lines := min(max((below-2*tvTopMargin)/tvLinePitch, 0), tvMostLines)
	corner := image.Pt((size.X-scale*screenWidth)/2, max(below-lines*tvLinePitch, 0)/2)
	brush := tvBrush{canvas, t.Dim}
	brush.stamp(corner, fromPicture(&t.Picture), scale, white)

	y := corner.Y + scale*screenHeight + tvStripGap
	for i, led := range t.Strip {
		if led == dark {
			led = tvUnlit
		}
		from, to := i*scale*screenWidth/len(t.Strip), (i+1)*scale*screenWidth/len(t.Strip)
		brush.fill(image.Rect(corner.X+from, y, corner.X+max(to-2, from+1), y+tvStripHeight), led)
	}
	y += tvStripHeight + tvStripGap
	for i, line := range tvLines(t.Words, size.X-2*tvMargin, lines) {
		brush.stamp(image.Pt((size.X-len(line))/2, y+i*tvLinePitch), line, 1, tvWords)
	}
}

// tvLines sets sentences in at most so many lines. If they do not fit, it tries a narrower face,
// then leaves out sentences from the first, and at last cuts the text short.
func tvLines(sentences []string, w, most int) (set []bitmap) {
	if most == 0 {
		return nil
	}
	face, lines := plain, wrap(strings.Join(sentences, " "), w, plain)
	for first := 0; len(lines) > most && first < len(sentences); first++ {
		face, lines = airy, wrap(strings.Join(sentences[first:], " "), w, airy)
	}
	for i, line := range lines[:min(len(lines), most)] {
		if i == most-1 && len(lines) > most {
			return append(set, fit(strings.Join(lines[i:], " "), w))
		}
		set = append(set, face.text(line))
	}
	return set
}

// tvBrush draws on a canvas, at a third of the brightness if it is dim.
type tvBrush struct {
	canvas *image.RGBA
	dim    bool
}

func (b tvBrush) fill(r image.Rectangle, c color.RGBA) {
	if b.dim {
		c.R, c.G, c.B = c.R/3, c.G/3, c.B/3
	}
	r = r.Intersect(b.canvas.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := b.canvas.Pix[b.canvas.PixOffset(r.Min.X, y):][:4*r.Dx()]
		for ; len(row) > 0; row = row[4:] {
			row[0], row[1], row[2], row[3] = c.R, c.G, c.B, c.A
		}
	}
}

// stamp draws a picture's lit pixels, each as a square of that many.
func (b tvBrush) stamp(corner image.Point, picture bitmap, scale int, c color.RGBA) {
	for x, column := range picture {
		for y := 0; column != 0; {
			gap := bits.TrailingZeros64(column)
			lit := bits.TrailingZeros64(^(column >> gap))
			b.fill(image.Rect(x*scale, (y+gap)*scale, (x+1)*scale, (y+gap+lit)*scale).Add(corner), c)
			y, column = y+gap+lit, column>>gap>>lit
		}
	}
}
