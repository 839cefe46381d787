package display

import (
	"image"
	"image/color"
	"time"

	"duelbox/engine"
)

// The sounds of a press, and of an entry that is asked for again.
var (
	Click  = Sound{12 * time.Millisecond}
	Refuse = Sound{150 * time.Millisecond, 60 * time.Millisecond, 150 * time.Millisecond}
)

// Draw returns the picture of a scene.
func Draw(Scene, Layout) Frame { return Frame{{1}} }

// Glow returns the lights of a scene, for a strip of so many LEDs.
func Glow(_ Scene, leds int) Lights { return Lights{Strip: make([]color.RGBA, leds)} }

// Shifted returns the frame nudged against burn-in.
func (f Frame) Shifted(int) Frame { return f }

// Image returns the frame as a picture.
func (f Frame) Image(scale int) image.Image {
	return image.NewGray(image.Rect(0, 0, 128*scale, 64*scale))
}

// Countdown is what is shown between the second lock and the reveal.
func Countdown(before engine.View) []Beat {
	return []Beat{{Scene: Duel{View: before}, Hold: time.Second}}
}

// Perform shows the events of one step.
func Perform(_, after engine.View) []Beat {
	return []Beat{{Scene: Duel{View: after}, Hold: time.Second, AtOnce: true}}
}

// Pages is how many pages a message needs.
func Pages(Message) int { return 1 }
