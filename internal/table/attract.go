package table

import (
	"time"

	"duelbox/display"
	"duelbox/engine"
)

// lessons is how many parts the attract loop has.
const lessons = 4

func (t *Table) startAttract() {
	t.visit = visit{attract: true}
	t.alarms.clear(conventionAlarm)
	t.screens = nil
	t.endShow()
	t.attract()
}

// attract starts the next part of the attract loop when the last has finished.
// The loop is one turn of a duel that is never stored, and teaches the game in
// about 15 seconds.
func (t *Table) attract() {
	if t.show.running() || len(t.screens) > 0 {
		return
	}
	t.wake() // a moving picture does not burn in
	switch round := t.visit.lesson / lessons; t.visit.lesson % lessons {
	case 0:
		t.offer(engine.Setup{})
		t.teach(nil, "A duel of minds. Press any button to play.", 2*time.Second)
		t.teach(t.lessonScene(), "Each picks a stance", 2200*time.Millisecond)
	case 1:
		t.lockInRing(engine.Left, round+round%2)
		t.teach(t.lessonScene(), "Nobody sees which", 1500*time.Millisecond)
	case 2:
		t.lockInRing(engine.Right, round+1-round%2)
		t.refuse(t.act(t.duel.Reveal))
	default:
		t.teach(nil, "The better pick adds to your roll. The lower total loses Power. At 0 you are out.", 3500*time.Millisecond)
		if len(t.settings.Leaders) > 0 {
			t.play(t.leadersBeat())
		} else {
			t.teach(nil, "Press any button to play.", 2*time.Second)
		}
	}
	t.visit.lesson++
}

func (t *Table) teach(scene display.Scene, caption string, hold time.Duration) {
	t.play(display.Keyframe{Scene: display.Lesson{Scene: scene, Caption: caption}, Hold: hold})
}

func (t *Table) lessonScene() display.Scene { return display.Duel{View: t.duel.View(engine.Public)} }

// lockInRing has a seat take a place in the ring, where neighbours make a full blow.
func (t *Table) lockInRing(seat engine.Seat, place int) {
	prompt := t.duel.View(engine.Public).Sides[seat].Prompt
	t.lock(seat, prompt.Options[place%prompt.Ring].Words)
}
