package duel

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// The verbs of a Command, beside engine.Yield, engine.Set, engine.Bonus and each ruleset's own.
const (
	// Choose makes Seat's final choice of Words, which must be legal.
	Choose engine.Verb = "choose"
	// Lock takes Words as Seat's entry, in place of any other. They are checked
	// only once both seats have locked. Unlock drops the entry.
	Lock   engine.Verb = "lock"
	Unlock engine.Verb = "unlock"
	// Roll gives Value as the face of a real die, and Next lets the box roll on from a pause.
	Roll engine.Verb = "roll"
	Next engine.Verb = "next"
	// Add moves Seat's Track by Value, and stops at the track's lowest level.
	Add engine.Verb = "add"
	// Damage takes Value off Seat, from Track if it names one. Words is the cause.
	Damage engine.Verb = "damage"
	Undo   engine.Verb = "undo"
	// End closes the duel where it stands.
	End engine.Verb = "end"
	// Bot hands Seat to one of Players, and Dice gives it one of engine.DiceChoices. Words says which.
	Bot  engine.Verb = "bot"
	Dice engine.Verb = "dice"
)

// Command is something that a player or the GM does to a duel.
type Command struct {
	Verb engine.Verb
	// Seat is Nobody in a command that names no seat.
	Seat  engine.Seat
	Words string
	Track string
	Value int
	// Lasting marks a bonus that stays until it is lifted.
	Lasting bool
	// Percentile marks a roll that was given as two dice.
	Percentile bool
}

// Say returns a command that is only a verb.
func Say(verb engine.Verb) Command { return Command{Verb: verb, Seat: engine.Nobody} }

// NoBot is the word in "gm bot left none" that gives a seat back to a person.
const NoBot = "none"

// Players is the words that "gm bot SEAT" takes.
var Players = append([]string{NoBot}, engine.BotChoices...)

// Commands lists the ruleset's own commands that are legal now, then the
// yields. A track can be set, and damage or a bonus given, whenever there are yields.
func (d *Duel) Commands() []engine.Command {
	if wait := d.Wait(); wait.Over() || wait.Winner != engine.Undecided {
		return nil
	}
	chosen := slices.ContainsFunc(d.locks[:], func(l *lock) bool { return l != nil && !l.byBot })
	commands := slices.DeleteFunc(slices.Clone(d.state.Commands()), func(c engine.Command) bool { return c.Early && chosen })
	return append(commands, engine.Command{Verb: engine.Yield, Seat: engine.Left}, engine.Command{Verb: engine.Yield, Seat: engine.Right})
}

// Do obeys a command. One that is not legal changes nothing. Choices wait for Reveal.
func (d *Duel) Do(c Command) error {
	switch {
	case c.Seat >= engine.Nobody && slices.Contains([]engine.Verb{Choose, Lock, Unlock, Bot, Dice, Add, Damage, engine.Set, engine.Bonus}, c.Verb):
		return errors.New("name a seat: left or right")
	case c.Verb == Undo:
		return d.undo()
	case c.Verb == Choose:
		return d.choose(c.Seat, c.Words)
	case c.Verb == Lock:
		return d.lock(c.Seat, c.Words)
	case c.Verb == Unlock:
		d.locks[c.Seat] = nil
		return nil
	case c.Verb == Roll:
		return d.roll(c)
	case d.last.Over:
		return errors.New("the duel is over; only gm undo is left")
	case c.Verb == End:
		d.end()
		return nil
	case c.Verb == Next:
		return d.next()
	case c.Verb == Bot || c.Verb == Dice:
		return d.seatCommand(c)
	case d.last.Winner != engine.Undecided:
		return errors.New("the duel is decided; only spoils are left")
	case c.Verb == engine.Set || c.Verb == Add:
		return d.set(c)
	case c.Verb == Damage:
		return d.damage(c)
	case c.Verb == engine.Bonus:
		return d.bonus(c)
	}
	return d.listedCommand(c)
}

func (d *Duel) listedCommand(c Command) error {
	var legal []string
	for _, command := range d.Commands() {
		if command.Verb == c.Verb && command.Seat == c.Seat {
			return d.obey(command, engine.Text(keys.Title(string(command.Verb))), d.said(command))
		}
		legal = append(legal, command.String())
	}
	if d.Paused() {
		legal = append(legal, string(Next))
	}
	legal = append(legal, "set SEAT TRACK N", "lose SEAT TRACK N", "damage SEAT N CAUSE", "bonus SEAT N", "bot SEAT KIND", "dice SEAT box|table", string(Undo), string(End))
	return fmt.Errorf("gm %s is not legal now; accepted: %s", keys.Quote(engine.Command{Verb: c.Verb, Seat: c.Seat}.String()), strings.Join(legal, ", "))
}

func (d *Duel) said(command engine.Command) engine.Text {
	if command.Seat == engine.Nobody {
		return engine.Textf("The GM calls: %s.", command.Verb)
	}
	name := d.Record.Setup.Names()[command.Seat]
	if command.Verb == engine.Yield {
		return engine.Textf("%s yields.", name)
	}
	return engine.Textf("The GM calls: %s, for %s.", command.Verb, name)
}

func (d *Duel) obey(command engine.Command, title, text engine.Text) error {
	return d.step([]string{"gm " + command.String()}, func(step *draft) {
		step.correct(command.Seat, title, text)
		step.moveTo(step.state.Obey(command, &step.log))
	})
}

// correct makes the step a GM's command.
func (s *draft) correct(seat engine.Seat, title, text engine.Text) {
	s.Command, s.Opens = true, true
	s.log.Add(engine.Event{Kind: engine.Correction, Seat: seat, Title: title, Text: text})
}

// seatCommand changes who plays a seat, or who rolls for it.
func (d *Duel) seatCommand(c Command) error {
	choices := engine.DiceChoices
	if c.Verb == Bot {
		choices = Players
	}
	seat, choice, name := c.Seat, c.Words, d.Record.Setup.Names()[c.Seat]
	if !slices.Contains(choices, choice) {
		return fmt.Errorf("%s is unknown; %s", keys.Quote(choice), keys.Suggest(choice, choices))
	}
	return d.step([]string{fmt.Sprintf("gm %s %s %s", c.Verb, seat, choice)}, func(step *draft) {
		switch choice {
		case engine.BoxDice:
			step.Place.Real[seat] = false
			step.correct(seat, "Box rolls", engine.Textf("The box rolls for %s.", name))
		case engine.TableDice:
			step.Place.Real[seat] = true
			step.correct(seat, "Real dice", engine.Textf("%s rolls real dice.", name))
		case NoBot:
			step.Place.Bots[seat] = engine.Person
			step.correct(seat, "Seat taken", engine.Textf("A person plays %s.", name))
		default:
			step.Place.Bots[seat] = engine.Bot(choice)
			step.correct(seat, "Box plays", engine.Textf("The box plays %s, as a %s.", name, choice))
		}
	})
}

func (d *Duel) end() {
	step := d.draft([]string{"gm " + string(End)})
	step.Over = true
	step.correct(engine.Nobody, "Duel ended", "The duel is ended here.")
	d.commit(step)
}
