package bot

import (
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
)

// guess is the duel that a bot imagines when its opponent's numbers are hidden.
type guess struct {
	hidden engine.Seat
	setup  engine.Setup
	start  engine.State
}

// newGuess seats a stand-in for the hidden duelist: the bot's own double, or
// else one from the ruleset's example. It takes the first with the same kinds of
// track, which anyone can see, and returns nil if there is none.
func newGuess(setup, example engine.Setup, hidden engine.Seat) *guess {
	rules, err := rulesets.Find(setup.Rules)
	if err != nil {
		return nil
	}
	actual, err := rules.New(setup)
	if err != nil {
		return nil
	}
	for _, standIn := range []keys.Values{setup.Sides[hidden.Other()], example.Sides[hidden], example.Sides[hidden.Other()]} {
		g := guess{hidden: hidden, setup: setup.Clone()}
		g.setup.Sides[hidden] = standIn.With()
		for _, side := range g.setup.Sides {
			delete(side, engine.DuelistKey) // their numbers are already filled in
		}
		if g.setup, err = rules.Resolve(g.setup, nil); err != nil {
			continue
		}
		if g.start, err = rules.New(g.setup); err == nil && slices.EqualFunc(
			g.start.Standing(hidden).Tracks, actual.Standing(hidden).Tracks,
			func(a, b engine.Track) bool { return a.Name == b.Name }) {
			return &g
		}
	}
	return nil
}

// imagine returns the state with the stand-in in the hidden seat. Each of its
// hidden tracks is level with the bot's own of that name, or else untouched.
func (g *guess) imagine(state engine.State) (engine.State, bool) {
	imagined, err := g.start.Load(state.Save())
	if err != nil {
		return nil, false
	}
	imagined = imagined.Forget(g.hidden)
	own := state.Standing(g.hidden.Other()).Tracks
	for _, track := range g.start.Standing(g.hidden).Tracks {
		if track.Style == engine.Tally {
			continue
		}
		if i := slices.IndexFunc(own, func(t engine.Track) bool { return t.Name == track.Name }); i >= 0 {
			track.Value = own[i].Value
		}
		imagined = imagined.Obey(engine.Command{Verb: engine.Set, Seat: g.hidden, Track: track.Name, Value: track.Value}, nil)
	}
	wait := imagined.Wait()
	return imagined, wait.Winner == engine.Undecided && wait.Choice[g.hidden.Other()]
}
