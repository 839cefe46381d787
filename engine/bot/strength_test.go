package bot

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
)

type player func(state engine.State, seen []Seen, luck uint64) engine.Move

func machine(t testing.TB, kind engine.Bot, setup engine.Setup, seat engine.Seat) player {
	bot := seated(kind, setup, seat)
	return func(state engine.State, seen []Seen, luck uint64) engine.Move {
		return bot.Choose(t.Context(), state, seen, luck)
	}
}

// play runs one duel, which is a draw if it goes on and on.
func play(state engine.State, players [2]player, dice *rand.Rand) engine.Outcome {
	var seen []Seen
	for wait := state.Wait(); wait.Winner == engine.Undecided && len(seen) < 1000; wait = state.Wait() {
		if wait.Rolls() {
			state = state.Roll(1+dice.IntN(int(wait.Die.Sides)), nil)
			continue
		}
		var moves [2]engine.Move
		var shown Seen
		for _, seat := range engine.Seats {
			if wait.Choice[seat] {
				moves[seat] = players[seat](state, seen, dice.Uint64())
				shown.Words[seat] = state.Words(seat, moves[seat])
			}
		}
		state, seen = state.Choose(moves, nil), append(seen, shown)
	}
	return state.Wait().Winner
}

// rival makes the player that a bot meets.
type rival func(t testing.TB, setup engine.Setup, seat engine.Seat) player

func novice(t testing.TB, setup engine.Setup, seat engine.Seat) player {
	return machine(t, engine.Novice, setup, seat)
}

func master(t testing.TB, setup engine.Setup, seat engine.Seat) player {
	return machine(t, engine.Master, setup, seat)
}

// record returns the shares of duels that a bot wins and loses, half from each seat.
func record(t testing.TB, setup engine.Setup, kind engine.Bot, against rival, duels int) (won, lost float64) {
	start, dice := must(rulesets.Begin(setup)), rand.New(rand.NewPCG(5, 6))
	for _, seat := range engine.Seats {
		var players [2]player
		players[seat], players[seat.Other()] = machine(t, kind, setup, seat), against(t, setup, seat.Other())
		for range duels / 2 {
			switch play(start, players, dice).Seat() {
			case seat:
				won++
			case seat.Other():
				lost++
			}
		}
	}
	return won / float64(duels), lost / float64(duels)
}

// scripted makes a rival who picks a place in the ring from the last places
// played, its own and its opponent's, which are -1 at first.
func scripted(pick func(own, theirs int, dice *rand.Rand) int) rival {
	return func(_ testing.TB, _ engine.Setup, seat engine.Seat) player {
		return func(state engine.State, seen []Seen, luck uint64) engine.Move {
			prompt := state.Prompt(seat)
			ring, last := prompt.Options[:prompt.Ring], [2]int{-1, -1}
			for _, step := range seen {
				for mover, words := range step.Words {
					if i := slices.IndexFunc(ring, func(o engine.Option) bool { return o.Words == words }); i >= 0 {
						last[mover] = i
					}
				}
			}
			place := pick(last[seat], last[seat.Other()], rand.New(rand.NewPCG(luck, 0)))
			move, _ := engine.FindMove(state, seat, ring[(place+len(ring))%len(ring)].Words)
			return move
		}
	}
}

var scripts = map[string]rival{
	"favourite": scripted(func(_, _ int, dice *rand.Rand) int {
		if dice.IntN(2) == 0 {
			return 2
		}
		return dice.IntN(5)
	}),
	"cycle":         scripted(func(own, _ int, _ *rand.Rand) int { return own + 1 }),
	"beat-the-last": scripted(func(_, theirs int, _ *rand.Rand) int { return theirs - 1 }),
}

// stubborn attacks at random, but always from behind the same construct if it can.
func stubborn(_ testing.TB, _ engine.Setup, seat engine.Seat) player {
	return func(state engine.State, _ []Seen, luck uint64) engine.Move {
		moves := slices.DeleteFunc(state.Moves(seat), func(m engine.Move) bool { return !strings.HasSuffix(state.Words(seat, m), " void") })
		return moves[luck%uint64(len(moves))]
	}
}

// examples is the example of each ruleset that has choices.
func examples() map[string]engine.Setup {
	setups := map[string]engine.Setup{}
	for _, name := range []string{"clash", "stances", "mindscape", "spiritworld"} {
		rules := must(rulesets.Find(name))
		setups[name] = must(rules.Resolve(duelfile.Example(rules), nil))
	}
	return setups
}

func TestEveryMasterBeatsANovice(t *testing.T) {
	for name, duels := range map[string]int{"clash": 6000, "stances": 6000, "mindscape": 40, "spiritworld": 600} {
		won, lost := record(t, examples()[name], engine.Master, novice, duels)
		if won-lost < 2/math.Sqrt(float64(duels)) {
			t.Errorf("%s: won %.3f and lost %.3f, which could be luck", name, won, lost)
		}
	}
}

