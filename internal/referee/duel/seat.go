package duel

import (
	"cmp"
	"fmt"
	"sync"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// Hands returns each seat's moves as they are now, for an audience, or nil for
// a seat with no choice to make. Any goroutine may call the result.
func (d *Duel) Hands() func(engine.Seat, engine.Audience) engine.Hand {
	state, hidden, wait := d.state, d.Record.Setup.Hidden(), d.Wait()
	var hands [2][2]func() engine.Hand
	for _, seat := range engine.Seats {
		if wait.Choice[seat] {
			hands[seat][engine.GM] = sync.OnceValue(func() engine.Hand { return engine.HandOf(state, seat, false) })
			hands[seat][engine.Public] = sync.OnceValue(func() engine.Hand { return engine.HandOf(state, seat, hidden[seat]) })
		}
	}
	return func(seat engine.Seat, audience engine.Audience) engine.Hand {
		if !wait.Choice[seat] {
			return nil
		}
		return hands[seat][audience]()
	}
}

// Spell returns a move's words in full, or an error if they are not a move of the
// kind that a seat is asked for. Whether the seat can pay for it makes no
// difference, and the error never repeats it.
func (d *Duel) Spell(seat engine.Seat, words string) (string, error) {
	if !d.Wait().Choice[seat] {
		return "", fmt.Errorf("%s has no choice to make now", seat)
	}
	if words = d.inFull(seat, words); engine.HandOf(d.state, seat, true).Spells(words) {
		return words, nil
	}
	prompt := d.View(engine.Public).Sides[seat].Prompt
	return "", fmt.Errorf("that is not a move here; accepted: %s", cmp.Or(prompt.Hint, offered(prompt.Options)))
}

// Rename gives a seat another name, and logs that. A fault in the name is a *keys.Error.
func (d *Duel) Rename(seat engine.Seat, name string) error {
	key, _ := d.rules.Keys(seat).Find(engine.NameKey)
	value, err := key.Check(keys.String(name))
	if err != nil {
		return keys.Errorf(engine.NameKey, "%v", err)
	}
	setup, names := d.Record.Setup, d.Record.Setup.Names()
	switch slug := keys.Slug(value.String()); {
	case value.String() == names[seat]:
		return nil
	case slug == "":
		return keys.Errorf(engine.NameKey, "it needs a letter or a digit")
	case slug == keys.Slug(names[seat.Other()]):
		return keys.Errorf(engine.NameKey, "the other duelist has that name")
	}
	named := keys.Values{engine.NameKey: value}
	setup.Sides[seat] = setup.Sides[seat].With(named)
	state, err := d.rules.New(setup)
	if err == nil {
		state, err = state.Load(d.last.Place.State)
	}
	if err != nil {
		return err
	}
	d.Record.Setup, d.Record.Asked.Sides[seat], d.state, d.bots = setup, d.Record.Asked.Sides[seat].With(named), state, [2]*thinker{}
	d.Note(seat, engine.Textf("%s is now called %s.", names[seat], value.String()))
	return nil
}
