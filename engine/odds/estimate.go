package odds

import (
	"context"
	"errors"

	"duelbox/engine"
)

// The limits of Estimate. They count work and not time, so that it gives the
// same figure on any machine.
const (
	// quickSize takes the place of defaultSize.
	quickSize = 18 * 18
	// quickRoom is the most states that it maps one by one.
	quickRoom = 1000
	// quickSteps is how many dice and choices it simulates, about.
	quickSteps = 25_000
	// effortPerStep is how many payoffs take as long to work out as one of those steps.
	effortPerStep = 12
)

// Estimate returns a first figure for any state of a set-up's duel, to show while
// Of or Oracle.Chance works. It is exact for a small duel, and otherwise comes
// from a few hastily played duels, with a wide margin. It has no opening moves.
func Estimate(ctx context.Context, setup engine.Setup, state engine.State) (Result, error) {
	result, err := Result{}, errTooLarge
	if isStop(state.Wait()) {
		oracle := newOracle(setup, quickSize)
		oracle.room = quickRoom
		result, err = oracle.exactResult(ctx, state)
	}
	if errors.Is(err, errTooLarge) {
		result, err = sample(ctx, state)
	}
	for seat, name := range setup.Names() {
		result.Sides[seat].Name = name
	}
	return result, err
}

// sample plays at least one duel, and more until it has done its share of work.
func sample(ctx context.Context, state engine.State) (Result, error) {
	players, dice := tactics{hasty: true}, batchDice(0, 0)
	var ends endings
	for ends.total < oracleDuels && ends.steps+int(players.effort.Load())/effortPerStep < quickSteps {
		if err := players.play(ctx, state, dice, &ends); err != nil {
			return Result{}, err
		}
	}
	return ends.simulated(state), nil
}
