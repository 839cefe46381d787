package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/store"
)

// The limits of prepared encounters.
const (
	MaxEncounters     = 200
	MaxEncounterDuels = 16
)

// SameAsKey is the key of store.Prepared.SameAs in a file and in an error's path.
const SameAsKey = "same_as"

// The refusals about encounters that callers tell apart.
var (
	ErrNoEncounter = errors.New("no such encounter")
	// ErrEncounterExists is wrapped by the refusal to replace an encounter unasked.
	ErrEncounterExists = errors.New("saved already")
)

// Encounter returns a prepared encounter, with its saved duelists under their
// present names. If one has been removed, it also returns an error that says so.
func (r *Referee) Encounter(name string) (store.Encounter, error) {
	st := r.opts.Store
	e, found := st.Encounter(name)
	if !found {
		var names []string
		for _, other := range st.Encounters() {
			names = append(names, other.Name)
		}
		if names == nil {
			return e, fmt.Errorf("%w: none has been prepared", ErrNoEncounter)
		}
		return e, fmt.Errorf("%w: %s; %s", ErrNoEncounter, keys.Quote(name), keys.Suggest(name, names))
	}
	var gone []string
	for _, prepared := range e.Duels {
		for seat, side := range prepared.Setup.Sides {
			for key, id := range map[string]engine.ID{engine.DuelistKey: prepared.Duelists[seat], engine.PresetKey: prepared.Originals[seat]} {
				if saved, ok := st.ByID(id); ok {
					side[key] = keys.String(saved.Name)
				} else if name := side[key].String(); id != "" && !st.HasDuelist(name) && !slices.Contains(gone, name) {
					gone = append(gone, name)
				}
			}
		}
	}
	if gone != nil {
		return e, fmt.Errorf("%s needs %s, who is no longer in the roster", e.Name, strings.Join(gone, " and "))
	}
	return e, nil
}

// SaveEncounters saves all of these encounters or none. Unless replace is set,
// none may have a saved one's name. A fault is a *keys.Error whose path counts
// from 0, as in "encounter.0.duel.1.left.willpower".
func (r *Referee) SaveEncounters(ctx context.Context, all []store.Encounter, replace bool) error {
	r.drafting.Lock()
	defer r.drafting.Unlock()
	var items []store.Item
	var existing []string
	count := len(r.opts.Store.Encounters())
	for i, e := range all {
		e, err := r.checkEncounter(e)
		item := e.Item()
		if err == nil && slices.ContainsFunc(items, func(earlier store.Item) bool { return earlier.Key == item.Key }) {
			err = keys.Errorf(engine.NameKey, "%s is there twice; rename one", keys.Quote(e.Name))
		}
		if _, found := r.opts.Store.Encounter(e.Name); found {
			existing = append(existing, e.Name)
		} else if count++; err == nil && count > MaxEncounters {
			err = keys.Errorf(engine.NameKey, "that makes more than the limit of %d encounters", MaxEncounters)
		}
		if err != nil {
			return keys.Within(fmt.Sprint("encounter.", i), err)
		}
		items = append(items, item)
	}
	if existing != nil && !replace {
		return fmt.Errorf("%s: %w", strings.Join(existing, ", "), ErrEncounterExists)
	}
	return r.do(ctx, func() error {
		r.saveCampaign(items...)
		return nil
	})
}

// maxEncounterSize bounds an encounter's JSON, so that every export can be imported again.
const maxEncounterSize = 16 << 10

func (r *Referee) checkEncounter(e store.Encounter) (store.Encounter, error) {
	name, err := keys.Key{Kind: keys.Text, Max: keys.MaxName}.Check(keys.String(e.Name))
	if e.Name = name.String(); err != nil || keys.Slug(e.Name) == "" {
		return e, keys.Errorf(engine.NameKey, "an encounter needs a name of 1 to %d characters", keys.MaxName)
	}
	if len(e.Duels) == 0 || len(e.Duels) > MaxEncounterDuels {
		return e, keys.Errorf("duel", "%s has %d duels; it takes 1 to %d", e.Name, len(e.Duels), MaxEncounterDuels)
	}
	e.Duels = slices.Clone(e.Duels)
	for i := range e.Duels {
		if e.Duels[i], err = r.checkPrepared(e.Duels, i); err != nil {
			return e, keys.Within(fmt.Sprint("duel.", i), err)
		}
	}
	if len(e.Item().Value) > maxEncounterSize {
		return e, keys.Errorf("duel", "%s is larger than the limit of %d KiB; save its house rules for the campaign instead", e.Name, maxEncounterSize>>10)
	}
	return e, nil
}

// checkPrepared makes sure that a duel could start once its duelists are rested, and notes who they are.
func (r *Referee) checkPrepared(duels []store.Prepared, i int) (store.Prepared, error) {
	st, checked := r.opts.Store, store.Prepared{SameAs: duels[i].SameAs}
	rules, err := rulesets.Find(duels[i].Setup.Rules)
	if err != nil {
		return checked, err
	}
	if checked.Setup, err = rules.Check(duels[i].Setup); err != nil {
		return checked, err
	}
	for _, seat := range engine.Seats {
		switch earlier, side := checked.SameAs[seat], checked.Setup.Sides[seat]; {
		case earlier == 0:
			checked.Duelists[seat], checked.Originals[seat] = st.IDOf(side[engine.DuelistKey].String()), st.IDOf(rules.Original(side))
		case earlier < 0 || earlier > i || duels[earlier-1].Setup.Rules != rules.Name:
			return checked, seat.Errorf(SameAsKey, "%d will not do; it takes the number of an earlier duel of this encounter under the same rules", earlier)
		case len(side) > 0 || checked.SameAs[seat.Other()] != 0:
			return checked, seat.Errorf(SameAsKey, "it goes in one seat only, with no other key")
		}
	}
	duels[i] = checked
	_, err = rules.Resolve(WithHouse(st, alone(duels, i)), func(name string) (engine.Duelist, error) {
		saved, err := st.Duelist(name)
		return saved.Fresh(), err
	})
	return checked, err
}

