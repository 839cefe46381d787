package enginetest

import (
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
)

const (
	// minLines is the fewest lines with which a script lasts a long duel.
	minLines = 300
	// longMenu is as many moves as anyone would step through on buttons.
	longMenu = 36
)

func checkState(t *testing.T, rules *engine.Ruleset, d *Duel, random *rand.Rand) {
	s, wait := d.State, d.State.Wait()
	checkWait(t, s)
	for _, seat := range engine.Seats {
		if wait.Choice[seat] {
			checkMoves(t, s, seat, random)
			if (s.Prompt(seat).Declining() != "") != (wait.Winner != engine.Undecided) {
				t.Error("the spoils, and no other prompt, must have an option that declines")
			}
		}
	}
	if wait.Chooses() {
		if payoff := s.Payoff()(randomMoves(s, random)); math.IsNaN(payoff) || math.IsInf(payoff, 0) {
			t.Errorf("a payoff is %v", payoff)
		}
	}
	if wait.Winner == engine.Undecided {
		checkCommands(t, s)
	}
	checkLive(t, rules, d, random)
	checkSettle(t, rules, d)
	checkTexts(t, d.View(engine.GM).Notes...)
}

// checkWait also checks the tracks, and is cheap enough for every step.
func checkWait(t *testing.T, s engine.State) {
	switch wait := s.Wait(); {
	case wait.Rolls() && wait.Chooses():
		t.Errorf("%s waits for a die and a choice at once", s.Save())
	case wait.Rolls() && (wait.Die.Sides > keys.MaxSides || wait.Die.Label == "" || wait.Die.Seat >= engine.Nobody):
		t.Errorf("%s waits for a bad die: %+v", s.Save(), wait.Die)
	case wait.Over() && wait.Winner == engine.Undecided:
		t.Errorf("%s is stuck: it is undecided and waits for nothing", s.Save())
	case wait.Winner != engine.Undecided && (wait.Fresh || wait.Chooses() && wait.Choice != engine.Only(wait.Winner.Seat())):
		t.Errorf("%s is decided, but goes on with more than the winner's spoils", s.Save())
	}
	for _, seat := range engine.Seats {
		tracks := s.Standing(seat).Tracks
		for i, track := range tracks {
			twice := slices.ContainsFunc(tracks[:i], func(other engine.Track) bool { return other.Name == track.Name })
			if twice || track.Label == "" || track.Value < track.Min || track.Value > engine.MaxTrack || track.Full < 0 {
				t.Errorf("%s has a bad track: %+v", s.Save(), track)
			}
		}
	}
}

func checkMoves(t *testing.T, s engine.State, seat engine.Seat, random *rand.Rand) {
	moves, legal := s.Moves(seat), map[string]bool{}
	if len(moves) == 0 {
		t.Fatalf("%s is asked to choose, but has no move", seat)
	}
	for _, move := range moves {
		legal[keys.Slug(s.Words(seat, move))] = true
	}
	if len(legal) != len(moves) || legal[""] || legal[string(engine.Yield)] {
		t.Errorf("%s's %d moves have the words %q", seat, len(moves), slices.Sorted(maps.Keys(legal)))
	}
	move := pick(random, moves)
	if found, ok := engine.FindMove(s, seat, keys.Title(s.Words(seat, move))); !ok || found != move {
		t.Errorf("%q is not found by its words", s.Words(seat, move))
	}
	if _, ok := engine.FindMove(s, seat, "no such move"); ok {
		t.Error("nonsense is a legal move")
	}
	checkPrompt(t, s.Prompt(seat), legal, s.Wait().Choice[seat.Other()])
}

func checkPrompt(t *testing.T, prompt engine.Prompt, legal map[string]bool, secret bool) {
	if prompt.Title == "" || secret && (prompt.Open || prompt.Entry == engine.Menu) ||
		prompt.Entry == engine.OneButton && len(prompt.Options) > engine.Buttons {
		t.Errorf("a prompt has no title, too many buttons, or would show a secret choice: %s", asJSON(prompt))
	}
	for _, option := range prompt.Options {
		if prompt.Ring > 0 && option.Symbol.Icon == (engine.Icon{}) {
			t.Errorf("%s stands in a ring, and has no icon", option.Words)
		}
	}
	offered, room := map[string]bool{}, longMenu
	if prompt.Entry == engine.Code {
		// A code may spell impossible moves too: they lock like any other.
		spellAll(prompt, nil, offered)
		maps.DeleteFunc(offered, func(words string, _ bool) bool { return !legal[words] })
		room = int(math.Pow(engine.Buttons, float64(len(prompt.Steps))))
	} else {
		offerAll(prompt.Options, offered)
	}
	for words := range offered {
		if !legal[words] {
			t.Errorf("%q offers %q, which is not legal", prompt.Title, words)
		}
	}
	// Only a prompt that has run out of room may leave a move to be typed.
	for words := range legal {
		if !offered[words] && len(offered) < room {
			t.Fatalf("%q does not offer %q", prompt.Title, words)
		}
	}
}

