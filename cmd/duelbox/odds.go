package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"time"

	"golang.org/x/term"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/odds"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/terminal/oddstable"
	"duelbox/internal/web/api"
)

// commandSize is the largest duel that the command solves exactly, as one side's tracks times the
// other's. A command has more memory to spare than the running box.
const commandSize = 100 * 100

var errInterrupted = errors.New("interrupted")

type oddsCommand struct {
	File  string `arg:"" name:"DUEL.toml" help:"The duel file."`
	JSON  bool   `help:"Print JSON: one object, or with --sweep or --group a list of them."`
	Sweep string `xor:"rows" placeholder:"KEY=FROM..TO" help:"Print a row for each value of a key, as in right.willpower=14..25."`
	Group string `xor:"rows" placeholder:"NAME" help:"Print a row for each saved duelist in a group, against the file's other side."`
	Seat  string `enum:"left,right" default:"left" help:"The seat that the group takes: left or right."`
	Seed  uint64 `placeholder:"N" help:"Simulate with other dice. The same seed gives the same result."`
	Duels *int   `placeholder:"N" help:"How many duels to simulate where the odds cannot be exact (default: 10000, or fewer if they are very long)."`
	dataFlag
}

func (c *oddsCommand) Run(ctx context.Context) error {
	options := odds.Options{Seed: c.Seed, Size: commandSize}
	if c.Duels != nil {
		if options.Duels, options.Every = *c.Duels, true; options.Duels < 1 || options.Duels > odds.MaxDuels {
			return badInput{fmt.Errorf("--duels: %d will not do; it takes a whole number from 1 to %d", options.Duels, odds.MaxDuels)}
		}
	}
	file, err := c.loadDuel(ctx, c.File)
	if err != nil {
		return err
	}
	if c.Group != "" {
		return c.compare(ctx, file, options)
	}
	roster := savedDuelists(ctx, c.dataFlag)
	if c.Sweep != "" {
		return c.sweep(ctx, file, roster, options)
	}
	setup, err := file.Resolve(roster)
	if err != nil {
		return err
	}
	results, err := calculate(ctx, []engine.Setup{setup}, options)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(results[0])
	}
	_, err = fmt.Print(oddstable.Duel(setup.Rules, results[0]))
	return err
}

func (c *oddsCommand) sweep(ctx context.Context, file *duelfile.File, roster engine.Roster, options odds.Options) error {
	sweep, err := oddstable.ParseSweep(c.Sweep, file.Rules)
	if err != nil {
		return badInput{fmt.Errorf("--sweep: %w", err)}
	}
	setups, err := sweep.Setups(file, roster)
	if err != nil {
		return err
	}
	results, err := calculate(ctx, setups, options)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(sweep.Rows(results))
	}
	_, err = fmt.Print(sweep.Table(file.Rules.Name, results))
	return err
}

func (c *oddsCommand) compare(ctx context.Context, file *duelfile.File, options odds.Options) error {
	list, err := get[api.Roster](ctx, c.dataFlag, "/api/roster", url.Values{"group": {c.Group}})
	if err != nil {
		return err
	}
	var names []string
	var group string // as its members spell it
	for _, duelist := range list.Duelists {
		names = append(names, duelist.Name)
		group, _ = keys.Match(c.Group, duelist.Groups)
	}
	seat, _ := engine.ParseSeat(c.Seat) // the flag takes only seats
	meter := newProgressMeter()
	options.Progress = func(done, total int) { meter.show(float64(done) / float64(total)) }
	matchups, err := odds.Compare(ctx, file.Setup, seat, names, savedDuelists(ctx, c.dataFlag), options)
	meter.erase()
	switch {
	case ctx.Err() != nil:
		return errInterrupted
	case err != nil:
		return file.Locate(err)
	case len(matchups) == 0:
		return badInput{fmt.Errorf("--group: %s has nobody in it but the foe", group)}
	case c.JSON:
		return json.NewEncoder(os.Stdout).Encode(matchups)
	}
	_, err = fmt.Print(oddstable.Group(file.Rules.Name, group, seat, matchups))
	return err
}

// calculate works out each set-up's odds, showing how far it has got.
func calculate(ctx context.Context, setups []engine.Setup, options odds.Options) ([]odds.Result, error) {
	meter := newProgressMeter()
	defer meter.erase()
	results := make([]odds.Result, len(setups))
	for i, setup := range setups {
		options.Progress = func(done, total int) { meter.show((float64(i) + float64(done)/float64(total)) / float64(len(setups))) }
		options.Progress(0, 1)
		var err error
		if results[i], err = odds.Of(ctx, setup, options); ctx.Err() != nil {
			return nil, errInterrupted
		} else if err != nil {
			return nil, err
		}
	}
	return results, nil
}

// progressMeter rewrites one line of a terminal, and elsewhere adds a line now
// and then, so that a short run leaves standard error empty.
type progressMeter struct {
	terminal, drawn bool
	shown           time.Time
}

func newProgressMeter() *progressMeter {
	return &progressMeter{terminal: term.IsTerminal(int(os.Stderr.Fd())), shown: time.Now()}
}

func (m *progressMeter) show(done float64) {
	period, format := 3*time.Second, "working: %.0f%%\n"
	if m.terminal {
		period, format = 100*time.Millisecond, "\rworking: %3.0f%%"
	}
	if time.Since(m.shown) >= period {
		fmt.Fprintf(os.Stderr, format, 100*done)
		m.shown, m.drawn = time.Now(), true
	}
}

func (m *progressMeter) erase() {
	if m.terminal && m.drawn {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
}
