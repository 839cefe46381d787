// Package duel runs one duel: it keeps choices secret until both are in, rolls
// the box's dice, obeys the GM, undoes, and works out what each step does to
// saved duelists. It does no I/O, so the box and the terminal run the same code.
package duel

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/engine/rulesets"
)

// MaxSteps is the length of the longest duel. After it, a duel can only be ended.
const MaxSteps = 20000

// Duel is a duel in play. It holds only its latest steps, and reads earlier
// ones from its Log when an undo or a bot needs them.
type Duel struct {
	Record Record
	// OffersSpoils leaves the spoils of a bot that has won to the GM. Otherwise it takes none.
	OffersSpoils bool
	rules        *engine.Ruleset
	roster       Roster
	log          Log
	// made is all that has happened since the last Take.
	made Made
	// last is the latest step. The duel is at the place of step number head,
	// which is an earlier one after an undo.
	last Step
	head int
	// own is the latest step up to head that did not come from outside, and
	// afterCommand says whether that was a GM's command.
	own          int
	afterCommand bool
	// openChoice is a choice made in the open that is still to be answered.
	openChoice []engine.Event
	// lastRead is the stored step that was last read, since reading one is slow.
	lastRead *numberedStep
	// elsewhere is what Meet was last told.
	elsewhere Levels

	state engine.State
	asked asking
	// locks wait here, outside the rules' state and every view, for the reveal.
	locks [2]*lock
	again [2]bool
	bots  [2]*thinker
}

type numberedStep struct {
	Step
	number int
}

// Made is what a duel has done that is still to be stored.
type Made struct {
	// Steps are the last of the record's.
	Steps []Step
	// Roster has each change to a saved duelist, and Edits those that are not only to its tracks.
	Roster, Edits []Change
	// Shifts is how they moved each seat's tracks, for other duels of the same minds.
	Shifts [2]Shifts
	// Reopens lists the duels that were ended by steps which have been undone.
	Reopens []uint64
}

// Take returns all that is still to be stored. From then on, the duel reads those steps from log.
func (d *Duel) Take(log Log) Made {
	made := d.made
	d.made, d.log = Made{}, log
	return made
}

// NewID returns an ID for a new duelist.
func NewID() engine.ID { return engine.ID(rand.Text()[:12]) }

// New starts a duel from a record's resolved set-up, minds and seed. The roster may be nil.
func New(record Record, roster Roster) (*Duel, error) {
	d, err := load(record, roster)
	if err != nil {
		return nil, err
	}
	d.Record.Version, d.Record.TurnsPerRound = d.rules.Version, d.rules.TurnsPerRound
	start := &draft{state: d.state, seed: record.Seed}
	if wait := d.state.Wait(); wait.Winner != engine.Undecided {
		start.log.Add(engine.Event{Kind: engine.Result, Seat: wait.Winner.Seat()})
	} else {
		start.Place.Opening = !wait.Fresh
	}
	for _, seat := range engine.Seats {
		side := record.Setup.Sides[seat]
		start.Place.Bots[seat] = engine.Bot(side[engine.BotKey].String())
		start.Place.Real[seat] = side[engine.DiceKey].String() == engine.TableDice
		d.noteOverrides(seat)
	}
	d.commit(start)
	return d, nil
}

func load(record Record, roster Roster) (*Duel, error) {
	rules, err := rulesets.Find(record.Setup.Rules)
	if err != nil {
		return nil, err
	}
	state, err := rules.New(record.Setup)
	return &Duel{Record: record, rules: rules, roster: roster, state: state}, err
}

// Resume goes on from the state stored with a duel's last step.
func Resume(record Record, log Log, roster Roster) (d *Duel, err error) {
	// Rules trust their own states, and panic on one that play cannot reach.
	defer func() {
		if recover() != nil {
			d, err = nil, errors.New("its state is not one that its rules know")
		}
	}()
	if d, err = load(record, roster); err != nil {
		return nil, err
	}
	if record.Version != d.rules.Version {
		return nil, fmt.Errorf("it is in version %d of %s, and this Duelbox plays version %d", record.Version, d.rules.Name, d.rules.Version)
	}
	d.log, d.head = log, record.Steps-1
	if d.last, err = d.Step(d.head); err != nil {
		return nil, err
	}
	if d.last.Undo {
		d.head = d.last.Follows
	}
	if d.state, err = d.state.Load(d.last.Place.State); err != nil {
		return nil, err
	}
	err = d.lookBack()
	d.View(engine.GM)
	return d, err
}

