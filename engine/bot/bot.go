// Package bot is the box as an opponent, in either seat of any ruleset. A
// novice plays at random, a master plays the equilibrium, and a reader plays the
// best reply to the habits that it has seen.
package bot

import (
	"context"
	"math/rand/v2"
	"slices"

	"duelbox/engine"
	"duelbox/engine/odds"
	"duelbox/engine/odds/zerosum"
)

// Seen is one step's revealed moves, with "" for a seat that did not move.
type Seen struct{ Words [2]string }

// Bot plays one seat of one duel. It is for one goroutine at a time.
type Bot struct {
	kind engine.Bot
	seat engine.Seat
	// guess stands in for an opponent whose numbers are hidden.
	guess  *guess
	oracle *odds.Oracle
}

// New returns an opponent for a seat of a resolved set-up. It does no solving
// until it is asked, and can take over at any point in the duel. The ruleset's
// example is its idea of an opponent whose numbers are hidden.
func New(kind engine.Bot, setup, example engine.Setup, seat engine.Seat) *Bot {
	b := &Bot{kind: kind, seat: seat}
	if setup.Hidden()[seat.Other()] {
		if b.guess = newGuess(setup, example, seat.Other()); b.guess == nil {
			return &Bot{kind: engine.Novice, seat: seat}
		}
		setup = b.guess.setup
	}
	b.oracle = odds.NewOracle(setup)
	return b
}

// Choose returns a legal move in a state that waits for the bot's seat. Seen is
// the duel's revealed moves in order, or the last Memory of them.
// The same state, history and luck always give the same move, unless ctx ends
// first: then it is a novice's.
func (b *Bot) Choose(ctx context.Context, state engine.State, seen []Seen, luck uint64) engine.Move {
	moves := state.Moves(b.seat)
	if state.Wait().Winner != engine.Undecided {
		// Spoils are for the GM to decide.
		done, _ := engine.FindMove(state, b.seat, state.Prompt(b.seat).Declining())
		return done
	}
	dice := rand.New(rand.NewPCG(luck, uint64(b.seat)))
	if b.kind != engine.Novice && len(moves) > 1 {
		if move, ok := b.think(ctx, state, seen, dice); ok && slices.Contains(moves, move) {
			return move
		}
	}
	return moves[dice.IntN(len(moves))]
}

func (b *Bot) think(ctx context.Context, state engine.State, seen []Seen, dice *rand.Rand) (move engine.Move, ok bool) {
	if b.guess != nil {
		if state, ok = b.guess.imagine(state); !ok {
			return 0, false
		}
	}
	plan, err := b.oracle.Plan(ctx, state)
	if err != nil {
		return 0, false
	}
	if other := b.seat.Other(); b.kind == engine.Reader && len(plan.Moves[other]) > 1 {
		if expected, trust := read(state, other, plan.Moves[other], seen); dice.Float64() < trust {
			return bestReply(plan, b.seat, expected), true
		}
	}
	return plan.Moves[b.seat][zerosum.Pick(plan.Mix[b.seat], dice.Float64())], true
}

// mostPayoffs is the largest game in which bestReply weighs every pair of moves.
const mostPayoffs = 200_000

// bestReply returns the seat's best move against a mix of the other's.
func bestReply(plan odds.Plan, seat engine.Seat, expected []float64) engine.Move {
	gains := make([]float64, len(plan.Moves[seat]))
	if len(gains)*len(expected) > mostPayoffs {
		expected = thinned(expected)
	}
	for theirs, share := range expected {
		if share == 0 {
			continue
		}
		for own := range gains {
			if seat == engine.Left {
				gains[own] += share * plan.Worth(own, theirs)
			} else {
				gains[own] -= share * plan.Worth(theirs, own)
			}
		}
	}
	return plan.Moves[seat][slices.Index(gains, slices.Max(gains))]
}

// thinned replaces a mix of very many moves with a few evenly spaced draws from it.
func thinned(mix []float64) []float64 {
	const draws = 20
	total := 0.0
	for _, share := range mix {
		total += share
	}
	thin := make([]float64, len(mix))
	for i := range draws {
		thin[zerosum.Pick(mix, total*(float64(i)+.5)/draws)]++
	}
	return thin
}
