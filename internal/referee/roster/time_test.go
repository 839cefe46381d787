package roster_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

const hour = engine.RoundsPerHour

func TestRecovery(t *testing.T) {
	for _, c := range []struct {
		activity engine.Activity
		rounds   int
		want     string
	}{
		{engine.Resting, 7, "power=7 now.psp=0"},
		{engine.Active, 4, "power=0"},
		{engine.Active, 10, "power=2"},
		{engine.Active, hour, "power=12 now.psp=3 mp=1"},
		{engine.Exerted, hour, "now.psp=0"},
		{engine.Resting, hour, "power= now.psp=6 mp=2"},
		{engine.Asleep, 2 * hour, "now.psp=24"},
		{engine.Asleep, roster.MaxRounds, "power= now.psp= mp="},
	} {
		g := newGM(t, "Aldric willpower=20 power=0 psp=50 now.psp=0 kind=spirit int=10 pow=10 cha=10 mp=0")
		must(t, g.referee.Pass(c.rounds, c.activity))
		g.want("Aldric", c.want)
	}
}

func TestTimePassesOnceForThoseNamed(t *testing.T) {
	g := newGM(t, "Aldric willpower=20 power=0", "Zoë willpower=20 power=0")
	must(t, g.referee.Pass(3, "RESTING", "Aldric", "aldric"))
	if err := g.referee.Pass(3, engine.Resting, "Zoë", "Bob"); !errors.Is(err, store.ErrNoDuelist) {
		t.Error(err)
	}
	for _, err := range []error{
		g.referee.Pass(0, engine.Resting), g.referee.Pass(roster.MaxRounds+1, engine.Resting), g.referee.Pass(1, "dancing"),
	} {
		if !errors.As(err, new(*keys.Error)) {
			t.Error(err)
		}
	}
	g.want("Aldric", "power=3")
	g.want("Zoë", "power=0")
}

func TestASpiritReformsAndThenRecovers(t *testing.T) {
	g := newGM(t, "Shade kind=spirit int=10 pow=10 cha=10 reforms=true")
	storetest.Begin(t, g.Store, "spiritworld", "left.duelist=Shade right.preset=ghost left.dice=table").Say("gm set left hp 0")
	must(t, g.referee.Pass(10*hour-1, engine.Resting))
	g.want("Shade", "now.hp=1")
	if effects := g.get("Shade").Effects; len(effects) != 1 || effects[0].Rounds != 1 {
		t.Fatalf("got %+v", effects)
	}
	// POW 10 comes back in 5 hours of rest: 4 points in the 2 hours after it reforms.
	must(t, g.referee.Pass(1+2*hour, engine.Resting))
	g.want("Shade", "now.hp=5")
	storetest.Begin(t, g.Store, "spiritworld", "left.duelist=Shade right.preset=ghost")
}

func TestABruiseWearsOff(t *testing.T) {
	g := newGM(t, "Aldric willpower=16")
	storetest.Begin(t, g.Store, "spirit", "left.duelist=Aldric right.willpower=16 right.dice=table").
		Say("left yield", "right soul-bruise", "roll 1", "roll 2", "right done")
	for _, step := range []struct{ rounds, willpower int }{{3*hour - 1, 14}, {1, 16}} {
		must(t, g.referee.Pass(step.rounds, engine.Active))
		if got := g.get("Aldric").Current()["willpower"].Int(); got != step.willpower {
			t.Errorf("Willpower is %d, want %d", got, step.willpower)
		}
	}
}

func TestTimeInTwoPartsIsTheSame(t *testing.T) {
	const numbers = " willpower=90 power=0 psp=900 now.psp=0 kind=spirit int=10 pow=77 cha=10 mp=0"
	g := newGM(t, "Whole"+numbers, "Parts"+numbers)
	random := rand.New(rand.NewPCG(1, 1))
	span := func() int { return 1 + random.IntN(200) }
	for range 40 {
		effects := []engine.Effect{
			{Name: "sleep", Rounds: span(), Bars: true},
			{Name: "bruise", Rounds: span(), Change: map[string]int{"willpower": -60, "pow": -7}},
		}
		for _, name := range []string{"Whole", "Parts"} {
			must(t, g.do(func(d *roster.Draft) error { return d.Edit(name, settings("power=0 now.psp=0 mp=0"), &effects) }))
		}
		first, second, activity := span(), span(), roster.Activities[random.IntN(len(roster.Activities))]
		must(t, g.referee.Pass(first+second, activity, "Whole"))
		must(t, g.referee.Pass(first, activity, "Parts"))
		must(t, g.referee.Pass(second, activity, "Parts"))
		whole, parts := g.get("Whole"), g.get("Parts")
		if parts.Name, parts.ID = whole.Name, whole.ID; !reflect.DeepEqual(whole, parts) {
			t.Fatalf("%d and %d rounds %s under %v:\n%+v\n%+v", first, second, activity, effects, whole, parts)
		}
	}
}

func TestDurations(t *testing.T) {
	four := func(int) int { return 4 }
	for text, want := range map[string]int{
		"1 round": 1, "3t": 30, "8 Hours": 480, "8\u00a0hours": 480, "1 hour 2 turns": 80, "1000y": roster.MaxRounds,
		"1d12h": 2160, "1d 12h": 2160, "1d12h3t": 2190, "1 day 12 hours": 2160, "2d": 2880,
		"1d6 rounds": 4, "1d4 hours": 240, "1D12hours": 240, "d6 t": 40, "2d6+1 turns": 90, "1d6−1 rounds": 3, "1d6-4 turns": 10, "1 day 1d4 hours": 1680,
		"": 0, "8": 0, "0h": 0, "-1h": 0, "1.5h": 0, "3 fortnights": 0, "1001y": 0, "999999999y": 0, "1d6": 0, "1d1 hours": 0, "99d6 rounds": 0,
	} {
		got, err := roster.ParseDuration(text, four)
		if got.Rounds != want || (err == nil) != (want > 0) {
			t.Errorf("%q is %d (%v), want %d", text, got.Rounds, err, want)
		}
		if again, _ := roster.ParseDuration(roster.Span(want), four); again.Rounds != want {
			t.Errorf("%q is %d, want %d", roster.Span(want), again.Rounds, want)
		}
	}
	got, _ := roster.ParseDuration("2d6+1 hours 1d6 rounds", four)
	if want := []string{"Rolled 2d6+1 hours: 4 + 4 + 1 = 9.", "Rolled 1d6 rounds: 4."}; !reflect.DeepEqual(got.Rolls, want) {
		t.Errorf("the rolls are shown as %q", got.Rolls)
	}
}

// A time that is accepted is in range, and reads the same once it is written out in words.
func FuzzParseDuration(f *testing.F) {
	for _, seed := range []string{"8 hours", "3t", "1d12h", "2d4+1 hours 1d6 rounds", "1d4-9 days", "1000 years"} {
		f.Add(seed)
	}
	highest := func(sides int) int { return sides }
	f.Fuzz(func(t *testing.T, text string) {
		got, err := roster.ParseDuration(text, highest)
		if errors.As(err, new(*keys.Error)) {
			return
		}
		must(t, err)
		again, err := roster.ParseDuration(roster.Span(got.Rounds), highest)
		if err != nil || again.Rounds != got.Rounds || got.Rounds < 1 || got.Rounds > roster.MaxRounds {
			t.Errorf("%q is %d rounds, which read back as %d (%v)", text, got.Rounds, again.Rounds, err)
		}
	})
}
