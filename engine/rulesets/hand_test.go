package rulesets_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/mindscape"
	"duelbox/engine/rulesets"
	"duelbox/engine/spiritworld"
	"duelbox/internal/files/duelfile"
)

// movesIn spells every move that a hand offers.
func movesIn(hand engine.Hand) (moves []string) {
	for _, tile := range hand[0].Tiles {
		switch {
		case tile.Amount != nil:
			for n := tile.Amount.Least; n <= tile.Amount.Most; n++ {
				moves = append(moves, fmt.Sprint(tile.Words, " ", n))
			}
		case len(hand) == 1:
			moves = append(moves, tile.Words)
		default:
			for _, second := range hand[1].Tiles {
				if !slices.Contains(tile.Bars, second.Words) {
					moves = append(moves, tile.Words+" "+second.Words)
				}
			}
		}
	}
	return slices.Sorted(slices.Values(moves))
}

func TestAHandOffersExactlyTheLegalMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range rulesets.All {
		setup, err := rules.Resolve(duelfile.Example(rules), nil)
		if err != nil {
			t.Fatal(err)
		}
		for range 10 {
			state, _ := rules.New(setup)
			for wait := state.Wait(); !wait.Over(); wait = state.Wait() {
				if wait.Rolls() {
					state = state.Roll(1+random.IntN(int(wait.Die.Sides)), nil)
					continue
				}
				var chosen [2]engine.Move
				for _, seat := range engine.Seats {
					if wait.Choice[seat] {
						moves := state.Moves(seat)
						chosen[seat] = moves[random.IntN(len(moves))]
						checkHand(t, rules.Name, state, seat)
					}
				}
				state = state.Choose(chosen, nil)
			}
		}
	}
}

func checkHand(t *testing.T, rules string, state engine.State, seat engine.Seat) {
	t.Helper()
	var legal []string
	for _, move := range state.Moves(seat) {
		legal = append(legal, state.Words(seat, move))
	}
	slices.Sort(legal)
	if offered := movesIn(engine.HandOf(state, seat, false)); !slices.Equal(offered, legal) {
		t.Fatalf("%s offers %q, and %q are legal", rules, offered, legal)
	}
	every := engine.HandOf(state, seat, true)
	for _, words := range []string{legal[0], legal[len(legal)/2], legal[len(legal)-1]} {
		if !every.Spells(words) || every.Spells(words+" x") {
			t.Fatalf("%s does not tell %q from a longer line", rules, words)
		}
	}
}

// Whatever spells a legal move also spells one of the hand's, so a phone can send it.
func FuzzMoveWords(f *testing.F) {
	for _, seed := range []string{"Open Mind", "scorpion void", "bid 3", "bid -3", "cast spirit-screen 02", "soul-slumber 14"} {
		f.Add(seed)
	}
	var states []engine.State
	for _, d := range []*enginetest.Duel{
		enginetest.Begin(f, rulesets.All[0], ""),
		enginetest.Begin(f, rulesets.All[0], "").Command(engine.Yield, right),
		enginetest.Begin(f, mindscape.Ruleset, psions),
		enginetest.Begin(f, spiritworld.Ruleset, "left.preset=ghost "+mortal).Roll(10, 1),
		enginetest.Begin(f, spiritworld.Ruleset, "left.preset=ghost "+mortal).Roll(10, 1).Choose("possess", ""),
	} {
		states = append(states, d.State)
	}
	f.Fuzz(func(t *testing.T, words string) {
		for _, state := range states {
			_, legal := engine.FindMove(state, left, words)
			if spelled := engine.HandOf(state, left, true).Spells(words); legal && !spelled {
				t.Errorf("%q is legal at %s, but is not in the hand", words, state.Save())
			}
		}
	})
}
