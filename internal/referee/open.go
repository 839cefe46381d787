package referee

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// Opening asks for a new duel. The others stay open.
type Opening struct {
	Setup engine.Setup `json:"setup"`
	// Against, if set, fills the same seat of the new duel with that duel's
	// duelist, who then has one set of numbers in both.
	Against *Foe `json:"against,omitempty"`
	// At, if set, names the duel that the asker saw on the box. If another has
	// come since, as it has at a second tap, nothing is opened.
	At *At `json:"at,omitempty"`
	// Aside leaves the duel that is on the box there.
	Aside bool `json:"aside,omitempty"`
	// Reuse goes on with an open duel that has the same set-up, if there is one,
	// so that starting a file again does not buy new rolls.
	Reuse bool `json:"reuse,omitempty"`
}

// Foe is a seat of an open duel.
type Foe struct {
	Duel uint64      `json:"duel"`
	Seat engine.Seat `json:"seat"`
}

// Open starts a duel. A fault in a key is a *keys.Error.
func (r *Referee) Open(ctx context.Context, opening Opening) (*Duel, error) {
	if err := r.checkNames(opening); err != nil {
		return nil, err
	}
	return r.doForDuel(ctx, func() (*running, error) {
		if err := r.mayOpen(opening); err != nil {
			return nil, err
		}
		opening.Setup = WithHouse(r.opts.Store, opening.Setup)
		i := slices.IndexFunc(r.duels, func(d *running) bool {
			return opening.Reuse && d.isOpen() && sameSetup(d.Record.Asked, opening.Setup)
		})
		if i >= 0 {
			r.putOnBox(r.duels[i])
			return r.duels[i], nil
		}
		return r.open(opening)
	})
}

// checkNames refuses a name that is not in the roster. It runs beside the loop,
// since finding the nearest of thousands is slow.
func (r *Referee) checkNames(opening Opening) error {
	rules, err := rulesets.Find(opening.Setup.Rules)
	if err != nil || opening.Against != nil {
		return err
	}
	for _, side := range opening.Setup.Sides {
		for _, name := range []string{side[engine.DuelistKey].String(), rules.Original(side)} {
			if name != "" && !r.opts.Store.HasDuelist(name) {
				_, err := rules.Resolve(WithHouse(r.opts.Store, opening.Setup), r.opts.Store.Duelist)
				return err
			}
		}
	}
	return nil
}

func (r *Referee) mayOpen(opening Opening) error {
	if r.general.Demo.On && !opening.Aside {
		return ErrConvention
	}
	if opening.At != nil {
		if seen, _ := r.find(opening.At.Duel); seen != r.onBox {
			return ErrStale
		}
	}
	return nil
}

func sameSetup(a, b engine.Setup) bool {
	x, _ := json.Marshal(a.Clone()) // nothing in a set-up can fail
	y, _ := json.Marshal(b.Clone())
	return string(x) == string(y)
}

func (r *Referee) open(opening Opening) (*running, error) {
	if err := r.roomFor(1); err != nil {
		return nil, err
	}
	started, items, err := r.prepare(opening)
	if err != nil {
		return nil, err
	}
	d := r.add(started)
	if !opening.Aside {
		r.place(d)
	}
	change := transaction{Batch: store.Batch{Items: items}}
	hidden := r.hiddenMinds()
	for _, other := range r.duels {
		if other != d && !other.Record.Over && other.hide(hidden) {
			r.collect(&change, other, other.Record.Steps)
		}
	}
	d.hide(hidden)
	r.collect(&change, d, d.Record.Steps)
	onBox, last := change.Settings, d.Record.Asked
	last.House = d.Rules().Lasting(last.House)
	change.Settings = func(s *store.Settings) {
		if s.LastSetups == nil {
			s.LastSetups = map[string]engine.Setup{}
		}
		if s.LastSetups[last.Rules] = last; onBox != nil {
			onBox(s)
		}
	}
	r.commitAll(&change)
	return d, nil
}

// prepare makes a duel, without loading it. The items note the numbers of any
// copies that it seats, and that an unsaved foe is shared.
func (r *Referee) prepare(opening Opening) (started *duel.Duel, items []store.Item, err error) {
	record := duel.Record{Seed: duel.NewSeed(), Started: time.Now().Truncate(time.Second), Minds: [2]engine.ID{duel.NewID(), duel.NewID()}}
	if r.opts.Seed != nil {
		record.Seed = *r.opts.Seed + r.seedCount
	}
	rules, err := rulesets.Find(opening.Setup.Rules)
	if err != nil {
		return nil, nil, err
	}
	asked, foe := WithHouse(r.opts.Store, opening.Setup), opening.Against
	var shared *running
	if foe != nil {
		if shared, err = r.challenged(*foe, rules); err != nil {
			return nil, nil, err
		}
		asked.Sides[foe.Seat] = r.asPlayed(shared).Sides[foe.Seat]
		record.Minds[foe.Seat] = shared.Record.Minds[foe.Seat]
		if _, saved := r.records.ByID(record.Minds[foe.Seat]); saved && shared.Record.Over {
			shared = nil // the record is newer than that duel
		} else {
			record.Overridden[foe.Seat] = shared.Record.Overridden[foe.Seat]
		}
	}
	if record.Asked, err = rules.Check(asked); err != nil {
		return nil, nil, err
	}
	asked = record.Asked
	if shared != nil && rules.Original(asked.Sides[foe.Seat]) != "" {
		// It is the same copy, whatever has become of its original.
		asked.Sides[foe.Seat] = playedAs(shared.Record.Setup, shared.Last().Place).Sides[foe.Seat]
	}
	asked, items = r.nameCopies(rules, asked)
	if record.Setup, err = rules.Resolve(asked, r.records.Duelist); err != nil {
		return nil, nil, err
	}
	for seat, side := range record.Setup.Sides {
		record.Minds[seat] = cmp.Or(r.opts.Store.IDOf(side[engine.DuelistKey].String()), record.Minds[seat])
	}
	if err := r.checkBodies(rules, record.Setup); err != nil {
		return nil, nil, err
	}
	if started, err = duel.New(record, &r.records); err != nil {
		return nil, nil, err
	}
	if shared != nil {
		started.Join(foe.Seat, shared.Duel, shared.where())
		if mind := record.Minds[foe.Seat]; !shared.Record.Setup.Sides[foe.Seat].Has(engine.DuelistKey) && r.opts.Store.FoeLevels(mind) == nil {
			items = append(items, store.FoeItem(mind, map[string]int{}))
		}
	}
	if started.Follow(r.elsewhere(started), "in another duel"); foe != nil && started.Record.Over {
		return nil, nil, fmt.Errorf("%s has been beaten", record.Setup.Names()[foe.Seat])
	}
	return started, items, nil
}

