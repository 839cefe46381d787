package convention

import (
	"context"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
)

// lessons is how many parts the attract loop has.
const lessons = 4

func (c *Convention) startAttract(ctx context.Context) {
	c.visit = visit{attract: true}
	c.announce(ctx)
	c.attract(ctx)
}

// attract starts the next part of the attract loop. The loop is one turn of a
// duel that is never stored, and teaches the game in about 15 seconds.
func (c *Convention) attract(ctx context.Context) {
	switch round := c.visit.lesson / lessons; c.visit.lesson % lessons {
	case 0:
		_, _ = c.referee.Offer(ctx, referee.Offer{Lesson: true}) // the default rules need no keys
		c.present(ctx, lesson(nil, "A duel of minds. Press any button to play.", 2*time.Second),
			lesson(c.lessonScene(), "Each picks a stance", 2200*time.Millisecond))
	case 1:
		c.lockInRing(ctx, engine.Left, round+round%2)
		c.present(ctx, lesson(c.lessonScene(), "Nobody sees which", 1500*time.Millisecond))
	case 2:
		c.lockInRing(ctx, engine.Right, round+1-round%2)
	default:
		last := lesson(nil, "Press any button to play.", 2*time.Second)
		if len(c.leaders) > 0 {
			last = c.leaderboard()
		}
		c.present(ctx, lesson(nil, "The better pick adds to your roll. The lower total loses Power. At 0 you are out.", 3500*time.Millisecond), last)
	}
	c.visit.lesson++
}

func lesson(scene display.Scene, caption string, hold time.Duration) display.Keyframe {
	return display.Keyframe{Scene: display.Lesson{Scene: scene, Caption: caption}, Hold: hold}
}

func (c *Convention) present(ctx context.Context, keyframes ...display.Keyframe) {
	_ = c.referee.Present(ctx, keyframes...) // it fails only once the box has stopped
}

func (c *Convention) lessonScene() display.Scene {
	return display.Duel{View: c.onBox().View(engine.Public)}
}

// lockInRing has a seat take a place in the ring, where neighbours make a full blow.
func (c *Convention) lockInRing(ctx context.Context, seat engine.Seat, place int) {
	prompt := c.onBox().View(engine.Public).Sides[seat].Prompt
	c.command(ctx, duel.Command{Verb: duel.Lock, Seat: seat, Words: prompt.Options[place%prompt.Ring].Words})
}
