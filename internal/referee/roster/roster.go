// Package roster is what the GM can do to the saved duelists, written once for
// the box's menu, the page and the command line. A fault in the input is a
// *keys.Error.
package roster

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// The errors of a change that is sound, but not now.
var (
	ErrStale    = errors.New("the roster has changed since you looked; look again")
	ErrDuelling = errors.New("is in the open duel; end that first")
)

// Draft is a change to the roster that is being worked out. Call one of its
// methods: each reads the roster as it is stored.
type Draft struct {
	st      *store.Store
	changes []duel.Change
	// renamed maps a name that is gone to the new one, or to "".
	renamed map[string]string
}

// Result is what a change did.
type Result struct {
	Revision uint64
	Changes  []duel.Change
}

// Change makes all of a change or none of it, holding the roster's lock. If a
// revision is quoted and the roster has moved on from it, it returns ErrStale.
func Change(st *store.Store, quoted *uint64, work func(*Draft) error) (Result, error) {
	defer st.LockRoster()()
	draft, err := prepare(st, quoted, work)
	if err != nil {
		return Result{}, err
	}
	if len(draft.changes) > 0 {
		if err := st.ChangeRoster(draft.changes); err != nil {
			return Result{}, err
		}
	}
	if len(draft.renamed) > 0 {
		_ = st.UpdateSettings(draft.followInSetups) // Store.Saving tells of a failure
	}
	return Result{st.RosterRevision(), draft.changes}, nil
}

// Preview returns what Change would do, and changes nothing. Quote its revision
// to Change to be sure that no more than that is done.
func Preview(st *store.Store, quoted *uint64, work func(*Draft) error) (Result, error) {
	defer st.LockRoster()()
	draft, err := prepare(st, quoted, work)
	if err != nil {
		return Result{}, err
	}
	return Result{st.RosterRevision(), draft.changes}, nil
}

func prepare(st *store.Store, quoted *uint64, work func(*Draft) error) (*Draft, error) {
	if quoted != nil && *quoted != st.RosterRevision() {
		return nil, ErrStale
	}
	draft := &Draft{st: st, renamed: map[string]string{}}
	return draft, work(draft)
}

// replace notes a change, unless it changes nothing.
func (d *Draft) replace(before, after engine.Duelist) {
	was, _ := json.Marshal(before) // nothing in a duelist can fail
	is, _ := json.Marshal(after)
	if !bytes.Equal(was, is) {
		d.changes = append(d.changes, duel.Change{Before: &before, After: &after})
	}
}

// Add saves a new duelist with these Keys, and any effects.
func (d *Draft) Add(name string, set keys.Values, effects *[]engine.Effect) error {
	added, err := edited(engine.Duelist{}, keys.Values{engine.NameKey: keys.String(name)}.With(set), effects)
	if err != nil {
		return err
	}
	if err := d.checkFree(added.Name); err != nil {
		return err
	}
	d.changes = append(d.changes, duel.Change{After: &added})
	return CheckSize(d.st.RosterSize() + 1)
}

func (d *Draft) checkFree(name string) error {
	if d.st.HasDuelist(name) {
		return keys.Errorf(engine.NameKey, "%s is already in the roster; edit that one, or choose another name", keys.Quote(name))
	}
	return nil
}

// Edit sets some of a duelist's Keys, and if effects is not nil, replaces its
// effects. An unset or empty value removes its key. Setting the name renames it.
func (d *Draft) Edit(name string, set keys.Values, effects *[]engine.Effect) error {
	before, err := d.st.Duelist(name)
	if err != nil {
		return err
	}
	after, err := edited(before, set, effects)
	if err != nil {
		return err
	}
	if after.Name != before.Name {
		if err := d.rename(before.Name, &after); err != nil {
			return err
		}
	}
	d.replace(before, after)
	return nil
}

// rename makes all that refers to a duelist follow its new name.
func (d *Draft) rename(old string, renamed *engine.Duelist) error {
	if !sameName(old, renamed.Name) {
		if err := d.checkFree(renamed.Name); err != nil {
			return err
		}
	}
	if err := d.retire(old, renamed.Name); err != nil {
		return err
	}
	if sameName(renamed.Body, old) {
		renamed.Body = ""
	}
	all, err := d.st.Duelists()
	for _, before := range all {
		after := before
		for _, reference := range []*string{&after.Body, &after.PossessedBy} {
			if *reference != "" && sameName(*reference, old) && before.Name != old {
				*reference = renamed.Name
			}
		}
		d.replace(before, after)
	}
	return err
}

