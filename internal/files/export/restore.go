package export

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee/duel"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store"
)

// The limits of a backup, in bytes.
const (
	// MaxBackup is the size of the largest file. Whoever receives one enforces it.
	MaxBackup = 256 << 20
	// The rest are measured once it is unzipped. A duel, and the roster, must fit in memory.
	maxLine     = 1 << 20
	maxPart     = 64 << 20
	maxUnzipped = 4 << 30
)

// Restored is what a restore brought back.
type Restored struct {
	Duelists int `json:"duelists"`
	Duels    int `json:"duels"`
	// Kept names the file in the data folder that holds what was replaced.
	Kept string `json:"kept"`
}

// Restore puts a backup in place of all that a store holds, once all of it has
// been checked. A fault in the backup wraps store.ErrUnfit.
func Restore(st *store.Store, r io.Reader) (Restored, error) {
	zipped, err := gzip.NewReader(r)
	if err != nil {
		return Restored{}, errNoBackup
	}
	in := &reader{lines: bufio.NewScanner(zipped)}
	in.lines.Buffer(nil, maxLine)
	settings, duelists, err := in.opening()
	if err != nil {
		return Restored{}, err
	}
	done := Restored{Duelists: len(duelists)}
	done.Kept, err = st.Restore(settings, duelists, func(yield func(duel.History, error) bool) {
		var last duel.History
		for in.more() {
			var err error
			if last, err = in.duel(); !yield(last, err) {
				return
			}
			done.Duels++
		}
		if err := in.finish(last); err != nil {
			yield(duel.History{}, err)
		}
	})
	return done, err
}

var errNoBackup = fmt.Errorf("this file %w: it is not a backup from the GM's page or from duelbox backup", store.ErrUnfit)

// reader reads a backup a line at a time.
type reader struct {
	lines       *bufio.Scanner
	line        int
	part, total int64
}

func (r *reader) fault(err error) error {
	return fmt.Errorf("the backup %w, and nothing was changed: line %d: %w", store.ErrUnfit, r.line, err)
}

// more moves on to the next line, and reports whether there is one.
func (r *reader) more() bool {
	r.line++
	return r.lines.Scan()
}

// decode reads the current line.
func decode[T any](r *reader, into *T) error {
	size := int64(len(r.lines.Bytes()))
	r.part, r.total = r.part+size, r.total+size
	switch {
	case r.lines.Err() != nil:
		return r.damage()
	case r.part > maxPart || r.total > maxUnzipped:
		return r.fault(fmt.Errorf("unzipped, it is over the limit of %d MiB for the roster or a duel, or %d GiB in all", maxPart>>20, maxUnzipped>>30))
	}
	if err := json.Unmarshal(r.lines.Bytes(), into); err != nil {
		return r.fault(err)
	}
	return nil
}

// next reads a line that must be there.
func next[T any](r *reader, into *T) error {
	if !r.more() {
		return r.damage()
	}
	return decode(r, into)
}

func (r *reader) damage() error {
	err := r.lines.Err()
	if err == nil {
		err = io.ErrUnexpectedEOF
	}
	return r.fault(fmt.Errorf("the file is damaged or cut short (%w)", err))
}

func (r *reader) opening() (store.Settings, []engine.Duelist, error) {
	var first opening
	if err := next(r, &first); r.lines.Err() != nil {
		return store.Settings{}, nil, err
	}
	if first.Format > store.Format {
		return store.Settings{}, nil, r.fault(fmt.Errorf("%w; upgrade this one", store.ErrNewer))
	}
	if first.Format < 1 {
		return store.Settings{}, nil, errNoBackup
	}
	if err := decode(r, &first); err != nil {
		return store.Settings{}, nil, err
	}
	// A remembered set-up is only a convenience, so one that is no longer legal is dropped.
	maps.DeleteFunc(first.Settings.LastSetups, func(name string, setup engine.Setup) bool {
		rules, err := rulesets.Find(name)
		if err == nil {
			_, err = rules.Check(setup)
		}
		return err != nil
	})
	var duelists []engine.Duelist
	seen := map[string]bool{}
	for range first.Duelists {
		var d engine.Duelist
		if err := next(r, &d); err != nil {
			return store.Settings{}, nil, err
		}
		// It is restored as it is, so that the last duel's end can still be undone.
		_, err := roster.Check(d)
		if err == nil && seen[keys.Slug(d.Name)] {
			err = errors.New("it is there twice")
		}
		if err != nil {
			return store.Settings{}, nil, r.fault(fmt.Errorf("duelist %s: %w", keys.Quote(d.Name), err))
		}
		seen[keys.Slug(d.Name)], duelists = true, append(duelists, d)
	}
	return first.Settings, duelists, nil
}

// duel reads the duel whose heading is the current line.
func (r *reader) duel() (duel.History, error) {
	r.part = 0
	var head heading
	if err := decode(r, &head); err != nil {
		return duel.History{}, err
	}
	for _, name := range head.Record.Setup.Names() {
		if _, err := (keys.Key{Kind: keys.Text, Max: keys.MaxName}).Check(keys.String(name)); err != nil {
			return duel.History{}, r.fault(fmt.Errorf("a duelist's name: %w", err))
		}
	}
	if head.Steps > store.MaxSteps {
		return duel.History{}, r.fault(fmt.Errorf("a duel has more than the limit of %d steps", store.MaxSteps))
	}
	history := duel.History{Record: head.Record}
	for range head.Steps {
		var step duel.Step
		if err := next(r, &step); err != nil {
			return duel.History{}, err
		}
		history.Steps = append(history.Steps, step)
	}
	return history, nil
}

// finish checks that the file ended well, and that the box can show its last
// duel. Rules trust their own states, and panic on one that play cannot reach.
func (r *reader) finish(last duel.History) (err error) {
	if r.lines.Err() != nil {
		return r.damage()
	}
	defer func() {
		if recover() != nil {
			err = r.fault(fmt.Errorf("duel %d is not in a state that its rules know", last.Record.ID))
		}
	}()
	if len(last.Steps) > 0 {
		if d, err := duel.Resume(last, nil); err == nil {
			d.View(engine.GM)
		}
	}
	return nil
}
