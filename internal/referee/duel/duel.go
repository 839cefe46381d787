// Package duel runs one duel: it keeps choices secret until both are in, rolls
// the box's dice, obeys the GM, undoes, and writes each step down. It does no
// I/O, so the box and the terminal run the same code.
package duel

import (
	"errors"
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/engine/rulesets"
)

// MaxSteps is the length of the longest duel. After it, a duel can only be ended.
const MaxSteps = 20000

// Duel is a duel in play. Its History only grows, so a copy of that stays valid.
type Duel struct {
	History
	roster engine.Roster
	state  engine.State
	asked  asking
	// locks wait here, outside the rules' state and every view, for the reveal.
	locks [2]*lock
	again [2]bool
	// told counts the lines of narration used, by script.
	told map[string]int
	bots [2]*thinker
}

// New starts a duel from a record's set-up, which is resolved, and its seed.
// The roster, which may be nil, is read when the duel closes.
func New(record Record, roster engine.Roster) (*Duel, error) {
	state, err := rulesets.Begin(record.Setup)
	if err != nil {
		return nil, err
	}
	d := &Duel{History: History{Record: record}, roster: roster, state: state, told: map[string]int{}}
	start := &draft{state: state, seed: record.Seed}
	if wait := state.Wait(); wait.Winner != engine.Undecided {
		start.log.Add(engine.Event{Kind: engine.Result, Seat: wait.Winner.Seat()})
	} else {
		start.Place.Opening = !wait.Fresh
	}
	for seat, side := range record.Setup.Sides {
		start.Place.Bots[seat] = engine.Bot(side[engine.BotKey].String())
		start.Place.Real[seat] = side[engine.DiceKey].String() == engine.TableDice
	}
	d.commit(start)
	return d, nil
}

// Resume goes on from the state stored with a history's last step.
func Resume(history History, roster engine.Roster) (*Duel, error) {
	d := &Duel{History: history, roster: roster, told: map[string]int{}}
	var err error
	if d.state, err = history.State(len(history.Steps) - 1); err != nil {
		return nil, err
	}
	for _, step := range history.Steps {
		for _, event := range step.Events {
			d.told[event.Cue.Name]++
		}
	}
	return d, nil
}

// State returns the rules' state after step i.
func (h History) State(i int) (engine.State, error) {
	start, err := rulesets.Begin(h.Record.Setup)
	if err != nil {
		return nil, err
	}
	return start.Load(h.Steps[i].Place.State)
}

func (d *Duel) rules() *engine.Ruleset {
	rules, _ := rulesets.Find(d.Record.Setup.Rules) // the duel could not have begun without it
	return rules
}

// Last returns the latest step.
func (h History) Last() Step { return h.Steps[len(h.Steps)-1] }

// Wait says what the duel needs next.
func (d *Duel) Wait() engine.Wait {
	if last := d.Last(); last.Over {
		return engine.Wait{Winner: last.Winner}
	}
	return d.state.Wait()
}

// Paused reports whether the box is waiting to be told to roll.
func (d *Duel) Paused() bool {
	wait := d.Wait()
	return wait.Rolls() && !d.Last().Place.Real[wait.Die.Seat]
}

// View returns the duel as an audience may see it.
func (d *Duel) View(audience engine.Audience) engine.View {
	view, wait := d.outcome(len(d.Steps)-1), d.Wait()
	if d.asked.of != d.state {
		d.asked = ask(d.state)
	}
	view.Notes = d.asked.notes
	view.Events = append(d.standingChoice(), view.Events...)
	if die := wait.Die; wait.Rolls() {
		view.Die = &engine.DieView{Seat: die.Seat, Purpose: d.rules().Purpose(die), Sides: int(die.Sides), Real: !d.Paused(), Private: die.Private}
	}
	for _, seat := range engine.Seats {
		if side := &view.Sides[seat]; wait.Choice[seat] {
			side.Prompt, side.Locked, side.Again = d.asked.prompts[seat], d.locks[seat] != nil, d.again[seat]
		}
	}
	return view.For(audience)
}

// asking is what a state has to say. It is kept, since each press makes a view.
type asking struct {
	of      engine.State
	notes   []engine.Text
	prompts [2]*engine.Prompt
}

func ask(state engine.State) asking {
	asked := asking{of: state, notes: state.Notes()}
	for seat, chooses := range state.Wait().Choice {
		if chooses {
			asked.prompts[seat] = new(state.Prompt(engine.Seat(seat)))
		}
	}
	return asked
}

// standingChoice returns a choice made in the open that is still to be
// answered, if GM commands or an undo have come since.
func (d *Duel) standingChoice() []engine.Event {
	i := d.head()
	for d.Steps[i].Command {
		i = d.Steps[i].Follows
	}
	if wait := d.Wait(); i == len(d.Steps)-1 || wait.Fresh || !wait.Chooses() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(d.Steps[i].Events), func(e engine.Event) bool { return e.Kind != engine.OpenChoice })
}

// Next lets the box roll on from a pause.
func (d *Duel) Next() error {
	if !d.Paused() {
		return errors.New("the box is not waiting to roll")
	}
	return d.step([]string{"gm next"}, func(step *draft) { step.roll(step.boxFace()) })
}

// Roll goes on with the face of a real die.
func (d *Duel) Roll(face int) error {
	wait := d.Wait()
	switch {
	case !wait.Rolls():
		return errors.New("no die is needed now")
	case d.Paused():
		return errors.New("the box rolls this die: say gm next")
	case face < 1 || face > int(wait.Die.Sides):
		return fmt.Errorf("that is not a face of this die, which shows 1 to %d", wait.Die.Sides)
	}
	return d.step([]string{fmt.Sprint("roll ", face)}, func(step *draft) { step.roll(face) })
}

// Percentile reads percentile dice as they lie: tens is 0, 10 ... 90 and units 0 to 9.
func Percentile(tens, units int) int {
	if tens+units == 0 {
		return 100
	}
	return tens + units
}
