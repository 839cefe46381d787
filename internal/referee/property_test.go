package referee_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store/storetest"
)

// fight is a model of duelists' Power under the rules of spirit, kept apart from the referee.
type fight struct {
	refereetest.GM
	random *rand.Rand
	power  map[string]int
	duels  []*bout
}

// bout is a duel, with how far each of its steps that still stand moved each seat's Power.
type bout struct {
	id    uint64
	names [2]string
	moved [][2]int
}

// Everyone has this Willpower, which is also their limit, so that nobody grows.
const fullPower = 7

var fighters = []string{"A", "B", "C", "D"}

func (f *fight) pick() (*bout, engine.View) {
	b := f.duels[f.random.IntN(len(f.duels))]
	return b, f.Say(b.id).View(engine.GM)
}

func (f *fight) move(b *bout, by [2]int) (made [2]int) {
	for seat, name := range b.names {
		was := f.power[name]
		f.power[name] = min(max(was+by[seat], 0), fullPower)
		made[seat] = f.power[name] - was
	}
	return made
}

func (f *fight) open() {
	order := f.random.Perm(len(fighters))
	b := &bout{names: [2]string{fighters[order[0]], fighters[order[1]]}}
	if f.power[b.names[0]] > 0 && f.power[b.names[1]] > 0 {
		b.id, f.duels = f.Start(spirit(b.names[0], b.names[1])), append(f.duels, b)
	}
}

// step plays an exchange, a GM's command, or the end of a decided duel.
func (f *fight) step() {
	b, view := f.pick()
	seat := engine.Seat(f.random.IntN(2))
	var by [2]int
	switch {
	case view.Over:
		return
	case view.Winner != engine.Undecided:
		f.Say(b.id, view.Winner.String()+" done")
	case f.random.IntN(3) == 0:
		by[seat] = -f.random.IntN(4)
		f.Say(b.id, fmt.Sprint("gm lose ", seat, " power ", -by[seat]))
	default:
		// 19 against 2 outweighs any difference in Power.
		by[seat] = -1
		f.Say(b.id, [][]string{{"roll 2", "roll 19"}, {"roll 19", "roll 2"}}[seat]...)
	}
	b.moved = append(b.moved, f.move(b, by))
}

func (f *fight) undo() {
	if b, _ := f.pick(); len(b.moved) > 0 {
		f.Say(b.id, "gm undo")
		last := b.moved[len(b.moved)-1]
		b.moved = b.moved[:len(b.moved)-1]
		f.move(b, [2]int{-last[0], -last[1]})
	}
}

func (f *fight) edit() {
	name := fighters[f.random.IntN(len(fighters))]
	f.power[name] = f.random.IntN(fullPower + 1)
	must(f.TB, edit(f.GM, name, keys.Values{"power": keys.Int(f.power[name])}))
}

// rest ends one duelist's duels, which is a step in each, and gives it 1 Power a round.
func (f *fight) rest() {
	name, rounds := fighters[f.random.IntN(len(fighters))], 1+f.random.IntN(4)
	for _, b := range f.duels {
		if (b.names[0] == name || b.names[1] == name) && !f.Say(b.id).Record.Over {
			b.moved = append(b.moved, [2]int{})
		}
	}
	_, err := f.ChangeRoster(context.Background(), referee.RosterChange{EndDuels: true, Work: func(d *roster.Draft) error { return d.Pass(rounds, engine.Resting, name) }})
	must(f.TB, err)
	f.power[name] = min(f.power[name]+rounds, fullPower)
}

func (f *fight) check() {
	for name, want := range f.power {
		got, drained := f.Saved(name).Now["power"]
		if !drained {
			got = fullPower
		}
		equal(f.TB, name+"'s record", got, want)
	}
	for _, d := range f.Now().Open() {
		names := d.Record.Setup.Names()
		want := [2]int{f.power[names[0]], f.power[names[1]]}
		equal(f.TB, fmt.Sprint("Power in duel ", d.Record.ID), levels(d), want)
		if d.Record.Winner == engine.Undecided && min(want[0], want[1]) == 0 {
			f.TB.Fatalf("duel %d goes on at %v", d.Record.ID, want)
		}
	}
}

func TestEveryRecordIsItsStartPlusTheChangesThatStand(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			dir, f := t.TempDir(), &fight{random: rand.New(rand.NewPCG(seed, 0)), power: map[string]int{}}
			stop := func() {}
			restart := func() {
				stop()
				st := storetest.Open(t, dir)
				gm, stopReferee := refereetest.Run(t, referee.Options{Store: st, Brief: true})
				f.GM, stop = gm, func() { stopReferee(); must(t, st.Close()) }
			}
			restart()
			for _, name := range fighters {
				f.Enrol(fmt.Sprintf("duelist = [{name = %q, level = 1, intelligence = 1}]", name))
				f.power[name] = fullPower
			}
			f.open()
			actions := []func(){f.open, f.open, f.step, f.step, f.step, f.step, f.step, f.step, f.step, f.step, f.undo, f.undo, f.undo, f.undo, f.edit, f.rest, restart}
			for range 150 {
				actions[f.random.IntN(len(actions))]()
				f.check()
			}
		})
	}
}
