package duel

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// Apply obeys one line of `duelbox play`: left MOVE, right MOVE, gm COMMAND or
// roll N. A choice made this way is final. A line that is not legal changes
// nothing, and the error never repeats what may have been a secret move.
func (d *Duel) Apply(line string) error {
	words := append(strings.Fields(strings.ToLower(line)), "")
	rest := strings.TrimSpace(strings.Join(words[1:], " "))
	if seat, ok := engine.ParseSeat(words[0]); ok {
		return d.move(seat, rest)
	}
	switch words[0] {
	case "gm":
		return d.Command(rest)
	case "roll":
		face, ok := parseFace(rest, d.Wait().Die.Sides)
		if !ok {
			return errors.New("say roll N, as in: roll 14; percentile dice may be given as they lie, as in: roll 70 0")
		}
		return d.Roll(face)
	}
	return errors.New("a line is one of: left MOVE, right MOVE, gm COMMAND, roll N")
}

func parseFace(text string, sides uint8) (int, bool) {
	first, second, pair := strings.Cut(text, " ")
	face, err := strconv.Atoi(first)
	if !pair {
		return face, err == nil
	}
	units, err2 := strconv.Atoi(second)
	ok := err == nil && err2 == nil && sides == 100 && face%10 == 0 && face >= 0 && face <= 90 && units >= 0 && units <= 9
	return Percentile(face, units), ok
}

func (d *Duel) move(seat engine.Seat, words string) error {
	switch {
	case keys.Slug(words) == string(engine.Yield):
		return d.Command(engine.Command{Verb: engine.Yield, Seat: seat}.String())
	case !d.Wait().Choice[seat]:
		return fmt.Errorf("%s has no choice to make now", seat)
	case d.Last().Place.Bots[seat] != engine.Person:
		return fmt.Errorf("the box plays %s", seat)
	case d.Locked(seat):
		return fmt.Errorf("%s has already chosen", seat)
	}
	words = d.sized(seat, words)
	if _, ok := engine.FindMove(d.state, seat, words); !ok {
		prompt := d.View(engine.Public).Sides[seat].Prompt
		return fmt.Errorf("that is not a legal move for %s now; accepted: %s", seat, cmp.Or(prompt.Hint, offered(prompt.Options)))
	}
	if err := d.Lock(seat, words); err != nil || !d.Ready() {
		return err
	}
	return d.Reveal()
}

// sized gives a spoil that comes in sizes its smallest, if none is named.
func (d *Duel) sized(seat engine.Seat, words string) string {
	if d.Wait().Winner == engine.Undecided {
		return words
	}
	for _, option := range d.state.Prompt(seat).Options {
		if name, _, _ := strings.Cut(option.Words, " "); name == keys.Slug(words) {
			return option.Words
		}
	}
	return words
}

func offered(options []engine.Option) string {
	var words []string
	for _, option := range options {
		if !option.Barred {
			words = append(words, option.Words)
		}
	}
	return strings.Join(words, ", ")
}

// PublicJSON writes a view in the fixed form of `duelbox play --json`, with
// the problem, if there is one, as its "error".
func PublicJSON(view engine.View, problem error) []byte {
	type waiting struct {
		Choice []engine.Seat `json:"choice,omitzero"`
		Die    *int          `json:"die,omitempty"`
		Next   bool          `json:"next,omitempty"`
	}
	line := struct {
		Waiting *waiting        `json:"waiting"`
		Winner  *engine.Outcome `json:"winner"`
		Left    map[string]any  `json:"left"`
		Right   map[string]any  `json:"right"`
		Error   string          `json:"error,omitempty"`
		Rules   string          `json:"rules"`
		Turn    int             `json:"turn"`
		Die     *engine.DieView `json:"roll,omitempty"`
		Events  []engine.Event  `json:"events,omitempty"`
		Notes   []engine.Text   `json:"notes,omitempty"`
	}{
		Left: sideJSON(view.Sides[engine.Left]), Right: sideJSON(view.Sides[engine.Right]),
		Rules: view.Rules, Turn: view.Turn, Die: view.Die, Events: view.Events, Notes: view.Notes,
	}
	if !view.Over {
		line.Waiting = &waiting{Next: view.Die != nil && !view.Die.Real}
		if view.Die != nil && view.Die.Real {
			line.Waiting.Die = &view.Die.Sides
		}
		if view.Die == nil {
			line.Waiting.Choice = []engine.Seat{} // it stays empty during the box's countdown
		}
		for _, seat := range engine.Seats {
			if side := view.Sides[seat]; side.Prompt != nil && !side.Locked {
				line.Waiting.Choice = append(line.Waiting.Choice, seat)
			}
		}
	}
	if view.Winner != engine.Undecided {
		line.Winner = &view.Winner
	}
	if problem != nil {
		line.Error = problem.Error()
	}
	text, _ := json.Marshal(line) // nothing in it can fail
	return append(text, '\n')
}

// sideJSON has a field for each track, which is null if it is hidden.
func sideJSON(side engine.Side) map[string]any {
	fields := map[string]any{"name": side.Name}
	locations := map[string]*int{}
	for _, track := range side.Tracks {
		value := &track.Value
		if track.Hidden {
			value = nil
		}
		if track.Style == engine.Location {
			locations[track.Name], fields["locations"] = value, locations
		} else {
			fields[track.Name] = value
		}
	}
	if len(side.Marks) > 0 {
		fields["marks"] = side.Marks
	}
	return fields
}
