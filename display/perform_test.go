package display_test

import (
	"image/color"
	"reflect"
	"slices"
	"testing"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/hw/output"
	"duelbox/internal/referee/duel"
)

func count(events []engine.Event, kinds ...engine.Kind) (n int) {
	for _, e := range events {
		if slices.Contains(kinds, e.Kind) {
			n++
		}
	}
	return n
}

func length(keyframes []display.Keyframe) (sum time.Duration) {
	for _, keyframe := range keyframes {
		sum += keyframe.Hold
	}
	return sum
}

func TestEveryStepKeepsToItsTime(t *testing.T) {
	doubleCriticals := 0
	for _, rules := range rulesets.All {
		for seed := range uint64(25) {
			for _, s := range play(t, example(rules.Name, seed)) {
				keyframes, events := s.keyframes, s.after.Events
				if count(events, engine.Result) > 0 {
					keyframes = keyframes[:len(keyframes)-1]
				}
				if took := length(s.countdown) + length(keyframes); took > 3700*time.Millisecond {
					t.Errorf("%s, seed %d: a turn took %v", rules.Name, seed, took)
				}
				criticals := count(events, engine.CriticalHit, engine.CriticalMiss)
				if rules.Name == "spirit" && criticals == 0 && length(keyframes) > 1500*time.Millisecond {
					t.Errorf("seed %d: a plain exchange took %v", seed, length(keyframes))
				}
				if criticals == 2 && s.countdown != nil {
					doubleCriticals++
				}
				for i, keyframe := range keyframes {
					if reveal := i == 0 && count(events, engine.Reveal) > 0; keyframe.AtOnce != reveal || keyframe.Hold <= 0 {
						t.Errorf("%s, seed %d: keyframe %d has AtOnce %v and lasts %v", rules.Name, seed, i, keyframe.AtOnce, keyframe.Hold)
					}
				}
			}
		}
	}
	if doubleCriticals == 0 {
		t.Error("no turn had two criticals; try more seeds")
	}
}

// rendering is everything that a keyframe puts out.
type rendering struct {
	frames [2]output.Picture
	lights output.Lights
	hold   time.Duration
	sound  display.Sound
}

func outputs(keyframes ...display.Keyframe) (all []rendering) {
	for _, b := range keyframes {
		frames := [2]output.Picture{display.Draw(b.Scene, layouts[0]), display.Draw(b.Scene, layouts[1])}
		all = append(all, rendering{frames, display.Glow(b.Scene, 24), b.Hold, b.Sound})
	}
	return all
}

func TestNothingDependsOnAChoiceUntilTheReveal(t *testing.T) {
	for _, rules := range []string{"clash", "stances", "mindscape"} {
		legal := moves(example(rules, 1), engine.Left)
		stride := max(len(legal)/6, 1)
		var first []rendering
		reveals := map[output.Picture]bool{}
		for left := 0; left < len(legal); left += stride {
			for right := 0; right < len(legal); right += stride {
				d := example(rules, 1)
				ok(t, d.Do(duel.Command{Verb: duel.Lock, Seat: engine.Left, Words: legal[left]}))
				keyframes := []display.Keyframe{{Scene: resting(d)}}
				ok(t, d.Do(duel.Command{Verb: duel.Lock, Seat: engine.Right, Words: legal[right]}))
				before := d.View(engine.Public)
				got := outputs(slices.Concat(keyframes, []display.Keyframe{{Scene: resting(d)}}, display.Countdown(before))...)
				if first == nil {
					first = got
				} else if !reflect.DeepEqual(got, first) {
					t.Fatalf("%s: %s against %s shows before the reveal", rules, legal[left], legal[right])
				}
				ok(t, d.Reveal())
				reveal := display.Draw(display.Perform(before, d.View(engine.Public))[0].Scene, display.SideBySide)
				if reveals[reveal] {
					t.Fatalf("%s: the reveal of %s against %s looks like another", rules, legal[left], legal[right])
				}
				reveals[reveal] = true
			}
		}
	}
}

func TestHiddenNumbersChangeNothing(t *testing.T) {
	for _, rules := range []string{"spirit", "clash"} {
		var shown [2][]rendering
		for i, willpower := range []int{60, 99} { // either wins the exchange, whatever the dice
			first := play(t, example(rules, 1, keys.Values{engine.HiddenKey: keys.Bool(true), "willpower": keys.Int(willpower)}))[0]
			shown[i] = outputs(append(first.shown(), display.Keyframe{Scene: display.Duel{View: first.after}})...)
		}
		if !reflect.DeepEqual(shown[0], shown[1]) {
			t.Errorf("%s: a hidden Willpower shows", rules)
		}
	}
}

// pattern spells which LEDs are lit, as someone who sees no colour would.
func pattern(strip []color.RGBA) string {
	spelt := make([]byte, len(strip))
	for i, led := range strip {
		spelt[i] = '.'
		if led.R|led.G|led.B != 0 {
			spelt[i] = '#'
		}
	}
	return string(spelt)
}

