// Package roster is what the GM can do to the saved duelists, written once for
// the box's menu, the page and the command line. A fault in the input is a
// *keys.Error.
package roster

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// Draft is a change to the roster that is being worked out, for the referee to make. Call only one of
// its methods that change something, since each reads the stored roster and would not see another's
// changes.
type Draft struct {
	Changes []duel.Change
	// Aged holds those for whom time passes, whether or not that changes them.
	Aged map[engine.ID]bool
	// Undoable names the change, as in "the import", if the GM may take it back.
	Undoable string

	st *store.Store
	// renamed maps a name that is gone to the new one, or to "".
	renamed map[string]string
}

// NewDraft returns a draft that changes nothing yet.
func NewDraft(st *store.Store) *Draft {
	return &Draft{st: st, Aged: map[engine.ID]bool{}, renamed: map[string]string{}}
}

// replace notes a change, unless it changes nothing.
func (d *Draft) replace(before, after engine.Duelist) {
	if after.ID = before.ID; !before.Equal(after) {
		d.Changes = append(d.Changes, duel.Change{Before: &before, After: &after})
	}
}

func (d *Draft) add(added engine.Duelist) {
	added.ID = duel.NewID()
	d.Changes = append(d.Changes, duel.Change{After: &added})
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
	d.add(added)
	return d.checkGrowth()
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
	return d.checkGrowth()
}

// rename makes all that refers to a duelist follow its new name.
func (d *Draft) rename(old string, renamed *engine.Duelist) error {
	// Another duelist may have been saved under a name that looks like the old one.
	if other, _ := d.st.Duelist(renamed.Name); !sameName(old, renamed.Name) || other.Name == renamed.Name {
		if err := d.checkFree(renamed.Name); err != nil {
			return err
		}
	}
	d.renamed[keys.Slug(old)] = renamed.Name
	if sameName(renamed.Body, old) {
		renamed.Body = ""
	}
	all, err := d.st.Duelists()
	for _, before := range all {
		after := before.Clone()
		for _, reference := range after.References() {
			if *reference != "" && sameName(*reference, old) && before.Name != old {
				*reference = renamed.Name
			}
		}
		d.replace(before, after)
	}
	return err
}

// FollowInSetups updates the menu's remembered set-ups: it renames a duelist in them, and forgets one
// whose duelist was removed.
func (d *Draft) FollowInSetups(settings *store.Settings) {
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
	d.remove(before)
	d.Undoable = "the removal of " + before.Name
	return nil
}

func (d *Draft) remove(before engine.Duelist) {
	d.Changes, d.renamed[keys.Slug(before.Name)] = append(d.Changes, duel.Change{Before: &before}), ""
}

// Restore fills all the tracks of these duelists. Their effects stay.
func (d *Draft) Restore(names ...string) error {
	if len(names) == 0 {
		return keys.Errorf(engine.NameKey, "missing; give a duelist or a group")
	}
	duelists, err := d.named(names)
	for _, before := range duelists {
		after := before
		after.Now, after.Banked = nil, nil
		d.replace(before, after)
	}
	return err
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

// TakeBack undoes the last import, removal or passing of time, unless one of its duelists has changed since.
func (d *Draft) TakeBack() error {
	last, ok, err := d.st.LastChange()
	if err != nil || !ok {
		return cmp.Or(err, fmt.Errorf("%w: there has been no import, removal or passing of time", ErrCannotUndo))
	}
	for _, change := range last.Changes {
		var now engine.Duelist
		if change.After != nil {
			now, ok = d.st.ByID(change.After.ID)
			ok = ok && now.Equal(*change.After)
		} else {
			ok = !d.st.HasDuelist(change.Before.Name)
		}
		if !ok {
			return fmt.Errorf("%w: %s's record has changed since %s; edit the roster instead", ErrCannotUndo, cmp.Or(change.After, change.Before).Name, last.What)
		}
		d.Changes = append(d.Changes, duel.Change{Before: change.After, After: change.Before})
	}
	return nil
}

// ErrCannotUndo is wrapped by a refusal of TakeBack.
var ErrCannotUndo = errors.New("nothing was undone")