// retire gives up a name, unless the open duel will write its result there.
func (d *Draft) retire(name, successor string) error {
	for record, err := range d.st.Records(d.st.NextID()) {
		if err != nil {
			return err
		}
		seated := func(side keys.Values) bool {
			return side.Has(engine.DuelistKey) && sameName(side[engine.DuelistKey].String(), name)
		}
		if !record.Over && slices.ContainsFunc(record.Setup.Sides[:], seated) {
			return fmt.Errorf("%s %w", name, ErrDuelling)
		}
		break
	}
	d.renamed[keys.Slug(name)] = successor
	return nil
}

// followInSetups keeps the menu from offering a duelist who is gone.
func (d *Draft) followInSetups(settings *store.Settings) {
	maps.DeleteFunc(settings.LastSetups, func(_ string, setup engine.Setup) bool {
		for _, side := range setup.Sides {
			if successor, gone := d.renamed[keys.Slug(side[engine.DuelistKey].String())]; gone && side.Has(engine.DuelistKey) {
				if successor == "" {
					return true
				}
				side[engine.DuelistKey] = keys.String(successor)
			}
		}
		return false
	})
}

// Remove takes a duelist out of the roster. A mind that is in its body stays there.
func (d *Draft) Remove(name string) error {
	before, err := d.st.Duelist(name)
	if err != nil {
		return err
	}
	return d.remove(before)
}

func (d *Draft) remove(before engine.Duelist) error {
	d.changes = append(d.changes, duel.Change{Before: &before})
	return d.retire(before.Name, "")
}

// Restore fills all of a duelist's tracks. Its effects stay.
func (d *Draft) Restore(name string) error {
	before, err := d.st.Duelist(name)
	if err != nil {
		return err
	}
	after := before
	after.Now, after.Banked = nil, nil
	d.replace(before, after)
	return nil
}

// boonKey is the path of a fault in a boon.
const boonKey = "boon"

// Grant gives a duelist one of Boons.
func (d *Draft) Grant(name, boon string) error {
	before, err := d.st.Duelist(name)
	if err != nil {
		return err
	}
	var names []string
	for _, b := range Boons() {
		if names = append(names, b.Name); !sameName(b.Name, boon) {
			continue
		}
		after := before.Clone()
		if err := b.Grant(&after); err != nil {
			return keys.Errorf(boonKey, "%v", err)
		}
		d.replace(before, after)
		return nil
	}
	return keys.Errorf(boonKey, "%s is unknown; %s", keys.Quote(boon), keys.Suggest(boon, names))
}

// Pass lets game time pass for these duelists, or for all if none is named.
func Pass(st *store.Store, rounds int, activity engine.Activity, names ...string) error {
	_, err := Change(st, nil, func(d *Draft) error { return d.Pass(rounds, activity, names...) })
	return err
}

// Pass lets game time pass for these duelists, or for all if none is named.
func (d *Draft) Pass(rounds int, activity engine.Activity, names ...string) error {
	if rounds < 1 || rounds > MaxRounds {
		return keys.Errorf(roundsKey, "%d will not do; it takes 1 round to %s", rounds, Span(MaxRounds))
	}
	activity, err := checkActivity(activity)
	if err != nil {
		return err
	}
	duelists, err := d.named(names)
	for _, before := range duelists {
		d.replace(before, aged(before, rounds, activity))
	}
	return err
}

// named returns each of these duelists once, or all of them.
func (d *Draft) named(names []string) ([]engine.Duelist, error) {
	if len(names) == 0 {
		return d.st.Duelists()
	}
	var duelists []engine.Duelist
	seen := map[string]bool{}
	for _, name := range names {
		duelist, err := d.st.Duelist(name)
		if err != nil {
			return nil, err
		}
		if !seen[duelist.Name] {
			seen[duelist.Name], duelists = true, append(duelists, duelist)
		}
	}
	return duelists, nil
}

// Import saves duelists that have been checked, each in place of any with its name.
// With only set, everyone else is removed.
func (d *Draft) Import(duelists []engine.Duelist, only bool) error {
	saved, err := d.st.Duelists()
	if err != nil {
		return err
	}
	others := map[string]engine.Duelist{}
	for _, duelist := range saved {
		others[keys.Slug(duelist.Name)] = duelist
	}
	for _, after := range duelists {
		if before, found := others[keys.Slug(after.Name)]; found {
			d.replace(before, after)
		} else {
			d.changes = append(d.changes, duel.Change{After: &after})
		}
		delete(others, keys.Slug(after.Name))
	}
	if !only {
		return CheckSize(len(duelists) + len(others))
	}
	for _, slug := range slices.Sorted(maps.Keys(others)) {
		if err := d.remove(others[slug]); err != nil {
			return err
		}
	}
	return nil
}
