package table

import (
	"slices"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
)

// What a player's buttons do in a list, counted from 0.
const (
	upKey = iota
	downKey
	lessKey
	moreKey
	backKey
	takeKey
)

// longHold is how long a button is held to clear an entry or to undo.
const longHold = time.Second

// player is what one seat's buttons are in the middle of.
type player struct {
	// presses is a secret code so far. It is never shown, stored or logged.
	presses []int
	// cursor has options only inside a list that an option opened.
	cursor   display.Cursor
	dieEntry dieEntry
	rematch  bool
}

func (t *Table) playerPress(seat engine.Seat, key int) {
	if t.duel.Busy || t.duel.Paused {
		return
	}
	view := t.duel.View(engine.Public)
	side := view.Sides[seat]
	switch {
	case view.Over:
		t.askRematch(seat, key)
	case view.Held:
	case view.Die != nil && !view.Die.Real:
		t.beep(display.Click)
		t.play(referee.Player(seat), duel.Say(duel.Next))
	case view.Die != nil && view.Die.Seat == seat && view.Die.Sides > 0:
		t.beep(display.Click)
		if face, done := t.players[seat].dieEntry.press(*view.Die, key); done {
			t.play(referee.Player(seat), duel.Command{Verb: duel.Roll, Value: face})
		}
	case botsSpoils(view) != engine.Nobody:
		// The GM takes them, on whichever buttons are nearer.
		t.beep(display.Click)
		t.enter(botsSpoils(view), view.Sides[botsSpoils(view)], key)
	case side.Prompt != nil && side.Bot == engine.Person:
		t.beep(display.Click)
		t.enter(seat, side, key)
	}
}

// botsSpoils returns the seat of a bot whose spoils wait for the GM, or Nobody.
func botsSpoils(view engine.View) engine.Seat {
	if seat := view.Winner.Seat(); seat != engine.Nobody && view.Sides[seat].Bot != engine.Person && view.Sides[seat].Prompt != nil {
		return seat
	}
	return engine.Nobody
}

func (t *Table) askRematch(seat engine.Seat, key int) {
	t.beep(display.Click)
	if key == takeKey && (t.players[engine.Left].rematch || t.players[engine.Right].rematch) {
		t.rematch()
		return
	}
	t.players = [2]player{}
	t.players[seat].rematch = key == takeKey
}

// enter is a press toward a move.
func (t *Table) enter(seat engine.Seat, side engine.Side, key int) {
	p, prompt := &t.players[seat], side.Prompt
	var option engine.Option
	if key < len(prompt.Options) {
		option = prompt.Options[key]
	}
	switch cursor := p.list(side); {
	case prompt.Entry == engine.Code:
		t.enterCode(seat, prompt, key)
	case cursor.Options != nil:
		t.enterList(seat, cursor, key)
	case !prompt.Open:
		// Even a button that stands for nothing locks like any other.
		t.lock(seat, option.Words)
	case option.Barred || key >= len(prompt.Options):
		t.beep(display.Refuse)
	default:
		t.take(seat, option)
	}
}

// enterCode adds a press to a secret code. The last one locks when it is
// released, so that holding it clears the entry as holding any other does.
func (t *Table) enterCode(seat engine.Seat, prompt *engine.Prompt, key int) {
	p := &t.players[seat]
	t.finishCode(seat, prompt)
	if t.duel.Busy || t.opts.Referee.Entering(t.ctx, t.duel.At(), seat, len(p.presses)+1) != nil {
		return
	}
	p.presses = append(p.presses, key)
	t.alarms.hold(buttonOf(seat, key), longHold, func() {
		if len(p.presses) > 0 {
			p.presses = nil
			t.beep(display.Refuse)
		}
	})
}

func (t *Table) playerRelease(seat engine.Seat, key int) {
	if presses := t.players[seat].presses; len(presses) > 0 && presses[len(presses)-1] == key {
		t.finishCode(seat, t.duel.View(engine.Public).Sides[seat].Prompt)
	}
}

func (t *Table) finishCode(seat engine.Seat, prompt *engine.Prompt) {
	if p := &t.players[seat]; prompt != nil && len(p.presses) == len(prompt.Steps) {
		words := prompt.Spell(p.presses)
		p.presses = nil
		t.lock(seat, words)
	}
}

// list returns the player's place in a list of moves, which has no options if
// the prompt is not a list.
func (p *player) list(side engine.Side) display.Cursor {
	cursor := p.cursor
	if cursor.Options == nil && side.Prompt != nil && side.Prompt.Entry == engine.Menu {
		cursor.Options = offered(side.Prompt.Options)
	}
	return cursor
}

func offered(options []engine.Option) []engine.Option {
	return slices.DeleteFunc(slices.Clone(options), func(o engine.Option) bool { return o.Barred })
}

func (t *Table) enterList(seat engine.Seat, cursor display.Cursor, key int) {
	p, option := &t.players[seat], cursor.Options[cursor.At]
	p.cursor.Confirm = false
	switch {
	case key == upKey:
		p.cursor.At = wrap(cursor.At-1, len(cursor.Options))
	case key == downKey:
		p.cursor.At = wrap(cursor.At+1, len(cursor.Options))
	case key == backKey && !cursor.Confirm:
		p.cursor = display.Cursor{}
	case key == takeKey && (cursor.Confirm || option.More != nil):
		t.take(seat, option)
	case key == takeKey:
		p.cursor.Confirm = true
	}
}

// take makes an open move, or opens the list behind it.
func (t *Table) take(seat engine.Seat, option engine.Option) {
	t.players[seat].cursor = display.Cursor{}
	if more := offered(option.More); len(more) > 0 {
		t.players[seat].cursor.Options = more
	} else {
		t.lock(seat, option.Words)
	}
}

// wrap brings an index round into a list of n.
func wrap(index, n int) int { return (index%n + n) % n }

// lock gives the entry of a seat that is being asked for one.
func (t *Table) lock(seat engine.Seat, words string) {
	by := referee.Player(seat)
	if botsSpoils(t.duel.View(engine.Public)) == seat {
		by = referee.GM
	}
	t.play(by, duel.Command{Verb: duel.Lock, Seat: seat, Words: words})
}
