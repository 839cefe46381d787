package duel

import (
	"context"
	"slices"
	"sync"

	"duelbox/engine"
	"duelbox/engine/bot"
	"duelbox/internal/files/duelfile"
)

// thinker is a seat's computer opponent. An abandoned thought may still be
// running when the next begins.
type thinker struct {
	sync.Mutex
	kind engine.Bot
	bot  *bot.Bot
}

// Thought works out a computer opponent's move, on any goroutine.
type Thought func(context.Context) (words string)

// Thought returns the work of choosing for a seat, or nil unless the box plays
// that seat and has still to choose. It is given no unrevealed choice, and the
// same place in a duel always gives the same move.
func (d *Duel) Thought(seat engine.Seat) Thought {
	place := d.last.Place
	kind := place.Bots[seat]
	if !d.boxChooses(d.last)[seat] || !d.Wait().Choice[seat] || d.Locked(seat) {
		return nil
	}
	if d.bots[seat] == nil || d.bots[seat].kind != kind {
		d.bots[seat] = &thinker{kind: kind}
	}
	thinker, state, setup, rules, steps, head := d.bots[seat], d.state, d.Record.Setup, d.rules, d.Steps(), d.head
	chance := luck(d.Record.Seed, place.Turn, seat.String()+" bot", place.Reveals).Uint64()
	return func(ctx context.Context) string {
		thinker.Lock()
		defer thinker.Unlock()
		if thinker.bot == nil {
			thinker.bot = bot.New(kind, setup, duelfile.Example(rules), seat)
		}
		var seen []bot.Seen
		if kind == engine.Reader {
			seen = latestMoves(steps, head)
		}
		return state.Words(seat, thinker.bot.Choose(ctx, state, seen, chance))
	}
}

// boxChooses says for which seats the box makes the choices that follow a step.
func (d *Duel) boxChooses(step Step) (seats [2]bool) {
	for seat, kind := range step.Place.Bots {
		seats[seat] = kind != engine.Person && (!d.OffersSpoils || step.Winner == engine.Undecided)
	}
	return seats
}

// latestMoves returns as many of the moves up to a step as a bot remembers.
func latestMoves(steps Log, i int) (seen []bot.Seen) {
	for i > 0 && len(seen) < bot.Memory {
		step, err := steps(i)
		if err != nil {
			break
		}
		if i = step.Follows; step.Moves != [2]string{} {
			seen = append(seen, bot.Seen{Words: step.Moves})
		}
	}
	slices.Reverse(seen)
	return seen
}

// PlaysItself reports whether the box plays both seats.
func (d *Duel) PlaysItself() bool {
	return !slices.Contains(d.last.Place.Bots[:], engine.Person)
}

// idleTurns is how long two bots go on while no track moves.
const idleTurns = 60

// stopIdleBots hands both seats back to people if the bots cannot hurt each other.
func (d *Duel) stopIdleBots() {
	if place := d.last.Place; d.PlaysItself() && d.last.Winner == engine.Undecided && place.Turn-place.LastChange >= idleTurns {
		step := d.draft(nil)
		step.Place.Bots = [2]engine.Bot{}
		step.correct(engine.Nobody, "The box stops", engine.Textf("Neither side has hurt the other for %d turns, so the box stops playing them.", idleTurns))
		d.commit(step)
	}
}

// PlayBots has the box make its moves until a person, a pause or a real die is
// needed, or the duel is over.
func (d *Duel) PlayBots(ctx context.Context) error {
	for {
		for _, seat := range engine.Seats {
			if think := d.Thought(seat); think != nil {
				if err := d.lock(seat, think(ctx)); err != nil {
					return err
				}
			}
		}
		if !d.Ready() || ctx.Err() != nil {
			return ctx.Err()
		}
		if err := d.Reveal(); err != nil {
			return err
		}
	}
}

// AnyMove returns a legal move at random, for a seat that is out of time.
func (d *Duel) AnyMove(seat engine.Seat) string {
	moves := d.state.Moves(seat)
	return d.state.Words(seat, moves[luck(d.Record.Seed, d.last.Place.Turn, seat.String()+" late", 0).IntN(len(moves))])
}
