package duel

import (
	"fmt"
	"maps"
	"slices"

	"duelbox/engine"
)

// draft is a step being made.
type draft struct {
	Step
	state engine.State
	seed  uint64
	log   engine.Log
}

// step makes the next step from an input and what it does to the state.
func (d *Duel) step(input []string, do func(*draft)) error {
	if d.Record.Steps >= MaxSteps {
		return fmt.Errorf("this duel has reached the limit of %d steps; end it", MaxSteps)
	}
	step := d.draft(input)
	do(step)
	d.commit(step)
	d.stopIdleBots()
	return nil
}

func (d *Duel) draft(input []string) *draft {
	wait := d.Wait()
	step := &draft{state: d.state, seed: d.Record.Seed}
	step.Input, step.Follows, step.Place, step.Turn = input, d.head, d.last.Place, turnAfter(d.last)
	step.Place.Rolled = maps.Clone(step.Place.Rolled)
	spoils := wait.Winner != engine.Undecided && wait.Chooses()
	step.Opens = wait.Fresh || spoils || d.own == 0 || d.afterCommand
	return step
}

// turnAfter is the turn of whatever follows a step. Spoils belong to the turn that won them.
func turnAfter(step Step) int {
	if step.Winner != engine.Undecided {
		return max(step.Place.Turn, 1)
	}
	return step.Place.Turn + 1
}

// moveTo goes on to the next state, and counts a turn if one has finished.
func (s *draft) moveTo(next engine.State) {
	was, now := s.state.Wait(), next.Wait()
	decided := was.Winner == engine.Undecided && now.Winner != engine.Undecided
	// A command before a turn's first move or die finishes nothing.
	idle := (s.Command || s.Outside) && was.Fresh && len(s.Place.Rolled) == 0
	switch {
	case s.Place.Opening:
		s.Place.Opening = !now.Fresh
	case (now.Fresh || decided) && !idle:
		s.Place.Turn, s.Place.Rolled = s.Place.Turn+1, nil
	}
	s.state = next
	if decided {
		s.log.Add(engine.Event{Kind: engine.Result, Seat: now.Winner.Seat()})
	}
}

func (s *draft) roll(face int) {
	if s.Place.Rolled == nil {
		s.Place.Rolled = map[string]int{}
	}
	s.Place.Rolled[dieLabel(s.state.Wait().Die)]++
	s.moveTo(s.state.Roll(face, &s.log))
}

// commit rolls the box's dice up to the next pause, charges what the step cost
// to the duelists, and appends it.
func (d *Duel) commit(step *draft) {
	for !step.Over {
		wait := step.state.Wait()
		step.Over = wait.Over()
		if !wait.Rolls() || wait.Die.Pause || step.Place.Real[wait.Die.Seat] {
			break
		}
		step.roll(step.boxFace())
	}
	for _, seat := range engine.Seats {
		d.charge(seat, step)
	}
	if step.Over {
		d.settle(step)
	}
	step.Winner = step.state.Wait().Winner
	d.finish(step)
}

// finish writes a draft down as the next step.
func (d *Duel) finish(step *draft) {
	step.Place.State = step.state.Save()
	for _, seat := range engine.Seats {
		step.Standings[seat] = step.state.Standing(seat)
		same := slices.EqualFunc(step.Standings[seat].Tracks, d.last.Standings[seat].Tracks, func(a, b engine.Track) bool { return a.Value == b.Value })
		if !same || step.Command {
			step.Place.LastChange = step.Place.Turn
		}
	}
	for _, event := range step.log.Events {
		step.Events = append(step.Events, d.worded(event, step.Standings))
	}
	if d.head = d.Record.Steps; !step.Outside {
		d.own, d.afterCommand = d.head, step.Command
	}
	if !step.Outside && !step.Command {
		d.openChoice = openChoices(step.Step)
	}
	d.append(step.Step, step.state)
}

func (d *Duel) append(step Step, state engine.State) {
	d.made.Steps, d.last, d.state = append(d.made.Steps, step), step, state
	d.Record.Steps++
	d.Record.Turns, d.Record.Winner, d.Record.Over = step.Place.Turn, step.Winner, step.Over
	for _, seat := range engine.Seats {
		// A person's lock outlives a command, or a change from outside, that leaves the same choice open.
		held := d.locks[seat]
		if !step.Command && !step.Outside || held == nil || held.byBot || step.Place.Bots[seat] != engine.Person ||
			!d.Wait().Choice[seat] || step.Winner != engine.Undecided || held.turn != step.Place.Turn {
			d.locks[seat], d.again[seat] = nil, false
		}
	}
	if step.Over {
		d.bots = [2]*thinker{}
	}
}

// worded gives an event its narration, and a result its words.
func (d *Duel) worded(event engine.Event, standings [2]engine.Standing) engine.Event {
	names := d.Record.Setup.Names()
	if name := event.Cue.Name; name != "" {
		actor := event.Seat
		if actor == engine.Nobody {
			actor = engine.Left
		}
		// Each duel starts at another line.
		line := int(d.Record.ID%1000)*37 + d.Record.Narrated[name]
		event.Narration = event.Cue.Line(line, names[actor], names[actor.Other()])
		d.Record.Narrated = with(d.Record.Narrated, name, d.Record.Narrated[name]+1)
	}
	switch {
	case event.Kind != engine.Result:
	case event.Seat == engine.Nobody:
		event.Title, event.Text = "Draw", "The duel is a draw."
	default:
		event.Title, event.Text = engine.Textf("%s wins", names[event.Seat]), engine.Textf("%s wins.", names[event.Seat])
		if standings[event.Seat].Covert {
			event.Reach = engine.Covert
		}
	}
	return event
}

// with returns a copy of a table with one entry set.
func with[V int | Shift](table map[string]V, key string, value V) map[string]V {
	changed := map[string]V{}
	maps.Copy(changed, table)
	changed[key] = value
	return changed
}
