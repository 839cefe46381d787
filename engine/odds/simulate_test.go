package odds

import (
	"math"
	"math/rand/v2"
	"testing"

	"duelbox/engine"
	"duelbox/engine/rulesets"
)

// Duels are played face by face, with no bands, and by the exact plan where there is a choice.
func TestPlayingAgreesWithEveryExactMethod(t *testing.T) {
	const duels = 8000
	for name, setup := range map[string]engine.Setup{
		"spirit":        minds(t, "spirit", 6, 8),
		"clash":         minds(t, "clash", 4, 5),
		"stances":       duel(t, "stances", `psi = 6, hp = 4, damage = "3d4"`, "psi = 2", ""),
		"wills":         duel(t, "wills", "level = 5", "level = 2, save = 12, hp = 6", "damage = true"),
		"contest-first": duel(t, "wills", "level = 5", "level = 2, save = 9", `variant = "contest-first"`),
		"persist":       duel(t, "wills", "level = 5", "level = 2, save = 6", `variant = "persist"`),
	} {
		t.Run(name, func(t *testing.T) {
			exact, start := must(Of(t.Context(), setup, Options{})), must(rulesets.Begin(setup))
			oracle, dice, ends := NewOracle(setup), rand.New(rand.NewPCG(1, 2)), endings{total: duels}
			for range duels {
				state := start
				for wait := state.Wait(); wait.Winner == engine.Undecided; wait = state.Wait() {
					if wait.Fresh {
						ends.turns++
					}
					if wait.Rolls() {
						state = state.Roll(1+dice.IntN(int(wait.Die.Sides)), nil)
					} else {
						state = state.Choose(must(oracle.Plan(t.Context(), state)).draw(dice), nil)
					}
				}
				ends.add(state, 1)
			}
			agree(t, ends.result(start), exact, duels)
		})
	}
}

func TestSimulationAgreesWithExactOdds(t *testing.T) {
	for _, setup := range []engine.Setup{minds(t, "spirit", 16, 18), duel(t, "wills", "level = 1", "level = 1, save = 12", "")} {
		simulated := must(new(Oracle).outlook(t.Context(), must(rulesets.Begin(setup)), Options{Seed: 3}))
		agree(t, simulated, must(Of(t.Context(), setup, Options{})), defaultDuels)
		near(t, "the margin", simulated.Margin, 1.96*math.Sqrt(simulated.Left*(1-simulated.Left)/defaultDuels), 2e-4)
	}
}

// agree allows four standard errors for a chance, and 3% for a mean.
func agree(t *testing.T, got, exact Result, duels float64) {
	t.Helper()
	tolerance := func(p float64) float64 { return 4 * math.Sqrt(p*(1-p)/duels) }
	near(t, "left", got.Left, exact.Left, tolerance(exact.Left))
	near(t, "right", got.Right, exact.Right, tolerance(exact.Right))
	near(t, "draw", got.Draw, exact.Draw, tolerance(exact.Draw))
	near(t, "turns", got.Turns, exact.Turns, .03*exact.Turns)
	for seat, side := range exact.Sides {
		near(t, side.Track, got.Sides[seat].Mean(), side.Mean(), .03*max(side.Mean(), 3))
	}
}

func TestAClearSweepStillHasAMargin(t *testing.T) {
	// Wilson's interval for 100 out of 100 starts at 96.30%.
	near(t, "the margin", margin(Chances{Left: 1}, 100), .0370, 1e-4)
}

// relay is a toy duel whose positions lead back to each other. The seats take
// turns at a d6, and the first to roll at least Needs wins.
type relay struct {
	engine.Rules[baton]
	needs int
}

type baton struct {
	Seat   engine.Seat
	Winner engine.Outcome
}

func (*relay) Standing(baton, engine.Seat) engine.Standing { return engine.Standing{} }

func (*relay) Wait(s baton) engine.Wait {
	if s.Winner != engine.Undecided {
		return engine.Wait{Winner: s.Winner}
	}
	return engine.Wait{Die: engine.Die{Sides: 6, Seat: s.Seat}, Fresh: true}
}

func (r *relay) Roll(s baton, face int, _ *engine.Log) baton {
	if face >= r.needs {
		return baton{Winner: s.Seat.Wins()}
	}
	return baton{Seat: s.Seat.Other()}
}

func TestPositionsThatLeadBackToEachOther(t *testing.T) {
	start := engine.Begin(&relay{needs: 6}, baton{})
	oracle := exactOracle(start, defaultSize)
	result := must(oracle.outlook(t.Context(), start, Options{}))
	near(t, "the first to roll", result.Left, 6.0/11, 1e-9)
	near(t, "turns", result.Turns, 6, 1e-9)
	near(t, "the second to roll", must(oracle.Chance(t.Context(), start.Roll(1, nil))).Left, 5.0/11, 1e-9)
}

func TestAStalemateIsADraw(t *testing.T) {
	start := engine.Begin(&relay{needs: 7}, baton{})
	for _, oracle := range []*Oracle{exactOracle(start, defaultSize), {}} {
		if result := must(oracle.outlook(t.Context(), start, Options{Duels: 10})); result.Draw != 1 {
			t.Errorf("got %+v", result)
		}
	}
}
