package hw

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
)

// A TV is any Linux framebuffer: an HDMI screen, a DSI panel or an SPI LCD.

// Framebuffer is one TV's memory, in which each row of pixels starts Stride bytes after the last.
type Framebuffer struct {
	Path   string
	Size   image.Point
	Stride int
	// Depth is the bits in a pixel: 16 for RGB565, or 24 or 32 for blue, green and red bytes.
	Depth  int
	Memory io.WriterAt
}

func (f Framebuffer) String() string { return fmt.Sprintf("%s, %d x %d", f.Path, f.Size.X, f.Size.Y) }

// TVPort is where TVs are plugged in.
type TVPort interface {
	// Changed signals that Open may now give another answer.
	Changed() <-chan struct{}
	// Open returns the framebuffers that may be drawn on until it is next called. It may return
	// some along with an error about the others.
	Open() ([]Framebuffer, error)
	// Attached reports whether there is a TV, even if it now shows something else. Any goroutine
	// may call it.
	Attached() bool
}

// Painter draws one frame for a TV. It is called on the TV's goroutine, once for each TV.
type Painter interface {
	// Paint draws on a black canvas of the TV's shape. The canvas is at least Width by Height, and
	// is enlarged to fill the TV.
	Paint(canvas *image.RGBA)
}

// ShowOnTV puts a frame on every TV, or black for nil. It never blocks, and the newest call wins.
// The caller must not change the frame afterwards.
func (b *Board) ShowOnTV(frame Painter) { b.tvFrames.put(frame) }

// A canvas is the TV's size divided by a whole number, but no smaller than smallestCanvas, so that
// a large TV costs no more to paint than a small one.
var smallestCanvas = image.Pt(320, 180)

// tv draws on one framebuffer, and writes only the rows that have changed.
type tv struct {
	Framebuffer
	zoom         int
	canvas, sent *image.RGBA
	// known says that sent is what the memory holds.
	known bool
	// rows is one row of the canvas, enlarged and encoded.
	rows []byte
}

func newTV(f Framebuffer) *tv {
	zoom := max(1, min(f.Size.X/smallestCanvas.X, f.Size.Y/smallestCanvas.Y))
	// Rounding up covers the whole screen. What falls outside it is cut off.
	bounds := image.Rectangle{Max: f.Size.Add(image.Pt(zoom-1, zoom-1)).Div(zoom)}
	return &tv{Framebuffer: f, zoom: zoom, canvas: image.NewRGBA(bounds), sent: image.NewRGBA(bounds), rows: make([]byte, zoom*f.Stride)}
}

// show writes whole rows. Each row crosses both seats' halves, so neither's choice appears first.
func (t *tv) show(frame Painter) error {
	clear(t.canvas.Pix)
	if frame != nil {
		frame.Paint(t.canvas)
	}
	for y := range t.canvas.Rect.Dy() {
		from, to := y*t.canvas.Stride, (y+1)*t.canvas.Stride
		if t.known && bytes.Equal(t.canvas.Pix[from:to], t.sent.Pix[from:to]) {
			continue
		}
		t.encode(t.canvas.Pix[from:to])
		height := min(t.zoom, t.Size.Y-y*t.zoom)
		if _, err := t.Memory.WriteAt(t.rows[:height*t.Stride], int64(y*t.zoom*t.Stride)); err != nil {
			t.known = false
			return err
		}
	}
	t.canvas, t.sent, t.known = t.sent, t.canvas, true
	return nil
}

// encode fills rows from one row of the canvas.
func (t *tv) encode(rgba []byte) {
	size := t.Depth / 8
	row := t.rows[:t.Size.X*size]
	for at := 0; at < len(row); rgba = rgba[4:] {
		pixel := [4]byte{rgba[2], rgba[1], rgba[0], 0xFF}
		if t.Depth == 16 {
			binary.LittleEndian.PutUint16(pixel[:], uint16(rgba[0]>>3)<<11|uint16(rgba[1]>>2)<<5|uint16(rgba[2]>>3))
		}
		for range t.zoom {
			at += copy(row[at:], pixel[:size])
		}
	}
	for y := 1; y < t.zoom; y++ {
		copy(t.rows[y*t.Stride:], row)
	}
}

// ShowOnTVs draws one frame, for a box that has no Board running.
func ShowOnTVs(port TVPort, frame Painter) error {
	found, err := port.Open()
	for _, f := range found {
		err = errors.Join(err, newTV(f).show(frame))
	}
	return err
}

// runTVs owns the framebuffers. It runs only when there is a new frame or something is plugged in.
func (b *Board) runTVs(h *health) {
	var (
		tvs     []*tv
		openErr error
		frame   Painter
	)
	open := func() {
		var found []Framebuffer
		found, openErr = b.ports.TVs.Open()
		tvs = nil
		for _, f := range found {
			tvs = append(tvs, newTV(f))
		}
		if some := len(tvs) > 0; b.hasTV.Swap(some) != some {
			signalChange(b.tvChanged)
			signalChange(b.screensChanged)
		}
	}
	show := func() {
		err := openErr
		for _, t := range tvs {
			err = errors.Join(err, t.show(frame))
		}
		h.note(err)
	}
	for open(); ; {
		show()
		select {
		case <-b.quit:
			frame = nil
			show()
			return
		case <-b.ports.TVs.Changed():
			open()
		case frame = <-b.tvFrames.c:
		}
	}
}
