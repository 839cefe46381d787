package referee

import (
	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// records is the roster as duels read it on the loop. It decodes a duelist once
// for each revision, and knows of the changes that are about to be committed.
type records struct {
	*store.Store
	revision uint64
	// known holds nil for a duelist who is about to be removed.
	known map[engine.ID]*engine.Duelist
}

func (c *records) current() map[engine.ID]*engine.Duelist {
	if revision := c.RosterRevision(); c.known == nil || revision != c.revision {
		c.revision, c.known = revision, map[engine.ID]*engine.Duelist{}
	}
	return c.known
}

// ByID returns a copy of a saved duelist, if there is one.
func (c *records) ByID(id engine.ID) (engine.Duelist, bool) {
	known := c.current()
	saved, found := known[id]
	if !found {
		if stored, ok := c.Store.ByID(id); ok {
			saved, known[id] = &stored, &stored
		}
	}
	if saved == nil {
		return engine.Duelist{}, false
	}
	return saved.Clone(), true
}

// Duelist returns a copy of the saved duelist with this name, or the store's error.
func (c *records) Duelist(name string) (engine.Duelist, error) {
	if saved, ok := c.ByID(c.IDOf(name)); ok {
		return saved, nil
	}
	return c.Store.Duelist(name)
}

// expect notes changes that the next commit will make.
func (c *records) expect(changes []duel.Change) {
	known := c.current()
	for _, change := range changes {
		known[change.ID()] = change.After
	}
}
