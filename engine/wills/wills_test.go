package wills

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/keys"
)

// values reads "key=value key=value".
func values(pairs string) keys.Values {
	v := keys.Values{}
	for pair := range strings.FieldsSeq(pairs) {
		key, value, _ := strings.Cut(pair, "=")
		v[key] = keys.String(value)
	}
	return v
}

func resolve(left, right, house string) (engine.Setup, error) {
	return Ruleset.Resolve(engine.Setup{Sides: [2]keys.Values{values(left), values(right)}, House: values(house)}, nil)
}

func start(t *testing.T, left, right, house string) engine.State {
	t.Helper()
	setup, err := resolve(left, right, house)
	if err != nil {
		t.Fatal(err)
	}
	s, err := Ruleset.New(setup)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// play goes through faces and the ruleset's own commands.
func play(t *testing.T, s engine.State, script string, log *engine.Log) engine.State {
	t.Helper()
	for word := range strings.FieldsSeq(script) {
		if face, err := strconv.Atoi(word); err == nil && face <= int(s.Wait().Die.Sides) {
			s = s.Roll(face, log)
		} else if offers(s, word) {
			s = s.Obey(engine.Command{Verb: engine.Verb(word), Seat: engine.Nobody}, log)
		} else {
			t.Fatalf("%q of %q is not legal", word, script)
		}
	}
	return s
}

func offers(s engine.State, verb string) bool {
	for _, command := range s.Commands() {
		if string(command.Verb) == verb {
			return true
		}
	}
	return false
}

// summary is the winner or the next die, then each track.
func summary(s engine.State) string {
	words := []string{s.Wait().Winner.String()}
	if s.Wait().Rolls() {
		words[0] = "d" + strconv.Itoa(int(s.Wait().Die.Sides))
	}
	for _, seat := range engine.Seats {
		for _, track := range s.Standing(seat).Tracks {
			words = append(words, strconv.Itoa(track.Value))
		}
	}
	return strings.Join(words, " ")
}

func TestDuels(t *testing.T) {
	const first, persisting = "variant=contest-first", "variant=persist"
	for _, c := range []struct{ name, left, right, house, script, want string }{
		{"Wilfred's 9", "", "save=12", "", "9", "d6 0 3"},
		{"Wilfred's 16", "", "save=12", "", "16", "d6 4 0"},
		{"exactly the save", "", "save=12", "", "12", "d6 1 0"},
		{"one over", "", "save=12", "", "13", "d6 1 0"},
		{"one under", "", "save=12", "", "11", "d6 0 1"},
		{"natural 20", "", "save=25", "", "20", "right 0 0"},
		{"natural 1", "", "save=1", "", "1", "left 0 0"},
		{"a save off the die", "", "save=25", "", "19", "d6 0 6"},
		{"the target wins through", "", "save=12", "", "10 1 2 5 6", "right 0 0"},
		{"the target slips", "", "save=12", "", "9 1 2 4 3", "left 0 2"},
		{"the target ties", "", "save=12", "", "9 3 3", "left 0 3"},
		{"the caster wins through", "", "save=12", "", "14 2 1 6 5", "left 0 0"},
		{"the caster ties", "", "save=12", "", "14 3 3", "right 2 0"},
		{"bonuses count", "level=5 presence=13", "save=12 level=4", "", "12 3 3", "left 0 0"},

		{"no damage unless asked", "", "save=12 hp=9", "", "14 6 1", "d6 1 0 9"},
		{"damage in every round", "", "save=12 hp=9", "damage=true", "14 6 1 3 1", "left 0 0 2"},
		{"damage to a challenger", "", "save=12 hp=9", "damage=true", "9 4 2", "left 0 3 7"},
		{"0 hp ends nothing", "", "save=12 hp=3", "damage=true", "14 6 1", "d6 1 0 0"},
		{"no damage in a won round", "", "save=12 hp=9", "damage=true", "9 1 6", "d6 0 2 9"},
		{"damage without hp", "", "save=12", "damage=true", "14 6 1", "d6 1 0"},

		{"a disturbed challenger", "", "save=12", "", "16 disturb", "right 4 0"},
		{"disturbed against a challenger", "", "save=12", "", "9 disturb", "d6 0 2"},
		{"disturbed to the end", "", "save=12", "", "10 disturb disturb", "right 0 0"},
		{"distracted", "level=4 presence=18", "save=12", "", "14 distract distract 1 3", "right 2 0"},
		{"distracted for one round", "level=4 presence=18", "save=12", "", "14 distract 1 2 1 5", "left 0 0"},
		{"distraction drops a penalty too", "presence=3", "save=12", "", "12 distract 2 1", "left 0 0"},
		{"distraction goes with its round", "presence=18", "save=12", "", "9 distract disturb 1 4", "left 0 2"},

		{"first: starts with a round", "", "save=12", first, "", "d6 0 0"},
		{"first: penalty fails it", "", "save=12", first, "5 2 14", "left 0 0"},
		{"first: penalty survived", "", "save=12", first, "5 2 15", "right 0 0"},
		{"first: a delay is no bonus", "", "save=12", first, "1 6 11", "left 0 0"},
		{"first: natural 20", "level=40", "save=12", first, "6 1 20", "right 0 0"},
		{"first: natural 1", "", "save=0", first, "1 6 1", "left 0 0"},
		{"first: no player", "player=false", "save=12", first, "6 1 12", "right 0 0"},
		{"first: damage", "", "save=12 hp=9", first + " damage=true", "6 2", "d20 0 0 5"},
		{"first: disturbed", "", "save=12", first, "disturb", "d20 0 0"},

		{"persist: failed at once", "", "save=12", persisting, "11", "left 0 0"},
		{"persist: 1 less each time", "", "save=12", persisting, "12 11 10", "d20 0 0"},
		{"persist: the first failure", "", "save=12", persisting, "12 11 9", "left 0 0"},
		{"persist: natural 1", "", "save=2", persisting, "2 2 1", "left 0 0"},
		{"persist: natural 20", "", "save=12", persisting, "12 20", "right 0 0"},
		{"persist: nine saves", "", "save=12", persisting, strings.Repeat("15 ", 9), "d20 0 0"},
		{"persist: ten saves", "", "save=12", persisting, strings.Repeat("15 ", 10), "right 0 0"},
		{"persist: one round", "", "save=12", persisting + " rounds=1", "12", "right 0 0"},
		{"persist: disturbed", "", "save=12", persisting + " rounds=2", "12 disturb", "right 0 0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := start(t, c.left, c.right, c.house)
			if got := summary(play(t, s, c.script, &engine.Log{})); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestAdjustments(t *testing.T) {
	for score, want := range map[int]int{1: -3, 3: -3, 4: -2, 5: -2, 6: -1, 8: -1, 9: 0, 12: 0, 13: 1, 15: 1, 16: 2, 17: 2, 18: 3, 999: 3} {
		if got := adjustment(score); got != want {
			t.Errorf("%d adds %d, want %d", score, got, want)
		}
	}
}

func TestBonuses(t *testing.T) {
	for _, c := range []struct {
		right, house string
		want         int
	}{
		{"", "", 0},
		{"level=7 wit=16 might=3", "", 5},
		{"level=7 wit=16 spellcaster=true", "", 9},
		{"level=7 wit=16 might=3", "spell=body", 0},
		{"level=7 might=13 spellcaster=true", "spell=body", 8},
		{"hit_dice=9 mental=-1", "", 3},
		{"hit_dice=9 mental=4", "spell=body", 9},
	} {
		var log engine.Log
		play(t, play(t, start(t, "level=9 presence=8", "save=12 "+c.right, c.house), "9", nil), "1 1", &log)
		if sums := log.Events[0].Sums; sums[caster].Total != 1+3 || sums[target].Total != 1+c.want {
			t.Errorf("%s %s: got %v, want bonuses of 3 and %d", c.right, c.house, sums, c.want)
		}
	}
}

func chance(s engine.State) float64 {
	wait := s.Wait()
	if wait.Winner == engine.LeftWins {
		return 1
	}
	total := 0.0
	for face := 1; face <= int(wait.Die.Sides); face++ {
		total += chanceOf(s.Roll(face, nil)) / float64(wait.Die.Sides)
	}
	return total
}

var known = map[engine.State]float64{}

func chanceOf(s engine.State) float64 {
	if _, ok := known[s]; !ok {
		known[s] = chance(s)
	}
	return known[s]
}

func TestCastersChance(t *testing.T) {
	if got := chance(start(t, "", "save=12", "")); math.Abs(got-.570761) > 1e-6 {
		t.Errorf("got %.7f, want .570761", got)
	}
}

func TestMoments(t *testing.T) {
	for script, want := range map[string]struct{ pause, commands bool }{
		"": {true, false}, "9": {true, true}, "9 1": {false, false}, "9 1 6": {true, true},
	} {
		s := play(t, start(t, "", "save=12", ""), script, nil)
		if wait := s.Wait(); wait.Die.Pause != want.pause || wait.Fresh != want.pause ||
			offers(s, "disturb") != want.commands || offers(s, "distract") != want.commands {
			t.Errorf("after %q: %+v with commands %v", script, wait, s.Commands())
		}
	}
}

func TestSetAndYield(t *testing.T) {
	set := func(seat engine.Seat, track string, value int) engine.Command {
		return engine.Command{Verb: engine.Set, Seat: seat, Track: track, Value: value}
	}
	for _, c := range []struct {
		script  string
		command engine.Command
		want    string
	}{
		{"9", set(target, "rounds", 0), "right 0 0 5"},
		{"16 3", set(caster, "rounds", 0), "left 0 0 5"},
		{"9", set(target, "rounds", 7), "d6 0 7 5"},
		{"9", set(caster, "rounds", 0), "d6 0 3 5"},
		{"9", set(caster, "rounds", 2), "d6 2 0 5"},
		{"", set(target, "rounds", 0), "d20 0 0 5"},
		{"9", set(target, "hp", 0), "d6 0 3 0"},
		{"", engine.Command{Verb: engine.Yield, Seat: caster}, "right 0 0 5"},
		{"9 4", engine.Command{Verb: engine.Yield, Seat: target}, "left 0 3 5"},
	} {
		s := play(t, start(t, "", "save=12 hp=5", ""), c.script, nil)
		if got := summary(s.Obey(c.command, nil)); got != c.want {
			t.Errorf("%q then %v: got %s, want %s", c.script, c.command, got, c.want)
		}
	}
}

func TestAnnouncements(t *testing.T) {
	for _, c := range []struct{ right, house, script, want string }{
		{"", "variant=contest-first", "2 5", "puts the save off for 3 rounds"},
		{"player=false", "variant=contest-first", "2 5", "gains nothing"},
		{"", "variant=persist", "12 11 2", "duration: 2"},
		{"", "", "9 1 6", "attack at -4"},
	} {
		if got := public(t, "", "save=12 "+c.right, c.house, c.script); !strings.Contains(got, c.want) {
			t.Errorf("%s %q does not say %q: %s", c.house, c.script, c.want, got)
		}
	}
}

// public plays a duel, and returns all that the public has seen of it.
func public(t *testing.T, left, right, house, script string) string {
	t.Helper()
	var seen []engine.View
	s := start(t, left, right, house)
	for word := range strings.FieldsSeq(script) {
		var log engine.Log
		s = play(t, s, word, &log)
		view := engine.View{Events: log.Events, Notes: s.Notes()}
		for seat, side := range []string{left, right} {
			view.Sides[seat] = engine.Side{Standing: s.Standing(engine.Seat(seat)), Hidden: values(side).Has("hidden")}
		}
		seen = append(seen, view.For(engine.Public))
	}
	text, err := json.Marshal(seen)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestHiddenNumbers(t *testing.T) {
	for _, c := range []struct {
		left, right   [2]string
		house, script string
	}{
		{right: [2]string{"hidden=true save=12 hp=20", "hidden=true save=14 level=4 wit=8 hp=30"}, house: "damage=true", script: "9 1 6 6 1"},
		{right: [2]string{"hidden=true save=12", "hidden=true save=9"}, house: "variant=persist", script: "15 15 2"},
		{left: [2]string{"hidden=true", "hidden=true level=4"}, right: [2]string{"save=12", "save=12"}, house: "variant=contest-first", script: "5 1 9"},
	} {
		if a, b := public(t, c.left[0], c.right[0], c.house, c.script), public(t, c.left[1], c.right[1], c.house, c.script); a != b {
			t.Errorf("%s %q differs:\n%s\n%s", c.house, c.script, a, b)
		}
	}
}

func TestLostHitPointsAreKept(t *testing.T) {
	party := [2]*engine.Duelist{{}, {Values: keys.Values{"hp": keys.Int(12)}, Now: map[string]int{"hp": 9}}}
	enginetest.Begin(t, Ruleset, "right.save=12 right.hp=9 house.damage=true").Roll(9, 6, 2).Settle(party)
	if d := party[target]; d.Now["hp"] != 5 || d.Values["hp"].Int() != 12 {
		t.Errorf("got %+v, want 5 of 12", d)
	}
}

func TestASpellThatTakesHoldIsKept(t *testing.T) {
	for face, want := range map[int]string{1: "Charm (cast by Ann)", 20: ""} {
		party, got := [2]*engine.Duelist{{Name: "Ann"}, {Name: "Bob"}}, ""
		enginetest.Begin(t, Ruleset, "right.save=12 house.spell_name=Charm").Roll(face).Settle(party)
		for _, effect := range slices.Concat(party[caster].Effects, party[target].Effects) {
			got += effect.Name + " (" + effect.Note + ")"
		}
		if got != want {
			t.Errorf("a save of %d leaves %q, want %q", face, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for right, want := range map[string]string{
		"level=3": "right.save", "save=12 level=3 hit_dice=4": "right.hit_dice", "save=12 mental=2": "right.mental",
	} {
		if _, err := resolve("", right, ""); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want a fault in %s", right, err, want)
		}
	}
}

func TestNoAllocationUnwatched(t *testing.T) {
	r := &rules{save: 12, variant: standard, damage: true}
	if n := testing.AllocsPerRun(10, func() {
		for s := (state{}); r.Wait(s).Rolls(); {
			s = r.Roll(s, 4, nil)
		}
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestAMonsterCasts(t *testing.T) {
	// 7 hit dice and mental 2 add 3 + 2, or 3 when distracted. A save of 13 leaves one round to win.
	for script, want := range map[string]engine.Outcome{
		"13 1 5": engine.LeftWins, "13 1 6": engine.RightWins, "13 distract 1 3": engine.LeftWins, "13 distract 1 4": engine.RightWins,
	} {
		for _, spell := range []string{"spell=mind", "spell=body"} {
			if got := play(t, start(t, "hit_dice=7 mental=2", "save=12", spell), script, nil).Wait().Winner; got != want {
				t.Errorf("%s, %s: the winner is %s, want %s", spell, script, got, want)
			}
		}
	}
}

func TestPersistSpeaksOfNoD6(t *testing.T) {
	for _, note := range start(t, "", "save=12", "variant=persist").Notes() {
		if strings.Contains(string(note), "d6") {
			t.Errorf("a note says %q", note)
		}
	}
}