func spellAll(prompt engine.Prompt, presses []int, into map[string]bool) {
	if len(presses) == len(prompt.Steps) {
		into[keys.Slug(prompt.Spell(presses))] = true
		return
	}
	for button := range engine.Buttons {
		spellAll(prompt, append(presses, button), into)
	}
}

func offerAll(options []engine.Option, into map[string]bool) {
	for _, option := range options {
		if option.More != nil {
			offerAll(option.More, into)
		} else if !option.Barred {
			into[keys.Slug(option.Words)] = true
		}
	}
}

func checkCommands(t *testing.T, s engine.State) {
	obey := func(command engine.Command) engine.State {
		var log engine.Log
		next := s.Obey(command, &log)
		if next != s.Obey(command, nil) {
			t.Errorf("gm %s does something else without a log", command)
		}
		checkWait(t, next)
		checkEvents(t, log.Events)
		return next
	}
	for _, command := range s.Commands() {
		obey(command)
	}
	for _, seat := range engine.Seats {
		if winner := obey(engine.Command{Verb: engine.Yield, Seat: seat}).Wait().Winner; winner != seat.Other().Wins() {
			t.Errorf("%s yields, and the winner is %q", seat, winner)
		}
		if marks := obey(engine.Command{Verb: engine.Bonus, Seat: seat, Value: 7}).Standing(seat).Marks; !slices.Contains(marks, "next roll +7") {
			t.Errorf("a bonus leaves the marks %q", marks)
		}
		for i, track := range s.Standing(seat).Tracks {
			for _, value := range []int{track.Min, 1, engine.MaxTrack} {
				set := engine.Command{Verb: engine.Set, Seat: seat, Track: track.Name, Value: value}
				// A set that ends the duel, or starts a turn with a payment, may leave another value.
				next := obey(set)
				if got := next.Standing(seat).Tracks[i].Value; got != value && next.Wait().Winner == engine.Undecided && !next.Wait().Fresh {
					t.Errorf("gm %s leaves %d", set, got)
				}
			}
		}
	}
}

// checkSettle closes the duel here, for duelists whose records are empty.
func checkSettle(t *testing.T, rules *engine.Ruleset, d *Duel) {
	settled := func(log *engine.Log) [2]*engine.Duelist {
		party := [2]*engine.Duelist{{Name: "One", Values: keys.Values{}}, {Name: "Other", Values: keys.Values{}}}
		d.settle(party, log)
		return party
	}
	var log engine.Log
	party := settled(&log)
	checkEvents(t, log.Events)
	if asJSON(party) != asJSON(settled(nil)) {
		t.Error("Settle does something else without a log")
	}
	for _, seat := range engine.Seats {
		if _, err := rules.Keys(seat).Check(seat.String(), party[seat].Values); err != nil {
			t.Errorf("Settle wrote a value that its key refuses: %v", err)
		}
	}
}

func checkEvents(t *testing.T, events []engine.Event) {
	for _, event := range events {
		if slices.Contains([]engine.Kind{"", engine.Result, engine.Correction, engine.Undo}, event.Kind) || event.Amount < 0 {
			t.Errorf("a ruleset cannot make this event: %s", asJSON(event))
		}
		for _, sum := range event.Sums {
			if event.Kind == engine.Rolled && len(event.Sums) > 1 {
				checkOpposed(t, sum)
			}
			if sum.Total != engine.Add(sum.Seat, sum.Label, sum.Terms...).Total {
				t.Errorf("%s does not add up", sum)
			}
		}
		if event.Cue.Name != "" && event.Cue.Lines() < minLines {
			t.Errorf("script %s has %d lines, and needs %d", event.Cue.Name, event.Cue.Lines(), minLines)
		}
	}
	for _, event := range (engine.View{Events: events}).For(engine.GM).Events {
		checkTexts(t, event.Title, event.Text)
	}
}

// checkOpposed checks that a contest's dice are hidden with their duelist.
func checkOpposed(t *testing.T, sum engine.Sum) {
	for _, term := range sum.Terms {
		natural := term.Sides == 20 && (term.Value == 1 || term.Value == 20)
		if term.Sides > 0 && term.Owner != sum.Seat && !natural {
			t.Errorf("%s would show a hidden duelist's die", sum)
		}
	}
}

// garbled finds what a wrong format or a nested Seat.Own leaves behind.
var garbled = regexp.MustCompile(`%!|[\x00-\x1f]`)

func checkTexts(t *testing.T, texts ...engine.Text) {
	for _, text := range texts {
		if garbled.MatchString(string(text)) {
			t.Errorf("garbled text: %q", text)
		}
	}
}