// alone returns a prepared duel's set-up with any shared seat written out.
func alone(duels []store.Prepared, i int) engine.Setup {
	setup := duels[i].Setup
	for seat, earlier := range duels[i].SameAs {
		if earlier > 0 {
			setup.Sides[seat] = alone(duels, earlier-1).Sides[seat]
		}
	}
	return setup
}

// Describe names each duel of an encounter, as in "Ann v Cultist (clash)". Only the GM may see that.
func Describe(e store.Encounter) (lines []string) {
	for i := range e.Duels {
		setup := alone(e.Duels, i)
		var names [2]string
		for _, seat := range engine.Seats {
			side := setup.Sides[seat]
			preset := cmp.Or(side[engine.PresetKey].String(), seat.String())
			if preset == keys.Slug(preset) { // a saved duelist's name keeps its own spelling
				preset = keys.Title(preset)
			}
			names[seat] = cmp.Or(side[engine.NameKey].String(), side[engine.DuelistKey].String(), preset)
			if e.Duels[i].SameAs[seat] > 0 {
				names[seat] = "the same " + names[seat]
			}
		}
		lines = append(lines, fmt.Sprintf("%s v %s (%s)", names[engine.Left], names[engine.Right], setup.Rules))
	}
	return lines
}

// AsPrepared returns a set-up from a form as part of an encounter. Where it has
// the campaign's house rules, it follows any later change to them.
func (r *Referee) AsPrepared(setup engine.Setup) store.Prepared {
	setup = WithHouse(r.opts.Store, setup).Clone()
	rules, err := rulesets.Find(setup.Rules)
	if err != nil {
		return store.Prepared{Setup: setup}
	}
	campaign, _ := r.opts.Store.House(rules.Name)
	if setup.Campaign = !slices.ContainsFunc(campaign.Names(), func(name string) bool { return !setup.House.Has(name) }); setup.Campaign {
		maps.DeleteFunc(setup.House, func(name string, value keys.Value) bool { return value.String() == campaign[name].String() })
	}
	return store.Prepared{Setup: setup}
}

// OpenFight returns the open duels as they were set up, to save as an encounter.
func (r *Referee) OpenFight(ctx context.Context) (duels []store.Prepared, err error) {
	err = r.do(ctx, func() error {
		var earlier []*running
		for _, shown := range r.published.Open() {
			d, err := r.find(shown.Record.ID)
			if err != nil || d.Record.Visit != nil {
				continue
			}
			prepared := r.AsPrepared(r.asPlayed(d))
			for _, seat := range engine.Seats {
				first := slices.IndexFunc(earlier, func(other *running) bool { return other.Record.Minds[seat] == d.Record.Minds[seat] })
				if first >= 0 && !prepared.Setup.Sides[seat].Has(engine.DuelistKey) {
					prepared.SameAs[seat], prepared.Setup.Sides[seat] = first+1, nil
				}
			}
			duels, earlier = append(duels, prepared), append(earlier, d)
		}
		return nil
	})
	return duels, err
}

// RemoveEncounter forgets a prepared encounter.
func (r *Referee) RemoveEncounter(ctx context.Context, name string) error {
	if _, err := r.Encounter(name); errors.Is(err, ErrNoEncounter) {
		return err
	}
	return r.do(ctx, func() error {
		r.saveCampaign(store.Encounter{Name: name}.Item())
		return nil
	})
}

// StartEncounter opens all of an encounter's duels or none, puts the first on
// the box, and returns their IDs. At is that of an Opening.
func (r *Referee) StartEncounter(ctx context.Context, name string, at *At) (ids []uint64, err error) {
	e, err := r.Encounter(name)
	if err != nil {
		return nil, err
	}
	fits := func() error { return cmp.Or(r.mayOpen(Opening{At: at}), r.roomFor(len(e.Duels))) }
	// Each duel is tried in a turn of its own, so that the loop is not held for all of that.
	for i := range e.Duels {
		err := r.do(ctx, func() error {
			_, _, err := r.prepare(Opening{Setup: alone(e.Duels, i)})
			if err != nil {
				err = fmt.Errorf("duel %d of %s cannot start: %s", i+1, e.Name, err.Error())
			}
			return cmp.Or(fits(), err)
		})
		if err != nil {
			return nil, err
		}
	}
	err = r.do(ctx, func() (err error) {
		if err = fits(); err == nil {
			r.opts.Store.Together(func() { ids, err = r.openAll(e.Duels) })
		}
		return err
	})
	return ids, err
}

func (r *Referee) openAll(duels []store.Prepared) (ids []uint64, err error) {
	for i, prepared := range duels {
		opening := Opening{Setup: prepared.Setup, Aside: i > 0}
		for _, seat := range engine.Seats {
			if earlier := prepared.SameAs[seat]; earlier > 0 {
				opening.Against = &Foe{ids[earlier-1], seat}
			}
		}
		d, err := r.open(opening)
		if err != nil {
			return ids, err
		}
		ids = append(ids, d.Record.ID)
	}
	return ids, nil
}
