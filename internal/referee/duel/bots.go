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
	place := d.Last().Place
	kind := place.Bots[seat]
	if kind == engine.Person || !d.Wait().Choice[seat] || d.Locked(seat) {
		return nil
	}
	if d.bots[seat] == nil || d.bots[seat].kind != kind {
		d.bots[seat] = &thinker{kind: kind, bot: bot.New(kind, d.Record.Setup, duelfile.Example(d.rules()), seat)}
	}
	var seen []bot.Seen
	for i := d.head(); i > 0; i = d.Steps[i].Follows {
		if moves := d.Steps[i].Moves; moves != [2]string{} {
			seen = append(seen, bot.Seen{Words: moves})
		}
	}
	slices.Reverse(seen)
	thinker, state := d.bots[seat], d.state
	chance := luck(d.Record.Seed, place.Turn, seat.String()+" bot", len(seen)).Uint64()
	return func(ctx context.Context) string {
		thinker.Lock()
		defer thinker.Unlock()
		return state.Words(seat, thinker.bot.Choose(ctx, state, seen, chance))
	}
}

// PlayBots has the box make its moves until a person, a pause or a real die is
// needed, or the duel is over.
func (d *Duel) PlayBots(ctx context.Context) error {
	for {
		for _, seat := range engine.Seats {
			if think := d.Thought(seat); think != nil {
				if err := d.Lock(seat, think(ctx)); err != nil {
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
	return d.state.Words(seat, moves[luck(d.Record.Seed, d.Last().Place.Turn, seat.String()+" late", 0).IntN(len(moves))])
}
