package wiring

import (
	"fmt"
	"html"
	"strings"

	"duelbox/hw"
)

const (
	ink   colour = "#20242c"
	faint colour = "#6b7280"
	paper colour = "#ffffff"
	panel colour = "#f4f2ec"
	metal colour = "#e8c15a"
	red   colour = "#c62828"
)

// anchor says which point of a text is put at the given x.
type anchor string

const (
	start  anchor = "start"
	middle anchor = "middle"
	end    anchor = "end"
)

// canvas collects SVG elements.
type canvas struct{ strings.Builder }

func (c *canvas) add(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

func (c *canvas) box(x, y, width, height, radius int, fill colour) {
	c.add(`<rect x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s"/>`, x, y, width, height, radius, fill)
}

func (c *canvas) dot(x, y, radius int, fill colour) {
	c.add(`<circle cx="%d" cy="%d" r="%d" fill="%s"/>`, x, y, radius, fill)
}

// stroke draws SVG path data.
func (c *canvas) stroke(pen colour, path string, args ...any) {
	c.add(`<path d="%s" fill="none" stroke="%s" stroke-width="2" stroke-linejoin="round"/>`, fmt.Sprintf(path, args...), pen)
}

// text is centred on y.
func (c *canvas) text(x, y, size int, at anchor, fill colour, words string) {
	c.add(`<text x="%d" y="%d" font-size="%d" text-anchor="%s" fill="%s">%s</text>`, x, y+size*7/20, size, at, fill, html.EscapeString(words))
}

func (c *canvas) bold(x, y, size int, at anchor, fill colour, words string) {
	c.add(`<g font-weight="bold">`)
	c.text(x, y, size, at, fill, words)
	c.add(`</g>`)
}

// tag draws the label at the end of a wire, centred on x and y.
func (c *canvas) tag(x, y, width int, fill colour, words string) {
	c.box(x-width/2, y-10, width, 20, 10, fill)
	c.text(x, y, 13, middle, paper, words)
}

// The drawing's layout, in pixels.
const (
	drawingWidth  = 1180
	drawingHeight = 890
	headerX       = 330 // between the two rows of pins
	top           = 104
	pinPitch      = 37
	circuitX      = 680
	circuitWidth  = 470
	noteHeight    = 17
)

// SVG draws the header, and beside it each part's circuit.
func SVG(board hw.Config) string {
	var c canvas
	h := newHeader(board)
	c.add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="Helvetica, Arial, sans-serif" role="img">`, drawingWidth, drawingHeight)
	c.add(`<title>Duelbox wiring</title>`)
	c.box(0, 0, drawingWidth, drawingHeight, 0, paper)
	c.bold(30, 36, 26, start, ink, "Duelbox wiring")
	c.text(30, 66, 14, start, faint, orientation)
	c.header(h)
	y := 24
	for _, circuit := range circuits(board, h) {
		height := 46 + circuit.height + noteHeight*len(circuit.notes)
		c.add(`<g transform="translate(%d %d)">`, circuitX, y)
		c.box(0, 0, circuitWidth, height, 10, panel)
		c.bold(16, 20, 15, start, ink, circuit.title)
		circuit.draw(&c)
		for i, note := range circuit.notes {
			c.text(16, 44+circuit.height+noteHeight*i, 13, start, ink, note)
		}
		c.add(`</g>`)
		y += height + 10
	}
	c.add(`</svg>`)
	return c.String()
}

func (c *canvas) header(h *header) {
	const length = pinPitch*headerPins/2 + 8
	c.text(headerX, top-4, 13, middle, faint, "SD card end")
	c.box(headerX-40, top+10, 80, length, 8, ink)
	for at := 1; at <= headerPins; at++ {
		p, y := h[at], top+14+pinPitch/2+(at-1)/2*pinPitch
		out, align := 1, start
		if at%2 == 1 {
			out, align = -1, end
		}
		x := headerX + out*19
		fill, digits := faint, paper
		if p.colour != "" {
			fill, digits = metal, ink
			c.stroke(p.colour, "M%d %dh%d", x, y, out*110)
			c.box(x+out*190-90, y-13, 180, 26, 13, p.colour)
			c.text(x+out*190, y, 14, middle, paper, p.use)
		} else if p.use != "" {
			c.text(x+out*190, y, 13, middle, faint, p.use)
		}
		radius := 14
		if at == 1 {
			radius = 2 // pin 1 has a square pad on the board too
		}
		c.box(x-14, y-14, 28, 28, radius, fill)
		c.bold(x, y, 14, middle, digits, fmt.Sprint(at))
		name := ink
		if strings.Contains(p.name, "V") {
			name = red
		}
		c.text(x+out*30, y-9, 13, align, name, p.name)
	}
}
