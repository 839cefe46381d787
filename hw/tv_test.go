package hw_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"duelbox/hw"
	"duelbox/hw/virtual/virtualtest"
)

// dots paints single pixels of the canvas.
type dots map[image.Point]color.RGBA

func (d dots) Paint(canvas *image.RGBA) {
	for at, c := range d {
		canvas.SetRGBA(at.X, at.Y, c)
	}
}

// orange survives 16 bits to a pixel, and has three different channels.
var orange = color.RGBA{0xF8, 0x54, 0x08, 0xFF}

func (b bench) showOnTV(frame hw.Painter) {
	b.ShowOnTV(frame)
	b.wait(0)
}

// wantSquare checks that a TV is black but for one orange square.
func (b bench) wantSquare(tv *virtualtest.TV, square image.Rectangle) {
	b.t.Helper()
	shown := tv.Image()
	for y := range shown.Rect.Dy() {
		for x := range shown.Rect.Dx() {
			want := color.RGBA{A: 0xFF}
			if image.Pt(x, y).In(square) {
				want = orange
			}
			if got := shown.RGBAAt(x, y); got != want {
				b.t.Fatalf("the pixel at %d, %d is %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestATVOfAnySizeAndDepthIsFilled(t *testing.T) {
	for _, c := range []struct{ width, height, depth, zoom int }{
		{1920, 1080, 16, 6}, {1366, 770, 32, 4}, {800, 480, 24, 2}, {160, 128, 16, 1},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			onBench(t, hw.DefaultConfig(), nil, func(b bench) {
				tv := b.v.PlugTV(c.width, c.height, c.depth)
				b.showOnTV(dots{{3, 5}: orange})
				b.wantSquare(tv, image.Rect(3*c.zoom, 5*c.zoom, 4*c.zoom, 6*c.zoom))
				if b.log.Len() > 0 {
					b.t.Errorf("logged %s", b.log)
				}
			})
		})
	}
}

func TestOnlyATVsChangedRowsAreWritten(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		tv := b.v.PlugTV(640, 360, 32)
		b.showOnTV(dots{{3, 5}: orange})
		tv.RowsWritten()
		b.showOnTV(dots{{300, 9}: orange})
		b.wantSquare(tv, image.Rect(600, 18, 602, 20))
		b.showOnTV(dots{{300, 9}: orange})
		b.wait(hw.StuckAfter)
		if rows := tv.RowsWritten(); rows != 4 {
			b.t.Errorf("%d rows were written, want two for the old dot and two for the new", rows)
		}
	})
}

func TestTVsComeAndGo(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		b.showOnTV(dots{{1, 1}: orange})
		first, second := b.v.PlugTV(320, 240, 16), b.v.PlugTV(640, 360, 32)
		b.wait(0)
		b.wantSquare(first, image.Rect(1, 1, 2, 2))
		b.wantSquare(second, image.Rect(2, 2, 4, 4))
		first.Unplug()
		b.wait(0)
		b.showOnTV(nil)
		b.wantSquare(first, image.Rect(1, 1, 2, 2))
		b.wantSquare(second, image.Rectangle{})
	})
}

func TestAMissingOLEDIsNoFaultBesideATV(t *testing.T) {
	for _, withTV := range []bool{false, true} {
		onBench(t, hw.DefaultConfig(), nil, func(b bench) {
			if b.v.Unplug(); withTV {
				b.v.PlugTV(320, 240, 16)
			}
			b.show(hw.Screen{})
			if warned := strings.Contains(b.log.String(), "WARN"); warned == withTV {
				b.t.Errorf("with a TV %v, the log is %q", withTV, b.log)
			}
		})
	}
}
