package duel

import (
	"fmt"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// findTrack finds one of a seat's tracks by its name, or by what the campaign calls it.
func findTrack(seat engine.Seat, tracks []engine.Track, name string) (int, error) {
	var names, labels []string
	for _, track := range tracks {
		names, labels = append(names, track.Name), append(labels, track.Label)
	}
	for _, spellings := range [][]string{names, labels} {
		if found, ok := keys.Match(name, spellings); ok {
			return slices.Index(spellings, found), nil
		}
	}
	return 0, fmt.Errorf("%s has no track %s; %s", seat, keys.Quote(name), keys.Suggest(name, names))
}

func (d *Duel) set(c Command) error {
	tracks := d.last.Standings[c.Seat].Tracks
	i, err := findTrack(c.Seat, tracks, c.Track)
	if err != nil {
		return err
	}
	track := tracks[i]
	if c.Verb == Add {
		c.Value = min(max(track.Value+c.Value, track.Min), engine.MaxTrack)
	}
	if _, err := (keys.Key{Kind: keys.Number, Min: track.Min, Max: engine.MaxTrack}).Check(keys.Int(c.Value)); err != nil {
		return fmt.Errorf("%s: %w", track.Name, err)
	}
	level := c.Seat.Own("%d", c.Value)
	return d.obey(engine.Command{Verb: engine.Set, Seat: c.Seat, Track: track.Name, Value: c.Value},
		engine.Textf("%s %s", track.Label, level),
		engine.Textf("The GM sets %s's %s to %s.", d.Record.Setup.Names()[c.Seat], track.Label, level))
}

// damage comes off a seat's first track if none is named, unless it has a body's locations.
func (d *Duel) damage(c Command) error {
	tracks, name, i := d.state.Standing(c.Seat).Own(), d.Record.Setup.Names()[c.Seat], 0
	var err error
	switch {
	case len(tracks) == 0:
		return fmt.Errorf("%s has no track in this duel for damage to come off", name)
	case c.Value < 1 || c.Value > engine.MaxTrack:
		return fmt.Errorf("damage takes a whole number from 1 to %d", engine.MaxTrack)
	case c.Track != "":
		if i, err = findTrack(c.Seat, tracks, c.Track); err != nil {
			return err
		}
	case tracks[0].Style == engine.Location:
		return fmt.Errorf("say where %s is hit, as in: gm damage %s %s %d", name, c.Seat, tracks[0].Name, c.Value)
	}
	cause := "outside the duel"
	if c.Words != "" {
		value, err := keys.Key{Kind: keys.Text, Max: keys.MaxName}.Check(keys.String(c.Words))
		if err != nil {
			return fmt.Errorf("the cause: %w", err)
		}
		c.Words, cause = value.String(), value.String()
	}
	sets := engine.Damage(c.Seat, tracks, i, c.Value)
	var left []string
	for n, set := range sets {
		left = append(left, fmt.Sprint(tracks[i+n].Label, " ", set.Value))
	}
	input := strings.TrimSpace(fmt.Sprintf("gm %s %s %s %d %s", Damage, c.Seat, tracks[i].Name, c.Value, c.Words))
	return d.step([]string{input}, func(step *draft) {
		step.correct(c.Seat, engine.Textf("Takes %d damage", c.Value),
			engine.Textf("%s takes %d damage from %s, leaving %s.", name, c.Value, cause, c.Seat.Own("%s", strings.Join(left, " and "))))
		state := step.state
		for _, set := range sets {
			state = state.Obey(set, &step.log)
		}
		step.moveTo(state)
	})
}

func (d *Duel) bonus(c Command) error {
	if c.Value < -engine.MaxBonus || c.Value > engine.MaxBonus {
		return fmt.Errorf("a bonus takes a whole number from -%[1]d to %[1]d", engine.MaxBonus)
	}
	name := d.Record.Setup.Names()[c.Seat]
	title, text := engine.Textf("Next roll %+d", c.Value), engine.Textf("The GM gives %s %+d on the next roll.", name, c.Value)
	if c.Value == 0 {
		title, text = "No bonus", engine.Textf("The GM lifts %s's bonus.", name)
	} else if c.Lasting {
		title, text = engine.Textf("Bonus %+d", c.Value), engine.Textf("The GM gives %s %+d on every roll, until it is lifted.", name, c.Value)
	}
	return d.obey(engine.Command{Verb: engine.Bonus, Seat: c.Seat, Value: c.Value, Lasting: c.Lasting}, title, text)
}
