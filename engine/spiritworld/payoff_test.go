package spiritworld

import (
	"math/rand/v2"
	"slices"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
)

// best returns the move that does best against the other seat's average one.
func best(s engine.State, seat engine.Seat) engine.Move {
	replies := []engine.Move{none}
	if s.Wait().Choice[seat.Other()] {
		replies = s.Moves(seat.Other())
	}
	moves := s.Moves(seat)
	worth := make([]float64, len(moves))
	for i, move := range moves {
		for _, reply := range replies {
			if seat == left {
				worth[i] += s.Payoff()([2]engine.Move{move, reply})
			} else {
				worth[i] -= s.Payoff()([2]engine.Move{reply, move})
			}
		}
	}
	return moves[slices.Index(worth, slices.Max(worth))]
}

func TestSensibleMoves(t *testing.T) {
	struck := func(settings string) *enginetest.Duel {
		return mortalFirst(t, armed+settings).Choose("attack", "").Roll(50)
	}
	for _, c := range []struct {
		duel *enginetest.Duel
		seat engine.Seat
		want string
	}{
		{mortalFirst(t, armed), left, "attack"},
		{mortalFirst(t, spells), left, "cast spirit-bane"},
		{mortalFirst(t, armed+spells+"left.mp=1 right.possession=dominant"), left, "cast spirit-screen 1"},
		{mortalFirst(t, "left.spells.spirit-screen=90"), left, "attack"},
		{spiritFirst(t, "right.possession=dominant"), right, "possess"},
		{spiritFirst(t, ""), right, "attack"},
		{struck("right.parry=5"), right, "dodge"},
		{struck("right.dodge=5 right.parry_ap=6"), right, "parry"},
	} {
		if got := words(best(c.duel.State, c.seat)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.duel.State.Save(), got, c.want)
		}
	}
}

func TestCompetentPlayEndsDuelsAndBeatsRandomPlay(t *testing.T) {
	const duels, longest = 100, 3000
	for _, settings := range []string{
		"left.preset=wraith right.preset=wraith",
		mortal + armed + spells + "right.preset=ghost",
		mortal + spells + "left.sees_spirits=true right.preset=wraith",
		mortal + armed + "right.preset=disease-spirit",
	} {
		random := rand.New(rand.NewPCG(1, 2))
		tally := func(competent [2]bool) (outcomes [engine.Draw]int) {
			for range duels {
				s := enginetest.Begin(t, Ruleset, settings).State
				for step := 0; step < longest && !s.Wait().Over(); step++ {
					s = advance(s, competent, random)
				}
				outcomes[s.Wait().Winner]++
			}
			return outcomes
		}
		if unfinished := tally([2]bool{true, true})[engine.Undecided]; unfinished > 0 {
			t.Errorf("%s: %d duels did not end", settings, unfinished)
		}
		if well, badly := tally(engine.Only(left))[engine.LeftWins], tally(engine.Only(right))[engine.LeftWins]; well < badly+duels/5 {
			t.Errorf("%s: left wins %d of %d playing well, and %d at random", settings, well, duels, badly)
		}
	}
}

func advance(s engine.State, competent [2]bool, random *rand.Rand) engine.State {
	wait := s.Wait()
	if wait.Rolls() {
		return s.Roll(1+random.IntN(int(wait.Die.Sides)), nil)
	}
	var moves [2]engine.Move
	for _, seat := range engine.Seats {
		switch {
		case !wait.Choice[seat]:
		case competent[seat]:
			moves[seat] = best(s, seat)
		default:
			legal := s.Moves(seat)
			moves[seat] = legal[random.IntN(len(legal))]
		}
	}
	return s.Choose(moves, nil)
}

func TestNoAllocationUnwatched(t *testing.T) {
	setup, err := Ruleset.Resolve(enginetest.Setup(mortal+armed+spells+"right.preset=ghost"), nil)
	if err != nil {
		t.Fatal(err)
	}
	r := &rules{duelists: [2]duelist{derive(setup.Sides[left]), derive(setup.Sides[right])}}
	start := state{Sides: [2]side{r.duelists[left].start(), r.duelists[right].start()}}
	var steps []func() state
	random := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		for s := start; s.Winner == engine.Undecided; s = steps[len(steps)-1]() {
			from := s
			if die := r.Wait(s).Die; die.Sides > 0 {
				face := 1 + random.IntN(int(die.Sides))
				steps = append(steps, func() state { return r.Roll(from, face, nil) })
				continue
			}
			var moves [2]engine.Move
			for _, seat := range engine.Seats {
				legal := r.Moves(s, seat)
				moves[seat] = legal[random.IntN(len(legal))]
			}
			steps = append(steps, func() state { return r.Choose(from, moves, nil) })
		}
	}
	if n := testing.AllocsPerRun(1, func() {
		for _, step := range steps {
			r.Wait(step())
		}
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestForget(t *testing.T) {
	for _, possession := range []string{"right.possession=covert ", "right.possession=dominant "} {
		standIn := spiritFirst(t, possession).State
		forgotten := func(secrets string) engine.State {
			s, err := standIn.Load(spiritFirst(t, possession+secrets).State.Save())
			if err != nil {
				t.Fatal(err)
			}
			return s.Forget(left)
		}
		a, b := forgotten("left.screen=2"), forgotten("left.screen=7 left.bane=true left.dex=16")
		if a != b || !slices.Equal(a.Moves(right), spiritFirst(t, possession+"left.screen=2").State.Moves(right)) {
			t.Errorf("%s: got %s and %s", possession, a.Save(), b.Save())
		}
	}
}
