package roster

import (
	"duelbox/engine"
	"duelbox/engine/keys"
)

// The limits of what can be added, edited in or imported. A size is the bytes
// in an export. What is already stored may be above them, and can still be used
// and made smaller.
const (
	MaxDuelists    = 5000
	MaxSize        = 4 << 20
	MaxDuelistSize = 128 << 10
	MaxEffects     = 1000

	maxNotes  = 2000
	maxGroups = 10
)

// CheckSize refuses a roster of more than MaxDuelists.
func CheckSize(duelists int) error {
	if duelists > MaxDuelists {
		return keys.Errorf(engine.DuelistKey, "that makes more than the limit of %d duelists", MaxDuelists)
	}
	return nil
}

// checkGrowth refuses changes that take a duelist or the roster past a limit, or
// further past it. It reads the whole roster only if that grows.
func (d *Draft) checkGrowth() error {
	added, grown := 0, 0
	for _, change := range d.Changes {
		var sizeBefore, effectsBefore int
		if change.Before != nil {
			added, sizeBefore, effectsBefore = added-1, len(TOML(*change.Before)), len(change.Before.Effects)
		}
		grown -= sizeBefore
		if change.After == nil {
			continue
		}
		name, size := keys.Quote(change.After.Name), len(TOML(*change.After))
		if len(change.After.Effects) > max(MaxEffects, effectsBefore) {
			return keys.Errorf(EffectsTable, "%s would have more than the limit of %d effects", name, MaxEffects)
		}
		if size > max(MaxDuelistSize, sizeBefore) {
			return keys.Errorf(EffectsTable, "%s would be larger than the limit of %d KiB; lift some effects, or shorten their notes", name, MaxDuelistSize>>10)
		}
		added, grown = added+1, grown+size
	}
	if added <= 0 && grown <= 0 {
		return nil
	}
	all, err := d.st.Duelists()
	if err != nil {
		return err
	}
	if err := CheckSize(len(all) + added); err != nil && added > 0 {
		return err
	}
	total := grown
	for _, duelist := range all {
		total += len(TOML(duelist))
	}
	if grown > 0 && total > MaxSize {
		return keys.Errorf(engine.DuelistKey, "that makes the roster larger than the limit of %d MiB; remove some duelists, or shorten their notes", MaxSize>>20)
	}
	return nil
}
