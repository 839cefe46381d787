package roster

import (
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
)

// OwnTracks returns a saved duelist's tracks as its player may see them between
// duels: those that its record decides, under any ruleset, unless it is hidden.
func OwnTracks(saved engine.Duelist) (tracks []engine.Track) {
	if saved.Values[engine.HiddenKey].Bool() {
		return nil
	}
	for _, rules := range rulesets.All {
		for _, seat := range engine.Seats {
			usual := tracksWith(rules, seat, nil)
			for _, track := range tracksWith(rules, seat, rules.Takes(seat, saved)) {
				own := saved.Current().Has(track.Key) || !slices.Contains(usual, track)
				if own && track.Key != "" && !slices.ContainsFunc(tracks, func(t engine.Track) bool { return t.Key == track.Key }) {
					tracks = append(tracks, full(track, rules, seat, saved))
				}
			}
		}
	}
	return tracks
}

// full sets a track's Full to what it would be with no drain. Some rulesets take the level at which a
// duel begins as full.
func full(track engine.Track, rules *engine.Ruleset, seat engine.Seat, saved engine.Duelist) engine.Track {
	saved.Now = nil
	for _, unhurt := range tracksWith(rules, seat, rules.Takes(seat, saved)) {
		if unhurt.Key == track.Key {
			track.Full = max(unhurt.Full, track.Full)
		}
	}
	return track
}

// tracksWith returns the tracks that a duelist with these values would have in a ruleset's example, or
// nil if the ruleset refuses them.
func tracksWith(rules *engine.Ruleset, seat engine.Seat, values keys.Values) []engine.Track {
	example := duelfile.Example(rules).Clone()
	example.Sides[seat] = values
	setup, err := rules.Resolve(example, nil)
	if err != nil {
		return nil
	}
	state, _ := rules.New(setup) // Resolve has just tried it
	return state.Standing(seat).Tracks
}
