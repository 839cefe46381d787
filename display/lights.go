package display

import (
	"image/color"
	"math"
	"slices"

	"duelbox/engine"
	"duelbox/hw/output"
)

// The strip's colours. Each state also has its own pattern, so none is told by colour alone.
var (
	seatColours = [2]color.RGBA{{0, 90, 255, 255}, {255, 80, 0, 255}}
	paleColours = [2]color.RGBA{{0, 220, 200, 255}, {255, 70, 90, 255}}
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

// glowOf returns what a scene asks of the lights. A scene with no glow method, such as a menu, leaves them dark.
func glowOf(scene Scene) glow {
	if lit, ok := scene.(interface{ glow() glow }); ok {
		return lit.glow()
	}
	return glow{}
}

// seatGlow is what a seat's half of the strip shows. At the zero value it is dark.
type seatGlow struct {
	tracks   []gauge
	locked   bool
	won      bool
	critical engine.Kind
}

// Glow returns the lights of a scene, for a strip of so many LEDs. A seat's
// half shows what stands between it and defeat as a bar from the outer end, then
// any tally in gold, and its innermost LEDs are white when it has locked. A
// critical hit lights the whole half, a critical miss every other LED, and a
// win two of every three. A beaten seat's half is dark.
func Glow(scene Scene, leds int) output.Lights {
	lights := output.Lights{Strip: slices.Repeat([]color.RGBA{dark}, leds)}
	g := glowOf(scene)
	for seat, own := range g.seats {
		lights.Lamps[seat], lights.Lamps[2+seat] = own.locked || own.won, own.critical != "" || own.won
		for i, led := range own.leds(leds/2, engine.Seat(seat)) {
			lights.Strip[[2]int{i, leds - 1 - i}[seat]] = led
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

// leds returns a half of n LEDs, from its outer end.
func (s seatGlow) leds(n int, seat engine.Seat) []color.RGBA {
	switch {
	case n == 0:
		return nil
	case s.critical == engine.CriticalHit:
		return repeated(n, gold)
	case s.critical == engine.CriticalMiss:
		return repeated(n, red, dark)
	case s.won:
		return repeated(n, green, green, dark)
	}
	lock := max(n/6, 1)
	room := n - lock
	if room > 3 {
		room-- // a dark LED separates the bar from the lock
	}
	half := repeated(n, dark)
	if s.locked {
		copy(half[n-lock:], repeated(lock, white))
	}
	for _, t := range s.tracks {
		if t.Style == engine.Tally && room > 2*t.Full {
			room -= t.Full + 1 // and another separates it from a tally
			copy(half[room+1:], repeated(share(t.level, t.Full), gold))
		}
	}
	copy(half, bar(vital(s.tracks), room, seat))
	return half
}

func repeated(n int, pattern ...color.RGBA) []color.RGBA { return slices.Repeat(pattern, n)[:n] }

// hitPoints is the name of a duelist's hit points, in every ruleset that has them.
const hitPoints = "hp"

// vital returns the tracks that stand between a seat and defeat, in the order
// in which they run out. They are a body's worst location, or the tracks up to
// hit points, or else the first track. Later tracks are only points to spend.
func vital(tracks []gauge) []gauge {
	if body, _ := locations(tracks); len(body) > 0 {
		worst := worstOf(body)
		// A location may be at 0 or below while the duelist fights on.
		worst.level = max(worst.level, math.SmallestNonzeroFloat64)
		return []gauge{worst}
	}
	last := slices.IndexFunc(tracks, func(t gauge) bool { return t.Name == hitPoints })
	return tracks[:min(max(last+1, 1), len(tracks))]
}

// bar returns n LEDs in which each track has an equal stretch. The last to run out
// is outermost, so that they drain as one bar. The others are paler.
func bar(tracks []gauge, n int, seat engine.Seat) (leds []color.RGBA) {
	colour := seatColours[seat]
	for i, t := range slices.Backward(tracks) {
		length := (n - len(leds) + i) / (i + 1)
		if t.Hidden {
			leds = append(leds, repeated(length, colour, dark, dark)...)
		} else {
			lit := share(t.level, length)
			leds = slices.Concat(leds, repeated(lit, colour), repeated(length-lit, dark))
		}
		colour = paleColours[seat]
	}
	return leds
}

// standing returns the lights for both seats' tracks, and a winner if there is one.
func standing(head header, winner engine.Outcome) glow {
	var g glow
	for _, seat := range engine.Seats {
		if winner != seat.Other().Wins() {
			g.seats[seat] = seatGlow{tracks: head.gauges(seat), won: winner == seat.Wins()}
		}
	}
	return g
}

func (d Duel) glow() glow {
	g := standing(header{sides: d.View.Sides}, d.View.Winner)
	for seat, side := range d.View.Sides {
		g.seats[seat].locked = side.Locked
	}
	return g
}

func (c counting) glow() glow {
	g := standing(header{sides: c.sides}, engine.Undecided)
	for seat, side := range c.sides {
		g.seats[seat].locked = side.Prompt != nil
	}
	return g
}

func (m moment) glow() glow {
	g := standing(m.header, engine.Undecided)
	if c, announced := m.stage.(announcement); announced && criticalMarks[c.kind] != "" && c.seat != engine.Nobody {
		g.seats[c.seat].critical = c.kind
	}
	return g
}

func (u Setup) glow() glow {
	return glow{seats: [2]seatGlow{{locked: u.Ready[engine.Left]}, {locked: u.Ready[engine.Right]}}}
}

func (l Lesson) glow() glow   { return glowOf(l.Scene) }
func (e ending) glow() glow   { return standing(header{sides: e.sides}, e.winner) }
func (n Initials) glow() glow { return standing(header{}, n.Seat.Wins()) }
func (t LampTest) glow() glow { return glow{test: &t} }
