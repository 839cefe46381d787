package table

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// open finds the duel to begin with.
func (t *Table) open() error {
	resumed := t.resume()
	switch asked := t.opts.Duel; {
	case asked != nil && (!t.opts.Once || digest(*asked) != t.settings.BootDuel):
		// Starting the same file again must not buy new rolls.
		if !resumed || t.duel.Record.Over || digest(*asked) != digest(t.duel.Record.Asked) {
			if err := t.start(*asked); err != nil {
				return err
			}
		}
		t.remember(func(s *store.Settings) {
			if s.Convention = false; t.opts.Once {
				s.BootDuel = digest(*asked)
			}
		})
	case t.opts.Convention || t.settings.Convention:
		t.enterConvention()
	case !resumed || t.duel.Record.Visit != nil && t.duel.Record.Over:
		t.offer(engine.Setup{})
	}
	return nil
}

func digest(setup engine.Setup) string {
	text, _ := json.Marshal(setup.Clone()) // nothing in a set-up can fail
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

// resume goes on with the latest stored duel, and reports whether there is one.
func (t *Table) resume() bool {
	history, ok, err := t.opts.Store.Last()
	var last *duel.Duel
	if ok && err == nil {
		last, err = duel.Resume(history, t.opts.Store.Duelist)
	}
	if err != nil {
		t.opts.Log.Error("cannot resume the last duel", "err", err)
	}
	if last == nil {
		return false
	}
	t.install(last)
	t.saved = len(last.Steps)
	return true
}

// reload starts afresh from a store that has been restored from a backup.
func (t *Table) reload() {
	t.settings, t.duel = t.opts.Store.Settings(), nil
	t.opts.Duel, t.opts.Convention = nil, false
	t.visit = visit{}
	t.alarms.clear(conventionAlarm)
	_ = t.open() // only a duel in the options can fail
	t.wake()
}

// prepare makes a duel, without putting it on the table.
func (t *Table) prepare(asked engine.Setup, roster engine.Roster) (*duel.Duel, error) {
	rules, err := rulesets.Find(asked.Rules)
	if err != nil {
		return nil, err
	}
	record := duel.Record{ID: t.opts.Store.NextID(), Seed: duel.NewSeed(), Started: time.Now().Truncate(time.Second)}
	if record.Asked, err = rules.Check(asked); err != nil {
		return nil, err
	}
	if record.Setup, err = rules.Resolve(asked, roster); err != nil {
		return nil, err
	}
	if t.opts.Seed != nil {
		record.Seed = *t.opts.Seed + t.seeded
	}
	return duel.New(record, t.opts.Store.Duelist)
}

// offer puts a duel of the default rules on the table. It is stored with its
// first step, so that a box which is only switched on writes nothing.
func (t *Table) offer(asked engine.Setup) {
	next, err := t.prepare(asked, t.opts.Store.Duelist)
	if err != nil {
		panic(err) // the default rules need no keys
	}
	t.install(next)
}

// start closes the open duel and starts another.
func (t *Table) start(asked engine.Setup) error {
	// A set-up with a fault must leave the open duel alone.
	if _, err := t.prepare(asked, t.rosterOnceClosed()); err != nil {
		return err
	}
	t.close()
	next, err := t.prepare(asked, t.opts.Store.Duelist)
	if err != nil {
		return err
	}
	t.install(next)
	t.save()
	t.remember(func(s *store.Settings) {
		if s.LastSetups == nil {
			s.LastSetups = map[string]engine.Setup{}
		}
		s.LastSetups[next.Record.Setup.Rules] = next.Record.Asked
	})
	return nil
}

// isOpen reports whether the duel on the table was stored and is not over.
func (t *Table) isOpen() bool { return t.duel != nil && t.saved > 0 && !t.duel.Record.Over }

// rosterOnceClosed is the roster as closing the open duel would leave it,
// which may be with a duelist who is not fit to start another.
func (t *Table) rosterOnceClosed() engine.Roster {
	var changes []duel.Change
	if t.isOpen() {
		history := duel.History{Record: t.duel.Record, Steps: slices.Clip(t.duel.Steps)}
		if trial, err := duel.Resume(history, t.opts.Store.Duelist); err == nil {
			trial.End()
			changes = trial.Last().Changes
		}
	}
	return func(name string) (engine.Duelist, error) {
		saved, err := t.opts.Store.Duelist(name)
		for _, change := range changes {
			if change.After != nil && change.After.Name == saved.Name {
				saved = *change.After
			}
		}
		return saved, err
	}
}

// close ends the duel on the table, if it is open.
func (t *Table) close() {
	if t.isOpen() {
		defer t.opts.Store.LockRoster()()
		t.duel.End()
		t.save()
	}
}

func (t *Table) install(next *duel.Duel) {
	t.stopThinking()
	t.endShow()
	t.serial++
	t.duel, t.saved, t.screens, t.players = next, 0, nil, [2]player{}
	t.paused, t.auto = false, false
}

// rematch starts the same duel again, with the seats played as they are now.
func (t *Table) rematch() error {
	asked, place := t.duel.Record.Asked.Clone(), t.duel.Last().Place
	for seat, side := range asked.Sides {
		delete(side, engine.BotKey)
		delete(side, engine.DiceKey)
		if bot := place.Bots[seat]; bot != engine.Person {
			side[engine.BotKey] = keys.String(string(bot))
		}
		if place.Real[seat] {
			side[engine.DiceKey] = keys.String(engine.TableDice)
		}
	}
	return t.start(asked)
}

// rematchOnScreen is a rematch asked for with buttons.
func (t *Table) rematchOnScreen() {
	if err := t.rematch(); err != nil {
		t.players = [2]player{}
		t.cannotStart(err, t.duel.Record.Setup.Hidden())
	}
}

// save stores the steps that are new. If that fails, play goes on and the
// store tries again.
func (t *Table) save() {
	if t.saved == 0 {
		t.seeded++
	}
	if err := t.opts.Store.Commit(t.duel.Record, t.saved, t.duel.Steps[t.saved:]); err != nil {
		t.opts.Log.Error("cannot save the duel", "err", err)
	}
	t.saved = len(t.duel.Steps)
	if t.duel.Record.Over {
		t.backUp()
	}
}

func (t *Table) backUp() {
	go func() {
		if err := t.opts.Store.Backup(); err != nil {
			t.opts.Log.Warn("cannot make a backup", "err", err)
		}
	}()
}
