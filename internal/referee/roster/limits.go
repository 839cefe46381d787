package roster

import (
	"duelbox/engine"
	"duelbox/engine/keys"
)

// MaxDuelists is the most duelists that can be added or imported.
const MaxDuelists = 5000

// MaxEffects is the most effects that one duelist can have.
const MaxEffects = 1000

// CheckSize refuses a roster of more than MaxDuelists.
func CheckSize(duelists int) error {
	if duelists > MaxDuelists {
		return keys.Errorf(engine.DuelistKey, "that makes more than the limit of %d duelists", MaxDuelists)
	}
	return nil
}
