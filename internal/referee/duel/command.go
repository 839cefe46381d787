package duel

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// The GM's commands that are about the table and not the rules.
const (
	nextVerb = "next"
	undoVerb = "undo"
	endVerb  = "end"
	botVerb  = "bot"
	diceVerb = "dice"
)

// NoBot is the word in "gm bot left none" that gives a seat back to a person.
const NoBot = "none"

// Players is the words that "gm bot SEAT" takes.
var Players = append([]string{NoBot}, engine.BotChoices...)

// Commands lists the ruleset's own commands that are legal now, then the
// yields. Any track can be set whenever there are yields.
func (d *Duel) Commands() []engine.Command {
	if wait := d.Wait(); wait.Over() || wait.Winner != engine.Undecided {
		return nil
	}
	chosen := slices.ContainsFunc(d.locks[:], func(l *lock) bool { return l != nil && !l.byBot })
	commands := slices.DeleteFunc(slices.Clone(d.state.Commands()), func(c engine.Command) bool { return c.Early && chosen })
	return append(commands, engine.Command{Verb: engine.Yield, Seat: engine.Left}, engine.Command{Verb: engine.Yield, Seat: engine.Right})
}

// Command obeys the words that follow "gm": next, undo, end, set SEAT TRACK N,
// bot SEAT KIND, dice SEAT box|table, or one of Commands.
func (d *Duel) Command(line string) error {
	words := strings.Fields(strings.ToLower(line))
	switch phrase := strings.Join(words, " "); {
	case phrase == undoVerb:
		return d.Undo()
	case d.Last().Over:
		return errors.New("the duel is over; only gm undo is left")
	case phrase == endVerb:
		d.End()
		return nil
	case phrase == nextVerb:
		return d.Next()
	case len(words) == 3 && (words[0] == botVerb || words[0] == diceVerb):
		return d.seatCommand(words)
	case d.Wait().Winner != engine.Undecided:
		return errors.New("the duel is decided; only spoils are left")
	case len(words) > 0 && words[0] == string(engine.Set):
		return d.set(words[1:])
	default:
		return d.listedCommand(phrase)
	}
}

func (d *Duel) listedCommand(phrase string) error {
	var legal []string
	for _, command := range d.Commands() {
		if command.String() == phrase {
			return d.obey(command, engine.Text(keys.Title(string(command.Verb))), d.said(command))
		}
		legal = append(legal, command.String())
	}
	if d.Paused() {
		legal = append(legal, nextVerb)
	}
	legal = append(legal, "set SEAT TRACK N", "bot SEAT KIND", "dice SEAT box|table", undoVerb, endVerb)
	return fmt.Errorf("gm %s is not legal now; accepted: %s", keys.Quote(phrase), strings.Join(legal, ", "))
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

func (d *Duel) set(words []string) error {
	if len(words) < 3 {
		return errors.New("say gm set SEAT TRACK N, as in: gm set left power 7")
	}
	seat, err := seatOf(words[0])
	if err != nil {
		return err
	}
	tracks := d.Last().Standings[seat].Tracks
	var set keys.Set
	for _, track := range tracks {
		set = append(set, keys.Key{Name: track.Name, Label: track.Label, Kind: keys.Number, Min: track.Min, Max: engine.MaxTrack})
	}
	name := strings.Join(words[1:len(words)-1], "-")
	key, ok := set.Find(name)
	if !ok {
		return fmt.Errorf("%s has no track %s; %s", seat, keys.Quote(name), keys.Suggest(name, set.Names()))
	}
	value, err := key.Check(keys.String(words[len(words)-1]))
	if err != nil {
		return fmt.Errorf("%s: %w", key.Name, err)
	}
	level := seat.Own("%d", value.Int())
	return d.obey(engine.Command{Verb: engine.Set, Seat: seat, Track: key.Name, Value: value.Int()},
		engine.Textf("%s %s", key.Label, level),
		engine.Textf("The GM sets %s's %s to %s.", d.Record.Setup.Names()[seat], key.Label, level))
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
func (d *Duel) seatCommand(words []string) error {
	seat, err := seatOf(words[1])
	if err != nil {
		return err
	}
	choices := engine.DiceChoices
	if words[0] == botVerb {
		choices = Players
	}
	choice, name := words[2], d.Record.Setup.Names()[seat]
	if !slices.Contains(choices, choice) {
		return fmt.Errorf("%s is unknown; %s", keys.Quote(choice), keys.Suggest(choice, choices))
	}
	return d.step([]string{"gm " + strings.Join(words, " ")}, func(step *draft) {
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

// End closes the duel where it stands. What it has cost so far reaches the roster.
func (d *Duel) End() {
	if d.Last().Over {
		return
	}
	step := d.draft([]string{"gm " + endVerb})
	step.Over = true
	step.correct(engine.Nobody, "Duel ended", "The duel is ended here.")
	d.commit(step)
}

func seatOf(word string) (engine.Seat, error) {
	seat, ok := engine.ParseSeat(word)
	if !ok {
		return seat, fmt.Errorf("%s is no seat; accepted: left, right", keys.Quote(word))
	}
	return seat, nil
}
