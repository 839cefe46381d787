package roster

import (
	"maps"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// Import saves duelists that have been checked, each in place of any with its name.
// With only set, everyone else is removed.
func (d *Draft) Import(duelists []engine.Duelist, only bool) error {
	names := make([]string, len(duelists))
	for i, duelist := range duelists {
		names[i] = duelist.Name
	}
	return d.merge(names, only, func(i int, _ engine.Duelist) (engine.Duelist, error) { return duelists[i], nil })
}

// Update saves the rows of a spreadsheet. Someone who is already saved takes the
// values in their row, and keeps their other keys, their drain and their effects.
// With only set, everyone else is removed.
func (d *Draft) Update(rows []keys.Values, only bool) error {
	names := make([]string, len(rows))
	for i, row := range rows {
		names[i] = row[engine.NameKey].String()
	}
	return d.merge(names, only, func(i int, before engine.Duelist) (engine.Duelist, error) {
		row := rows[i].With()
		if before.Name != "" {
			delete(row, engine.NameKey)
		}
		after, err := edited(before, row, nil)
		// A sheet that shows a track as full, such as 60/60, does not heal it: the sheet may be older than the
		// drain.
		for name, level := range before.Now {
			if _, drained := after.Now[name]; !drained {
				putNumber(&after.Now, name, keys.Int(level))
			}
		}
		after.Banked = maps.Clone(before.Banked)
		recoverFor(&after, 0, engine.Resting) // no time passes; this drops the levels that are full
		return after, err
	})
}

// merge saves a duelist for each name, which build makes from the one who is
// saved under that name, or from an empty one.
func (d *Draft) merge(names []string, only bool, build func(i int, before engine.Duelist) (engine.Duelist, error)) error {
	saved, err := d.st.Duelists()
	if err != nil {
		return err
	}
	matches, err := matchNames(names, saved)
	if err != nil {
		return err
	}
	listed := map[engine.ID]bool{}
	for i, before := range matches {
		after, err := build(i, before)
		switch listed[before.ID] = true; {
		case err != nil:
			return err
		case before.Name == "":
			d.add(after)
		default:
			d.replace(before, after)
		}
	}
	for _, other := range saved {
		if only && !listed[other.ID] {
			d.remove(other)
		}
	}
	d.Undoable = "the import"
	return d.checkGrowth()
}

// matchNames returns the saved duelist for each name, or an empty one. Two names
// that look alike are two duelists only if both are saved already, exactly so.
func matchNames(names []string, saved []engine.Duelist) ([]engine.Duelist, error) {
	exact, alike := map[string]engine.Duelist{}, map[string]engine.Duelist{}
	for _, duelist := range saved {
		exact[duelist.Name], alike[keys.Slug(duelist.Name)] = duelist, duelist
	}
	matches, earlier := make([]engine.Duelist, len(names)), map[string]string{}
	for i, name := range names {
		slug := keys.Slug(name)
		match, found := exact[name]
		if twin, twice := earlier[slug]; twice && (!found || twin == name || exact[twin].Name == "") {
			return nil, keys.Errorf(engine.NameKey, "%s and %s are one name; keep one, or rename one", keys.Quote(twin), keys.Quote(name))
		}
		if !found {
			match = alike[slug]
		}
		matches[i], earlier[slug] = match, name
	}
	return matches, nil
}
