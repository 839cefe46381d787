package duel

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

var errRoll = errors.New("say roll N, as in: roll 14; percentile dice may be given as they lie, as in: roll 70 0")

// Parse reads one line of `duelbox play`: left MOVE, right MOVE, gm COMMAND or
// roll N. Its error never repeats what may have been a secret move.
func Parse(line string) (Command, error) {
	words := strings.Fields(strings.ToLower(line))
	if len(words) == 0 {
		words = []string{""}
	}
	if seat, ok := engine.ParseSeat(words[0]); ok {
		move := strings.Join(words[1:], " ")
		if keys.Slug(move) == string(engine.Yield) {
			return Command{Verb: engine.Yield, Seat: seat}, nil
		}
		return Command{Verb: Choose, Seat: seat, Words: move}, nil
	}
	switch words[0] {
	case "gm":
		if len(words) > 1 && words[1] == string(Damage) {
			return parseDamage(strings.Fields(line)[2:]) // its cause keeps its capitals
		}
		return parseGM(words[1:])
	case string(Roll):
		return parseRoll(words[1:])
	}
	return Command{}, errors.New("a line is one of: left MOVE, right MOVE, gm COMMAND, roll N")
}

// Apply obeys one line, and reveals the choices if it was the last of them.
func (d *Duel) Apply(line string) error {
	command, err := Parse(line)
	if err == nil {
		err = d.Do(command)
	}
	if err == nil && d.Ready() {
		err = d.Reveal()
	}
	return err
}

func parseRoll(words []string) (Command, error) {
	var faces []int
	for _, word := range words {
		face, err := strconv.Atoi(word)
		if err != nil {
			return Command{}, errRoll
		}
		faces = append(faces, face)
	}
	switch {
	case len(faces) == 1:
		return Command{Verb: Roll, Seat: engine.Nobody, Value: faces[0]}, nil
	case len(faces) == 2 && faces[0]%10 == 0 && faces[0] >= 0 && faces[0] <= 90 && faces[1] >= 0 && faces[1] <= 9:
		return Command{Verb: Roll, Seat: engine.Nobody, Value: Percentile(faces[0], faces[1]), Percentile: true}, nil
	}
	return Command{}, errRoll
}

// mostTyped is past any track, so that the track itself can say what it takes.
const mostTyped = 999_999

// lose is typed for an Add that takes points off.
const lose = "lose"

func parseGM(words []string) (Command, error) {
	phrase := engine.Verb(strings.Join(words, " "))
	if len(words) == 0 {
		return Say(phrase), nil
	}
	switch verb := engine.Verb(words[0]); {
	case verb == engine.Set || verb == lose:
		return parseSet(words)
	case verb == engine.Bonus:
		return parseBonus(words[1:])
	case len(words) == 3 && (verb == Bot || verb == Dice):
		seat, err := seatOf(words[1])
		return Command{Verb: verb, Seat: seat, Words: words[2]}, err
	case verb == Choose || verb == Lock || verb == Unlock || verb == Roll || verb == Add || verb == Bot || verb == Dice:
		return Command{}, fmt.Errorf("gm %s is not a command; accepted: next, set SEAT TRACK N, lose SEAT TRACK N, damage SEAT N CAUSE, "+
			"bonus SEAT N, bot SEAT KIND, dice SEAT box|table, yield SEAT, undo, end, or one of the ruleset's own", keys.Quote(string(phrase)))
	case len(words) == 2 && verb != Undo && verb != End && verb != Next:
		if seat, ok := engine.ParseSeat(words[1]); ok {
			return Command{Verb: verb, Seat: seat}, nil
		}
	}
	return Say(phrase), nil
}

// parseSet reads "set SEAT TRACK N", where +N adds, or "lose SEAT TRACK N".
func parseSet(words []string) (Command, error) {
	if len(words) < 4 {
		return Command{}, fmt.Errorf("say gm %[1]s SEAT TRACK N, as in: gm %[1]s left power 7", words[0])
	}
	seat, err := seatOf(words[1])
	if err != nil {
		return Command{}, err
	}
	last := len(words) - 1
	if last > 3 && words[last-1] == "+" {
		words, last = append(words[:last-1], "+"+words[last]), last-1
	}
	command := Command{Verb: engine.Set, Seat: seat, Track: strings.Join(words[2:last], "-")}
	value, ok := amount(words[last])
	if !ok || words[0] == lose && value < 0 {
		return Command{}, fmt.Errorf("%s will not do as a level; it takes a whole number up to %d", keys.Quote(words[last]), engine.MaxTrack)
	}
	switch command.Value = value; {
	case words[0] == lose:
		command.Verb, command.Value = Add, -command.Value
	case strings.HasPrefix(words[last], "+"):
		command.Verb = Add
	}
	return command, nil
}

// amount reads a whole number, and leaves its range to the command.
func amount(word string) (int, bool) {
	value, err := keys.Key{Kind: keys.Number, Min: -mostTyped, Max: mostTyped}.Check(keys.String(word))
	return value.Int(), err == nil
}

// parseBonus reads "SEAT N" or "SEAT N lasting".
func parseBonus(words []string) (Command, error) {
	lasting := len(words) == 3 && words[2] == engine.LastingWord
	if len(words) == 2 || lasting {
		if value, ok := amount(words[1]); ok {
			seat, err := seatOf(words[0])
			return Command{Verb: engine.Bonus, Seat: seat, Value: value, Lasting: lasting}, err
		}
	}
	return Command{}, errors.New("say gm bonus SEAT N for the next roll, or gm bonus SEAT N lasting until it is lifted; a bonus of 0 lifts it")
}

// parseDamage reads "SEAT TRACK N CAUSE", where the track and the cause may be left out.
func parseDamage(words []string) (Command, error) {
	for i := 1; i < len(words); i++ {
		if value, ok := amount(words[i]); ok {
			seat, err := seatOf(words[0])
			return Command{Verb: Damage, Seat: seat, Track: strings.Join(words[1:i], "-"), Value: value, Words: strings.Join(words[i+1:], " ")}, err
		}
	}
	return Command{}, errors.New("say gm damage SEAT N CAUSE, as in: gm damage right 6 Fireball; a track may come before N")
}

func seatOf(word string) (engine.Seat, error) {
	seat, ok := engine.ParseSeat(word)
	if !ok {
		return seat, fmt.Errorf("%s is not a seat; accepted: left, right", keys.Quote(word))
	}
	return seat, nil
}