func TestAReaderPunishesHabits(t *testing.T) {
	const duels = 500
	for _, name := range []string{"clash", "stances"} {
		for habit, script := range scripts {
			reader, _ := record(t, examples()[name], engine.Reader, script, duels)
			master, _ := record(t, examples()[name], engine.Master, script, duels)
			if reader < master+.06 {
				t.Errorf("%s, against a %s: a reader wins %.3f and a master %.3f", name, habit, reader, master)
			}
		}
	}
}

func TestAReaderReadsEachWordOfAMove(t *testing.T) {
	start := must(rulesets.Begin(examples()["mindscape"]))
	var seen []Seen
	for _, harbinger := range []string{"sword", "sloth", "dragon"} {
		seen = append(seen, Seen{[2]string{harbinger + " gate", "none void"}})
	}
	moves := start.Moves(engine.Left)
	expected, trust := read(start, engine.Left, moves, seen)
	var gate, all float64
	for i, move := range moves {
		if all += expected[i]; strings.HasSuffix(start.Words(engine.Left, move), " gate") {
			gate += expected[i]
		}
	}
	if gate/all < .7 || trust < .9 {
		t.Errorf("after three gates it expects another %.2f of the time, with trust %.2f", gate/all, trust)
	}
}

// A hidden opponent costs a bot little, since it still plays to a plan.
func TestAMasterBeatsAHiddenNovice(t *testing.T) {
	for _, name := range []string{"mindscape", "spiritworld"} {
		setup := examples()[name]
		for _, side := range setup.Sides {
			side[engine.HiddenKey] = keys.Bool(true)
		}
		if won, lost := record(t, setup, engine.Master, novice, 50); won < lost+.15 {
			t.Errorf("%s: won %.2f and lost %.2f", name, won, lost)
		}
	}
}

// BenchmarkWinRates gives the figures in docs/opponents.md.
func BenchmarkWinRates(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(examples())) {
		setup, rivals, duels := examples()[name], map[string]rival{"novice": novice}, 10_000
		switch name {
		case "clash", "stances":
			maps.Copy(rivals, scripts)
			rivals["master"] = master
		case "mindscape":
			rivals["favourite"], duels = stubborn, 1000
		}
		for _, against := range slices.Sorted(maps.Keys(rivals)) {
			for _, kind := range []engine.Bot{engine.Master, engine.Reader} {
				b.Run(name+"/"+string(kind)+"-v-"+against, func(b *testing.B) {
					for b.Loop() {
						won, lost := record(b, setup, kind, rivals[against], duels)
						b.ReportMetric(100*won, "%won")
						b.ReportMetric(100*lost, "%lost")
					}
				})
			}
		}
	}
}

// BenchmarkFirstMove times a master's first choice, which includes any solving.
func BenchmarkFirstMove(b *testing.B) {
	setups := examples()
	setups["clash-26"], setups["clash-40"] = duel("clash", "willpower = 26", "willpower = 26"), duel("clash", "willpower = 40", "willpower = 40")
	setups["stances-40"] = duel("stances", `psi = 32, damage = "8d6"`, `psi = 32, damage = "2d100"`)
	setups["clash-40-d100"] = must(must(duelfile.Parse("duel.toml", "left.willpower = 40\nright.willpower = 40\nhouse.miss_die = 100")).Resolve(nil))
	setups["stances-1d6-1"] = duel("stances", `psi = 32, damage = "1d6-1"`, `psi = 32, damage = "1d6-1"`)
	setups["stances-harmless"] = duel("stances", `psi = 32, damage = "2d100-99"`, `psi = 32, damage = "20d6-70"`)
	const mortal = `kind = "mortal", int = 1, str = 9, con = 9, siz = 9, dex = 1, attack = 60, dodge = 30, parry = 40, persistence = 50, magic_weapon = true, weapon = "20d100"`
	setups["spiritworld-999"] = duel("spiritworld", `int = 10, cha = 5, pow = 999, persistence = 50, possession = "covert"`, mortal+", pow = 999")
	setups["spiritworld-400"] = duel("spiritworld", `int = 10, cha = 5, pow = 250, persistence = 300, possession = "covert"`, mortal+", pow = 400")
	states := map[string]engine.State{}
	for name, setup := range setups {
		state := must(rulesets.Begin(setup))
		for state.Wait().Rolls() {
			state = state.Roll(1, nil)
		}
		states[name] = state
	}
	// A bonus for the next roll doubles the kinds of turn for each seat that has one.
	for _, seat := range engine.Seats {
		states["stances-harmless"] = states["stances-harmless"].Obey(engine.Command{Verb: engine.Bonus, Seat: seat, Value: 2}, nil)
	}
	for _, name := range []string{"spiritworld-400", "spiritworld-999"} {
		possess, _ := engine.FindMove(states[name], engine.Left, "possess")
		states[name] = states[name].Choose([2]engine.Move{possess}, nil)
	}
	for name, state := range states {
		setup := setups[name]
		seat := engine.Left
		if !state.Wait().Choice[seat] {
			seat = engine.Right
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				seated(engine.Master, setup, seat).Choose(b.Context(), state, nil, 1)
			}
		})
	}
}
