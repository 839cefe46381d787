package display_test

import (
	"fmt"
	"testing"

	"periph.io/x/conn/v3/i2c/i2ctest"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/hw"
	"duelbox/hw/output"
)

// wire is the real driver on a bus that counts.
type wire struct {
	bus  i2ctest.Record
	oled *hw.OLED
}

func newWire(t testing.TB, first output.Picture) *wire {
	w := &wire{}
	w.oled = hw.NewOLED(&w.bus, hw.DefaultConfig().OLED)
	w.send(t, first, false)
	return w
}

// send returns the bytes that a frame takes, address bytes included.
func (w *wire) send(t testing.TB, frame output.Picture, atOnce bool) (bytes int) {
	w.bus.Ops = nil
	ok(t, w.oled.Show(hw.Screen{Picture: frame, AtOnce: atOnce}))
	for _, op := range w.bus.Ops {
		bytes += 1 + len(op.W)
	}
	return bytes
}

// At 400 kHz a byte takes 22.5 µs, so a lock mark is on the screen in about a millisecond.
func TestALockMarkIsAFewBytes(t *testing.T) {
	for _, layout := range layouts {
		for _, s := range play(t, example("clash", 3)) {
			for _, seat := range engine.Seats {
				scene := s.waiting[0]
				if prompt := scene.View.Sides[seat].Prompt; prompt == nil || prompt.Open {
					continue
				}
				w := newWire(t, display.Draw(scene, layout))
				scene.View.Sides[seat].Locked = true
				if bytes := w.send(t, display.Draw(scene, layout), false); bytes == 0 || bytes > 40 {
					t.Fatalf("%s: %s's lock took %d bytes", layout, seat, bytes)
				}
			}
		}
	}
}

// traffic is what duels put on the bus.
type traffic struct {
	sent int
	// frames counts only those that differ from the one before.
	frames int
}

// wholeFrame is the bytes that a driver would take to send every frame whole, with its address.
const wholeFrame = 1024 + 10

// add counts a duel, from its first resting scene to the offer of a rematch.
func (c *traffic) add(t testing.TB, steps []step, layout display.Layout) {
	last := display.Draw(steps[0].waiting[0], layout)
	w := newWire(t, last)
	for _, s := range steps {
		for _, keyframe := range s.shown() {
			frame := display.Draw(keyframe.Scene, layout)
			if frame != last {
				c.sent += w.send(t, frame, keyframe.AtOnce)
				c.frames++
			}
			last = frame
		}
	}
}

// BenchmarkBytes has the figures, from more duels.
func TestADuelTakesUnderAFifthOfWholeFrames(t *testing.T) {
	for _, rules := range rulesets.All {
		for _, layout := range layouts {
			var c traffic
			for seed := range uint64(10) {
				c.add(t, play(t, example(rules.Name, seed)), layout)
			}
			if 5*c.sent > c.frames*wholeFrame {
				t.Errorf("%s, %s: %d bytes for %d frames", rules.Name, layout, c.sent, c.frames)
			}
		}
	}
}

// BenchmarkBytes reports the bytes of a whole duel, and their share of what
// sending each whole frame would take. An iteration is a duel.
func BenchmarkBytes(b *testing.B) {
	for _, rules := range rulesets.All {
		for _, layout := range layouts {
			b.Run(fmt.Sprint(rules.Name, "/", layout), func(b *testing.B) {
				var c traffic
				for seed := uint64(0); b.Loop(); seed++ {
					c.add(b, play(b, example(rules.Name, seed)), layout)
				}
				share := func(part, whole int, unit string) { b.ReportMetric(float64(part)/float64(whole), unit) }
				b.ReportMetric(0, "ns/op")
				share(c.sent, b.N, "bytes/duel")
				share(c.frames, b.N, "frames/duel")
				share(c.sent, c.frames*wholeFrame, "of-frames")
			})
		}
	}
}

// BenchmarkDraw draws each scene of a duel in turn.
func BenchmarkDraw(b *testing.B) {
	for _, rules := range rulesets.All {
		var scenes []display.Scene
		for _, s := range play(b, example(rules.Name, 1)) {
			scenes = append(scenes, s.scenes()...)
		}
		for _, layout := range layouts {
			b.Run(fmt.Sprint(rules.Name, "/", layout), func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					display.Draw(scenes[i%len(scenes)], layout)
				}
			})
		}
	}
}
