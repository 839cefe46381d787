package odds

import (
	"context"
	"errors"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
)

// Matchup is one saved duelist's outlook against a foe.
type Matchup struct {
	Duelist string `json:"duelist"`
	// Problem says why it cannot fight this duel. Result is then nil.
	Problem string `json:"problem,omitempty"`
	*Result
}

// Compare seats each named duelist in turn, as its record stands, in place of one
// side of a set-up that has not been resolved. A foe who is among them is left
// out. A fault in the rest of the set-up is returned as a *keys.Error.
func Compare(ctx context.Context, setup engine.Setup, seat engine.Seat, names []string, roster engine.Roster, options Options) ([]Matchup, error) {
	rules, err := rulesets.Find(setup.Rules)
	if err != nil {
		return nil, err
	}
	var (
		matchups []Matchup
		fault    error
		seated   bool
	)
	foe, progress := setup.Sides[seat.Other()][engine.DuelistKey].String(), options.Progress
	for i, name := range names {
		if _, isFoe := keys.Match(foe, []string{name}); isFoe && foe != "" {
			continue
		}
		setup.Sides[seat] = keys.Values{engine.DuelistKey: keys.String(name)}
		resolved, err := rules.Resolve(setup, roster)
		if err != nil {
			problem, own := problemOf(err, seat)
			if matchups = append(matchups, Matchup{Duelist: name, Problem: problem}); !own {
				fault = err
			}
			continue
		}
		if progress != nil {
			progress(i, len(names))
			options.Progress = func(done, total int) { progress(i*1000+int(1000*float64(done)/float64(total)), len(names)*1000) }
		}
		result, err := Of(ctx, resolved, options)
		if err != nil {
			return nil, err
		}
		matchups, seated = append(matchups, Matchup{Duelist: name, Result: &result}), true
	}
	if !seated && fault != nil {
		return nil, fault
	}
	return matchups, nil
}

// problemOf describes a set-up's fault, and reports whether it lies in this seat.
func problemOf(err error, seat engine.Seat) (problem string, own bool) {
	fault, ok := errors.AsType[*keys.Error](err)
	if !ok {
		return err.Error(), false
	}
	key, own := strings.CutPrefix(fault.Path, seat.String()+".")
	if key == engine.DuelistKey {
		return fault.Message, own
	}
	return key + ": " + fault.Message, own
}