// lookBack sets own, afterCommand and openChoice from the steps up to head.
func (d *Duel) lookBack() error {
	d.own = -1
	wait := d.state.Wait()
	for i := d.head; ; {
		step, err := d.Step(i)
		if err != nil {
			return err
		}
		if d.own < 0 && !step.Outside {
			d.own, d.afterCommand = i, step.Command
		}
		if d.own >= 0 && (!step.Command && !step.Outside || wait.Fresh || !wait.Chooses()) {
			d.openChoice = openChoices(step)
			return nil
		}
		i = step.Follows
	}
}

func openChoices(step Step) []engine.Event {
	return slices.DeleteFunc(slices.Clone(step.Events), func(e engine.Event) bool { return e.Kind != engine.OpenChoice })
}

// Step returns step number i.
func (d *Duel) Step(i int) (Step, error) {
	if d.lastRead != nil && d.lastRead.number == i {
		return d.lastRead.Step, nil
	}
	step, err := d.Steps()(i)
	if err == nil && i < d.Record.Steps-len(d.made.Steps) {
		d.lastRead = &numberedStep{step, i}
	}
	return step, err
}

// Steps returns a Log of the steps so far, which any goroutine may read.
func (d *Duel) Steps() Log {
	made, first, log := d.made.Steps, d.Record.Steps-len(d.made.Steps), d.log
	return func(i int) (Step, error) {
		if i >= first {
			return made[i-first], nil
		}
		return log(i)
	}
}

// Rules returns the duel's ruleset.
func (d *Duel) Rules() *engine.Ruleset { return d.rules }

// Last returns the latest step.
func (d *Duel) Last() Step { return d.last }

// Wait says what the duel needs next.
func (d *Duel) Wait() engine.Wait {
	if d.last.Over {
		return engine.Wait{Winner: d.last.Winner}
	}
	return d.state.Wait()
}

// Paused reports whether the box is waiting to be told to roll.
func (d *Duel) Paused() bool {
	wait := d.Wait()
	return wait.Rolls() && !d.last.Place.Real[wait.Die.Seat]
}

// RoundIsOver reports whether the duel stands at the end of a game round, and
// has not been let into the next.
func (d *Duel) RoundIsOver() bool {
	turn := d.last.Place.Turn
	return d.Wait().Fresh && turn > d.Record.Released && turn%max(d.Record.TurnsPerRound, 1) == 0
}

// View returns the duel as an audience may see it.
func (d *Duel) View(audience engine.Audience) engine.View { return d.Unfiltered().For(audience) }

// Unfiltered returns the view before engine.View.For has made it fit to show.
func (d *Duel) Unfiltered() engine.View {
	view, wait := d.Record.outcome(d.last), d.Wait()
	if d.asked.of != d.state {
		d.asked = ask(d.state)
		d.asked.notes = append(d.assumed(), d.asked.notes...)
	}
	view.Notes = d.asked.notes
	if (d.last.Command || d.last.Outside || d.last.Undo) && !wait.Fresh && wait.Chooses() {
		view.Events = slices.Concat(d.openChoice, view.Events)
	}
	if die := wait.Die; wait.Rolls() {
		view.Die = &engine.DieView{Seat: die.Seat, Purpose: d.rules.Purpose(die), Sides: int(die.Sides), Real: !d.Paused(), Private: die.Private}
		view.Die.Number, view.Die.After = d.following(die)
	}
	for _, seat := range engine.Seats {
		if side := &view.Sides[seat]; wait.Choice[seat] {
			side.Prompt, side.Locked, side.Again = d.asked.prompts[seat], d.locks[seat] != nil, d.again[seat]
		}
	}
	return view
}

// assumed says which defaults stand in for numbers that a saved duelist lacks.
func (d *Duel) assumed() (notes []engine.Text) {
	for _, seat := range engine.Seats {
		if record, ok := d.saved(seat); ok && d.last.Winner == engine.Undecided {
			if note := d.rules.Assumed(seat, record, d.Record.Asked.Sides[seat], d.Record.Setup.Sides[seat]); note != "" {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// asking holds a state's notes and prompts. They are kept, since each press makes a view.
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
