package convention

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
)

// lessons is how many parts the attract loop has.
const lessons = 4

const leadersShown = 3 * time.Second

func (c *Convention) startAttract(ctx context.Context) {
	_ = c.event.StepDown(ctx)
	c.freePhones(ctx, [2]bool{true, true})
	c.visit = visit{attract: true}
	c.announce(ctx)
	c.attract(ctx)
}

// attract starts the next part of the attract loop. The loop is one turn of a
// duel that is never stored, and teaches the game in about 15 seconds.
func (c *Convention) attract(ctx context.Context) {
	setup := c.event.Setup()
	switch round := c.visit.lesson / lessons; c.visit.lesson % lessons {
	case 0:
		_, _ = c.referee.Offer(ctx, referee.Offer{Setup: setup.Setup, Lesson: true})
		name := "A duel of minds"
		if setup.Title != "" {
			name = setup.Title
		}
		c.present(ctx, lesson(nil, name+". Press any button to play.", 2*time.Second),
			lesson(c.lessonScene(), "Each picks in secret", 2200*time.Millisecond))
	case 1:
		c.lockLesson(ctx, engine.Left, round+round%2)
		c.present(ctx, lesson(c.lessonScene(), "Nobody sees which", 1500*time.Millisecond))
	case 2:
		c.lockLesson(ctx, engine.Right, round+1-round%2)
		c.wakeAt(time.Now())
	default:
		rules, _ := rulesets.Find(setup.Setup.Rules) // the settings have been checked
		c.present(ctx, lesson(nil, rules.Summary, 3500*time.Millisecond), c.news())
	}
	c.visit.lesson++
}

// news ends the attract loop with a tournament's champion, the leaderboard or an invitation.
func (c *Convention) news() display.Keyframe {
	board := c.event.Board()
	switch cup := board.Tournament; {
	case cup != nil && cup.Champion != nil && (len(board.Leaders) == 0 || c.visit.lesson/lessons%2 == 0):
		return lesson(nil, fmt.Sprintf("%s is the champion!", *cup.Champion), leadersShown)
	case len(board.Leaders) > 0:
		return c.leaderboard()
	}
	return lesson(nil, "Press any button to play.", 2*time.Second)
}

func (c *Convention) leaderboard() display.Keyframe {
	var board display.Leaders
	for _, leader := range c.event.Board().Leaders {
		board.Rows = append(board.Rows, display.Row{Label: leader.Initials, Value: strconv.Itoa(leader.Streak)})
	}
	return display.Keyframe{Scene: board, Hold: leadersShown}
}

func lesson(scene display.Scene, caption string, hold time.Duration) display.Keyframe {
	return display.Keyframe{Scene: display.Lesson{Scene: scene, Caption: caption}, Hold: hold}
}

func (c *Convention) present(ctx context.Context, keyframes ...display.Keyframe) {
	_ = c.referee.Present(ctx, keyframes...)
}

func (c *Convention) lessonScene() display.Scene {
	return display.Duel{View: c.onBox().View(engine.Public)}
}

// lockLesson has a seat choose. If the moves form a ring, it takes the one at this place,
// so that the caller can pick two neighbours, which show a full blow.
func (c *Convention) lockLesson(ctx context.Context, seat engine.Seat, place int) {
	d := c.onBox()
	if prompt := d.View(engine.Public).Sides[seat].Prompt; prompt != nil && prompt.Ring > 0 {
		c.command(ctx, d, duel.Command{Verb: duel.Lock, Seat: seat, Words: prompt.Options[place%prompt.Ring].Words})
	} else {
		_ = c.referee.ChooseFor(ctx, d.At(), seat)
	}
}