func TestTheStripShowsTracksAndLocks(t *testing.T) {
	for _, c := range []struct {
		power  [2]int
		locked [2]bool
		want   string
	}{
		{[2]int{15, 15}, [2]bool{}, "#########......#########"},
		{[2]int{15, 13}, [2]bool{true, false}, "#########.##....########"},
		{[2]int{1, 0}, [2]bool{false, true}, "#...........##.........."},
		{[2]int{99, 5}, [2]bool{true, true}, "#########.####.......###"},
	} {
		lights := display.Glow(changed("clash", func(d *display.Duel) {
			for seat := range d.View.Sides {
				d.View.Sides[seat].Tracks[0].Value, d.View.Sides[seat].Locked = c.power[seat], c.locked[seat]
			}
		}), 24)
		if got := pattern(lights.Strip); got != c.want || lights.Lamps != [4]bool{c.locked[0], c.locked[1]} {
			t.Errorf("Power %v, locked %v: got %s and %v, want %s", c.power, c.locked, got, lights.Lamps, c.want)
		}
	}
}

func TestTheStripShowsWhatStandsBeforeDefeat(t *testing.T) {
	for _, c := range []struct {
		rules  string
		seat   engine.Seat
		values map[string]int
		want   string // from the seat's outer end
	}{
		{"stances", engine.Left, nil, "#########..."},
		{"stances", engine.Left, map[string]int{"psi": 6}, "#######....."},
		{"stances", engine.Right, map[string]int{"psi": 0}, "#####......."},
		{"stances", engine.Right, map[string]int{"psi": 0, "hp": 1}, "#..........."},
		{"mindscape", engine.Left, nil, "#####......."},
		{"mindscape", engine.Left, map[string]int{"psp": 0, "tangents": 2}, "......##...."},
		{"spiritworld", engine.Right, map[string]int{"mp": 0}, "#########..."},
		{"spiritworld", engine.Right, map[string]int{"hp": 1}, "#..........."},
		{"spiritworld", engine.Left, map[string]int{"chest": 4}, "#####......."}, // of 7
		{"spiritworld", engine.Left, map[string]int{"left-arm": -2}, "#..........."},
	} {
		strip := display.Glow(changed(c.rules, func(d *display.Duel) {
			for i, track := range d.View.Sides[c.seat].Tracks {
				if value, set := c.values[track.Name]; set {
					d.View.Sides[c.seat].Tracks[i].Value = value
				}
			}
		}), 24).Strip
		if c.seat == engine.Right {
			slices.Reverse(strip)
		}
		if got := pattern(strip[:12]); got != c.want {
			t.Errorf("%s, %s with %v: got %s, want %s", c.rules, c.seat, c.values, got, c.want)
		}
	}
	beaten := changed("mindscape", func(d *display.Duel) { d.View.Winner = engine.LeftWins })
	if got := pattern(display.Glow(beaten, 24).Strip); got != "##.##.##.##............." {
		t.Errorf("a win shows as %s", got)
	}
}

func TestABarGlidesDown(t *testing.T) {
	before := resting(example("clash", 1)).View
	after := changed("clash", func(d *display.Duel) {
		d.View.Sides[engine.Left].Tracks[0].Value = 5
		d.View.Events = []engine.Event{{Kind: engine.Loss, Seat: engine.Left, Amount: 5}}
	})
	lit := func(scene display.Scene) int {
		return ink(output.Picture{1: display.Draw(scene, display.SideBySide)[1]})
	}
	keyframes := display.Perform(before, after.View)
	if len(keyframes) < 10 || lit(keyframes[len(keyframes)-1].Scene) != lit(after) {
		t.Fatalf("%d keyframes do not glide to the new length", len(keyframes))
	}
	for i := 1; i < len(keyframes); i++ {
		if lit(keyframes[i].Scene) >= lit(keyframes[i-1].Scene) {
			t.Errorf("the bar did not shrink in keyframe %d", i)
		}
	}
}

func TestEachCriticalHasItsOwnLightAndSound(t *testing.T) {
	before := resting(example("clash", 1)).View
	var sounds []display.Sound
	for kind, want := range map[engine.Kind]string{
		engine.CriticalHit:  "#########...############",
		engine.CriticalMiss: "#########....#.#.#.#.#.#",
	} {
		after := before
		after.Events = []engine.Event{{Kind: kind, Seat: engine.Right}}
		keyframe := display.Perform(before, after)[0]
		lights := display.Glow(keyframe.Scene, 24)
		if got := pattern(lights.Strip); got != want || lights.Lamps != [4]bool{3: true} {
			t.Errorf("%s: got %s and %v, want %s", kind, got, lights.Lamps, want)
		}
		sounds = append(sounds, keyframe.Sound)
	}
	if len(sounds[0]) == 0 || len(sounds[1]) == 0 || slices.Equal(sounds[0], sounds[1]) {
		t.Errorf("the criticals sound like %v", sounds)
	}
}

func TestAStripOfAnyLength(t *testing.T) {
	locked := changed("clash", func(d *display.Duel) { d.View.Sides[0].Locked = true })
	for leds := range 150 {
		with, without := display.Glow(locked, leds).Strip, display.Glow(resting(example("clash", 1)), leds).Strip
		if len(with) != leds || leds >= 2 && pattern(with) == pattern(without) {
			t.Errorf("%d LEDs: a lock shows as %s", leds, pattern(with))
		}
	}
}

func TestMenusAreDarkAndALampTestLightsOne(t *testing.T) {
	if got := display.Glow(display.Menu{}, 4); pattern(got.Strip) != "...." || got.Lamps != [4]bool{} {
		t.Errorf("a menu lights %v", got)
	}
	if got := display.Glow(display.LampTest{LED: 2, Of: 4}, 5); pattern(got.Strip) != "..#.." || got.Lamps != [4]bool{2: true} {
		t.Errorf("the third LED's test lights %v", got)
	}
}
