package display_test

import (
	"fmt"
	"image"
	"testing"

	"periph.io/x/conn/v3/i2c/i2ctest"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/hw"
)

// wire is the real driver on a bus that counts.
type wire struct {
	bus  i2ctest.Record
	oled *hw.OLED
}

func newWire(t testing.TB, first display.Frame) *wire {
	w := &wire{}
	w.oled = hw.NewOLED(&w.bus, hw.DefaultConfig().OLED)
	w.send(t, first)
	return w
}

// send returns the bytes that a frame takes, address bytes included.
func (w *wire) send(t testing.TB, frame display.Frame) (bytes int) {
	w.bus.Ops = nil
	ok(t, w.oled.Show(hw.Glass{Picture: hw.Picture(frame)}))
	for _, op := range w.bus.Ops {
		bytes += 1 + len(op.W)
	}
	return bytes
}

// At 400 kHz a byte takes 22.5 µs, so a lock mark is on the glass in about a millisecond.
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
				if bytes := w.send(t, display.Draw(scene, layout)); bytes == 0 || bytes > 40 {
					t.Fatalf("%s: %s's lock took %d bytes", layout, seat, bytes)
				}
			}
		}
	}
}

// changedRectangle is the columns and pages within which two frames differ.
func changedRectangle(a, b display.Frame) (r image.Rectangle) {
	for page := range a {
		for x := range a[page] {
			if a[page][x] != b[page][x] {
				r = r.Union(image.Rect(x, page, x+1, page+1))
			}
		}
	}
	return r
}

// BenchmarkBytes reports the bytes of whole duels as a share of what sending
// each changed rectangle, or each whole frame, would take. An iteration is a duel.
func BenchmarkBytes(b *testing.B) {
	const wholeFrame, overhead = 1034, 10
	for _, rules := range rulesets.All {
		for _, layout := range layouts {
			b.Run(fmt.Sprint(rules.Name, "/", layout), func(b *testing.B) {
				var sent, rectangles, frames float64
				for seed := uint64(0); b.Loop(); seed++ {
					steps := play(b, example(rules.Name, seed))
					last := display.Draw(steps[0].waiting[0], layout)
					w := newWire(b, last)
					for _, s := range steps {
						for _, scene := range s.scenes() {
							frame := display.Draw(scene, layout)
							if r := changedRectangle(last, frame); !r.Empty() {
								sent, rectangles, frames = sent+float64(w.send(b, frame)), rectangles+float64(r.Dx()*r.Dy()+overhead), frames+1
							}
							last = frame
						}
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(sent/rectangles, "of-rectangles")
				b.ReportMetric(sent/frames/wholeFrame, "of-frames")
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
