package display

import (
	"image/color"
	"slices"

	"duelbox/engine"
)

// The strip's colours. Each state also has its own pattern, so none is told by colour alone.
var (
	seatColours = [2]color.RGBA{{0, 90, 255, 255}, {255, 80, 0, 255}}
	white       = color.RGBA{255, 255, 255, 255}
	gold        = color.RGBA{255, 190, 0, 255}
	red         = color.RGBA{255, 0, 0, 255}
	green       = color.RGBA{0, 255, 40, 255}
	dark        = color.RGBA{0, 0, 0, 255}
)

// glow is what a scene asks of the lights.
type glow struct {
	seats [2]seatGlow
	// test, if set, lights one LED and nothing else.
	test *LampTest
}

// seatGlow is what a seat's half of the strip shows. At the zero value it is dark.
type seatGlow struct {
	tracks   []engine.Track
	locked   bool
	won      bool
	critical engine.Kind
}

// Glow returns the lights of a scene, for a strip of so many LEDs. A seat's
// half shows its first track as a bar from the outer end, and its innermost
// LEDs are white when it has locked. A critical hit lights the whole half, a
// critical miss every other LED, and a win two of every three.
func Glow(scene Scene, leds int) Lights {
	lights := Lights{Strip: slices.Repeat([]color.RGBA{dark}, leds)}
	if scene == nil {
		return lights
	}
	g := scene.glow()
	for seat, own := range g.seats {
		lights.Lamps[seat], lights.Lamps[2+seat] = own.locked || own.won, own.critical != "" || own.won
		for i := range leds / 2 {
			at := [2]int{i, leds - 1 - i}[seat]
			lights.Strip[at] = own.led(i, leds/2, seatColours[seat])
		}
	}
	if g.test != nil {
		for i := range lights.Strip {
			if i == g.test.LED {
				lights.Strip[i] = white
			}
		}
		for i := range lights.Lamps {
			lights.Lamps[i] = i == g.test.LED
		}
	}
	return lights
}

// led is the colour of the ith LED from the outer end of a half of n.
func (s seatGlow) led(i, n int, own color.RGBA) color.RGBA {
	lock := max(n/6, 1)
	bar := n - lock
	if bar > 3 {
		bar-- // a dark LED parts the bar from the lock
	}
	lit := func(on bool, colour color.RGBA) color.RGBA {
		if on {
			return colour
		}
		return dark
	}
	switch {
	case s.critical == engine.CriticalHit:
		return gold
	case s.critical == engine.CriticalMiss:
		return lit(i%2 == 0, red)
	case s.won:
		return lit(i%3 != 2, green)
	case i >= bar:
		return lit(s.locked && i >= n-lock, white)
	}
	track := strength(s.tracks)
	if track.Hidden {
		return lit(i%3 == 0, own)
	}
	return lit(i < share(track, bar), own)
}

// strength is the track that the strip shows: the first, or a body's locations together.
func strength(tracks []engine.Track) engine.Track {
	body, others := locations(tracks)
	if len(body) == 0 && len(others) > 0 {
		return others[0]
	}
	var sum engine.Track
	for _, t := range body {
		sum.Value, sum.Full, sum.Hidden = sum.Value+t.Value, sum.Full+t.Full, t.Hidden
	}
	return sum
}

// standing shows both seats' tracks, and a winner if there is one.
func standing(sides [2]engine.Side, winner engine.Outcome) glow {
	var g glow
	for _, seat := range engine.Seats {
		g.seats[seat] = seatGlow{tracks: sides[seat].Tracks, won: winner == seat.Wins()}
	}
	return g
}

func (d Duel) glow() glow {
	g := standing(d.View.Sides, d.View.Winner)
	for seat, side := range d.View.Sides {
		g.seats[seat].locked = side.Locked
	}
	return g
}

func (c counting) glow() glow {
	g := standing(c.sides, engine.Undecided)
	for seat, side := range c.sides {
		g.seats[seat].locked = side.Prompt != nil
	}
	return g
}

func (c card) glow() glow {
	g := standing(c.sides, engine.Undecided)
	if _, critical := criticalMarks[c.kind]; critical && c.seat != engine.Nobody {
		g.seats[c.seat].critical = c.kind
	}
	return g
}

func (l Lesson) glow() glow {
	if l.Scene == nil {
		return glow{}
	}
	return l.Scene.glow()
}

func (s Setup) glow() glow {
	return glow{seats: [2]seatGlow{{locked: s.Ready[engine.Left]}, {locked: s.Ready[engine.Right]}}}
}

func (p pairing) glow() glow   { return standing(p.sides, engine.Undecided) }
func (u unfolding) glow() glow { return standing(u.sides, engine.Undecided) }
func (e ending) glow() glow    { return standing(e.sides, e.winner) }
func (n Initials) glow() glow  { return standing([2]engine.Side{}, n.Seat.Wins()) }
func (t LampTest) glow() glow  { return glow{test: &t} }
func (Menu) glow() glow        { return glow{} }
func (Dial) glow() glow        { return glow{} }
func (Message) glow() glow     { return glow{} }
func (Access) glow() glow      { return glow{} }
func (Leaders) glow() glow     { return glow{} }
func (TestCard) glow() glow    { return glow{} }