// challenged returns the duel whose duelist is to get another challenger.
func (r *Referee) challenged(foe Foe, rules *engine.Ruleset) (*running, error) {
	d, err := r.find(foe.Duel)
	switch {
	case err != nil:
		return nil, err
	case foe.Seat == engine.Nobody:
		return nil, errors.New("say which seat gets another challenger: left or right")
	case d.Record.ID == 0:
		return nil, errors.New("that duel has not begun")
	case d.Record.Winner != engine.Undecided && d.Record.Winner.Seat() != foe.Seat:
		return nil, fmt.Errorf("%s has been beaten", d.Record.Setup.Names()[foe.Seat])
	case d.Record.Setup.Rules != rules.Name:
		return nil, keys.Errorf(rulesets.RulesKey, "duel %d is under %s, and another challenger must be too", foe.Duel, d.Record.Setup.Rules)
	}
	return d, nil
}

// number gives a duel its ID, as it is first stored.
func (r *Referee) number(change *transaction, d *running) {
	id := r.opts.Store.NextID()
	d.Record.ID = id
	r.seedCount++
	if d == r.onBox && d.Record.Visit == nil {
		change.Settings = func(s *store.Settings) { s.OnBox = id }
	}
}

// asPlayed returns a duel's set-up as it was asked for, with the seats played
// as they are now and its saved duelists under their present names.
func (r *Referee) asPlayed(d *running) engine.Setup {
	asked := playedAs(d.Record.Asked, d.Last().Place)
	for seat, side := range asked.Sides {
		if saved, ok := r.opts.Store.ByID(d.Record.Minds[seat]); ok && side.Has(engine.DuelistKey) {
			side[engine.DuelistKey] = keys.String(saved.Name)
		}
	}
	return asked
}

// playedAs returns a set-up with the bots and dice that a place has.
func playedAs(setup engine.Setup, place duel.Place) engine.Setup {
	setup = setup.Clone()
	for seat, side := range setup.Sides {
		delete(side, engine.BotKey)
		delete(side, engine.DiceKey)
		if bot := place.Bots[seat]; bot != engine.Person {
			side[engine.BotKey] = keys.String(string(bot))
		}
		if place.Real[seat] {
			side[engine.DiceKey] = keys.String(engine.TableDice)
		}
	}
	return setup
}

// Rematch closes a duel and starts the same one again, on the box if that one was.
func (r *Referee) Rematch(ctx context.Context, at At) (*Duel, error) {
	return r.doForDuel(ctx, func() (*running, error) {
		d, err := r.find(at.Duel)
		switch {
		case err != nil:
			return nil, err
		case d.movedOn(at) || d.rematched && d != r.onBox:
			return nil, ErrStale
		case d.Record.Visit != nil || d.lesson:
			return nil, ErrConvention
		}
		opening := Opening{Setup: r.asPlayed(d), Aside: d != r.onBox}
		// A set-up with a fault must leave the duel as it is.
		if _, _, err := r.prepare(opening); err != nil {
			return nil, err
		}
		r.end(d)
		next, err := r.open(opening)
		if d.rematched = err == nil; d.rematched {
			r.moveLinks(d, next)
		}
		return next, err
	})
}

// end closes a duel where it stands, if it is open.
func (r *Referee) end(d *running) {
	if d.isOpen() {
		_ = r.act(d, func() error { return d.Do(duel.Say(duel.End)) }) // an open duel can always be ended
	}
}

// PutOnBox gives a duel the box's buttons, screen and audience page.
func (r *Referee) PutOnBox(ctx context.Context, id uint64) error {
	return r.do(ctx, func() error {
		d, err := r.find(id)
		if err == nil && r.general.Demo.On {
			err = ErrConvention
		}
		if err == nil {
			r.putOnBox(d)
		}
		return err
	})
}

func (r *Referee) putOnBox(d *running) {
	r.place(d)
	id := d.Record.ID
	r.commit(store.Batch{Settings: func(s *store.Settings) { s.OnBox = id }})
}
