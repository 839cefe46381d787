package bot

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/odds"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
)

// duel resolves a duel file, whose sides are given as the insides of inline tables.
func duel(rules, left, right string) engine.Setup {
	text := fmt.Sprintf("rules = %q\nleft = {%s}\nright = {%s}\n", rules, left, right)
	return must(must(duelfile.Parse("duel.toml", text)).Resolve(nil))
}

func seated(kind engine.Bot, setup engine.Setup, seat engine.Seat) *Bot {
	return New(kind, setup, duelfile.Example(must(rulesets.Find(setup.Rules))), seat)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// response is the exact best reply to a fixed plan. It shares no code with the
// solver: it rolls every face, and takes a maximum where that solves a game.
type response struct {
	t      *testing.T
	oracle *odds.Oracle
	seat   engine.Seat
	leads  map[engine.State]float64
}

// lead is the most that the seat can make of its chance of winning less its
// chance of losing, or NaN while the state is being worked out.
func (r *response) lead(state engine.State) float64 {
	wait := state.Wait()
	if wait.Winner != engine.Undecided {
		return map[engine.Seat]float64{r.seat: 1, r.seat.Other(): -1}[wait.Winner.Seat()]
	}
	if lead, known := r.leads[state]; known {
		return lead
	}
	r.leads[state] = math.NaN()
	lead := 0.0
	for face := 1; face <= int(wait.Die.Sides); face++ {
		lead += r.lead(state.Roll(face, nil)) / float64(wait.Die.Sides)
	}
	if wait.Chooses() {
		lead = r.choose(state)
	}
	r.leads[state] = lead
	return lead
}

func (r *response) choose(state engine.State) float64 {
	plan, other, best := must(r.oracle.Plan(r.t.Context(), state)), r.seat.Other(), -1.0
	for _, own := range plan.Moves[r.seat] {
		var lead, leaves float64
		for i, share := range plan.Mix[other] {
			var moves [2]engine.Move
			moves[r.seat], moves[other] = own, plan.Moves[other][i]
			if next := state.Choose(moves, nil); next != state {
				lead, leaves = lead+share*r.lead(next), leaves+share
			}
		}
		// The move is made again until the turn no longer repeats; for ever is a draw.
		best = max(best, lead/max(leaves, math.SmallestNonzeroFloat64))
	}
	return best
}

func TestNothingGainsAgainstAMaster(t *testing.T) {
	for _, setup := range []engine.Setup{
		duel("stances", "psi = 12", "psi = 6"),
		duel("stances", `psi = 9, hp = 3, damage = "1d2"`, `psi = 2, damage = "3d6"`),
		duel("clash", "willpower = 6", "willpower = 8"),
		duel("clash", "willpower = 22", "willpower = 2"),
	} {
		for _, seat := range engine.Seats {
			start, master := must(rulesets.Begin(setup)), seated(engine.Master, setup, seat.Other())
			reply := response{t, master.oracle, seat, map[engine.State]float64{}}
			reply.lead(start)
			for state, lead := range reply.leads {
				if !state.Wait().Chooses() {
					continue
				}
				chances := must(master.oracle.Chance(t.Context(), state))
				if gain := lead - (chances.Win(seat) - chances.Win(seat.Other())); !(math.Abs(gain) < 1e-6) {
					t.Fatalf("%s: %v gains %g at %s", setup.Rules, seat, gain, state.Save())
				}
			}
		}
	}
}

func TestAMasterPlaysItsPlan(t *testing.T) {
	const tries = 4000
	for _, setup := range []engine.Setup{duel("stances", "psi = 12", "psi = 6"), duel("clash", "", "willpower = 12")} {
		start, master := must(rulesets.Begin(setup)), seated(engine.Master, setup, engine.Right)
		played := map[engine.Move]float64{}
		for luck := range uint64(tries) {
			played[master.Choose(t.Context(), start, nil, luck)]++
		}
		plan := must(odds.NewOracle(setup).Plan(t.Context(), start))
		for i, share := range plan.Mix[engine.Right] {
			if got := played[plan.Moves[engine.Right][i]] / tries; math.Abs(got-share) > 4*math.Sqrt(share*(1-share)/tries) {
				t.Errorf("%s: move %d is played %.3f of the time, want %.3f", setup.Rules, i, got, share)
			}
		}
	}
}

// A restart makes a new bot in mid-duel, and it must not change its mind.
func TestAFreshBotMakesTheSameLegalMove(t *testing.T) {
	for name, setup := range examples() {
		for _, kind := range []engine.Bot{engine.Novice, engine.Reader, engine.Master} {
			veteran := seated(kind, setup, engine.Left)
			checked := func(state engine.State, seen []Seen, luck uint64) engine.Move {
				move := veteran.Choose(t.Context(), state, seen, luck)
				if fresh := seated(kind, setup, engine.Left).Choose(t.Context(), state, seen, luck); fresh != move || !slices.Contains(state.Moves(engine.Left), move) {
					t.Fatalf("%s, %s: moves %d and %d at %s", name, kind, move, fresh, state.Save())
				}
				return move
			}
			play(must(rulesets.Begin(setup)), [2]player{checked, machine(t, engine.Novice, setup, engine.Right)}, rand.New(rand.NewPCG(1, 2)))
		}
	}
}

func TestAWinningBotTakesNoSpoils(t *testing.T) {
	setup := duel("clash", "willpower = 25", "")
	won := must(rulesets.Begin(setup)).Obey(engine.Command{Verb: engine.Yield, Seat: engine.Right}, nil)
	for _, kind := range []engine.Bot{engine.Novice, engine.Reader, engine.Master} {
		if words := won.Words(engine.Left, seated(kind, setup, engine.Left).Choose(t.Context(), won, nil, 5)); words != "done" {
			t.Errorf("a %s takes %s", kind, words)
		}
	}
}

func TestABotCannotSeeHiddenNumbers(t *testing.T) {
	const mortal = `kind = "mortal", int = 9, cha = 9, str = 9, con = 9, dex = 9, attack = 60, dodge = 30, parry = 40, magic_weapon = true, `
	for _, c := range []struct{ rules, own, weak, strong string }{
		{"clash", "", "willpower = 1", "willpower = 14, power = 13"},
		{"stances", "", `psi = 0, hp = 1, damage = "1d2"`, `psi = 20, damage = "4d6"`},
		{"mindscape", "wisdom = 15, psp = 30", "wisdom = 9, psp = 3", "wisdom = 19, psp = 90"},
		{"spiritworld", `preset = "disease-spirit", cha = 80, attack = 90`, mortal + "pow = 18, siz = 1, persistence = 250", mortal + "pow = 3, siz = 90, persistence = 5, screen = 40"},
	} {
		// choices is the right seat's first moves, with many different lucks.
		choices := func(kind engine.Bot, left string) (moves []engine.Move) {
			setup := duel(c.rules, left, c.own)
			state, bot := must(rulesets.Begin(setup)), seated(kind, setup, engine.Right)
			for wait := state.Wait(); wait.Rolls(); wait = state.Wait() {
				state = state.Roll([2]int{1, int(wait.Die.Sides)}[wait.Die.Seat], nil)
			}
			for luck := range uint64(20) {
				moves = append(moves, bot.Choose(t.Context(), state, nil, luck))
			}
			return moves
		}
		if slices.Equal(choices(engine.Master, c.weak), choices(engine.Master, c.strong)) {
			t.Errorf("%s: the numbers make no difference in the open, so hiding them proves nothing", c.rules)
		}
		for _, kind := range []engine.Bot{engine.Reader, engine.Master} {
			weak := choices(kind, c.weak+", hidden = true")
			if !slices.Equal(weak, choices(kind, c.strong+", hidden = true")) {
				t.Errorf("%s: a %s plays on hidden numbers", c.rules, kind)
			}
			if slices.Equal(weak, choices(engine.Novice, c.weak)) {
				t.Errorf("%s: a %s gave up and played at random", c.rules, kind)
			}
		}
	}
}

func TestAMasterHeedsTheGMsBonus(t *testing.T) {
	move := func(setup engine.Setup, state engine.State) string {
		return state.Words(engine.Left, seated(engine.Master, setup, engine.Left).Choose(t.Context(), state, nil, 1))
	}
	bonus := func(state engine.State, seat engine.Seat, value int) engine.State {
		return state.Obey(engine.Command{Verb: engine.Bonus, Seat: seat, Value: value, Lasting: true}, nil)
	}
	// An attack that only a 1 can make is not worth its PSPs.
	setup := duel("mindscape", "wisdom = 18, psp = 8", "wisdom = 18, psp = 0")
	start := must(rulesets.Begin(setup))
	if with, without := move(setup, bonus(start, engine.Left, -99)), move(setup, start); !strings.HasPrefix(with, "none ") || strings.HasPrefix(without, "none ") {
		t.Errorf("mindscape: it plays %q at -99, and otherwise %q", with, without)
	}
	// A possession is all but hopeless against a host at +99, and a blow is not.
	setup = duel("spiritworld", `int = 9, cha = 80, pow = 9, attack = 90, persistence = 90, possession = "covert"`,
		`kind = "mortal", int = 1, pow = 9, str = 9, con = 9, siz = 9, dex = 1, attack = 50, dodge = 0, parry = 0, persistence = 60`)
	start = must(rulesets.Begin(setup)).Roll(1, nil).Roll(1, nil)
	if with, without := move(setup, bonus(start, engine.Right, 99)), move(setup, start); with != "attack" || without != "possess" {
		t.Errorf("spiritworld: it plays %q against +99, and otherwise %q", with, without)
	}
}

func TestTheBestReplyInAHugeGame(t *testing.T) {
	// Each side names a number, and the left seat does best to name the same one.
	plan := odds.Plan{Worth: func(left, right int) float64 { return -math.Abs(float64(left - right)) }}
	for move := range engine.Move(1000) {
		plan.Moves[engine.Left] = append(plan.Moves[engine.Left], move)
	}
	expected := slices.Repeat([]float64{.001}, 1000)
	expected[777] = 3
	if got := bestReply(plan, engine.Left, expected); got != 777 {
		t.Errorf("the reply is %d, want 777", got)
	}
}
