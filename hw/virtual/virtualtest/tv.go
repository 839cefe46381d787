package virtualtest

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"sync"

	"duelbox/hw"
)

// TV is a framebuffer.
type TV struct {
	format hw.Framebuffer
	in     *socket[*TV]

	mu      sync.Mutex
	memory  []byte
	written int
}

// PlugTV plugs in a TV with so many bits to a pixel. Its memory holds a grey left by the console, and
// its rows are padded, as a real one's may be.
func (b *Board) PlugTV(width, height, depth int) *TV {
	t := &TV{in: b.tvs}
	t.format = hw.Framebuffer{Path: "a virtual TV", Size: image.Pt(width, height), Stride: width*depth/8 + 16, Depth: depth, Memory: t}
	t.memory = bytes.Repeat([]byte{0xAA}, t.format.Stride*height)
	b.tvs.set(t, true)
	return t
}

// Unplug takes the TV out for good.
func (t *TV) Unplug() { t.in.set(t, false) }

// WriteAt implements io.WriterAt.
func (t *TV) WriteAt(data []byte, offset int64) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if int(offset)+len(data) > len(t.memory) {
		return 0, io.ErrShortWrite
	}
	t.written += len(data)
	return copy(t.memory[offset:], data), nil
}

// RowsWritten returns how many rows have been written since it was last called.
func (t *TV) RowsWritten() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	rows := t.written / t.format.Stride
	t.written = 0
	return rows
}

// Image returns what the TV shows.
func (t *TV) Image() *image.RGBA {
	t.mu.Lock()
	defer t.mu.Unlock()
	f := t.format
	shown := image.NewRGBA(image.Rectangle{Max: f.Size})
	for y := range f.Size.Y {
		for x := range f.Size.X {
			p := t.memory[y*f.Stride+x*f.Depth/8:]
			c := color.RGBA{R: p[2], G: p[1], B: p[0], A: 0xFF}
			if f.Depth == 16 {
				c.R, c.G, c.B = p[1]&0xF8, p[1]<<5|p[0]>>5<<2, p[0]<<3
			}
			shown.SetRGBA(x, y, c)
		}
	}
	return shown
}

type tvPort struct{ *socket[*TV] }

func (s tvPort) Attached() bool { return len(s.all()) > 0 }

func (s tvPort) Open() (found []hw.Framebuffer, _ error) {
	for _, t := range s.all() {
		found = append(found, t.format)
	}
	return found, nil
}
