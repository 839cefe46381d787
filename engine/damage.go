package engine

import "slices"

// Damage returns the Sets that take an amount off a seat's ith track. What a
// track that Absorbs cannot take comes off the next.
func Damage(seat Seat, tracks []Track, i, amount int) (sets []Command) {
	for _, track := range tracks[i:] {
		taken := min(amount, track.Value-track.Min)
		sets = append(sets, Command{Verb: Set, Seat: seat, Track: track.Name, Value: track.Value - taken})
		if amount -= taken; amount == 0 || !track.Absorbs {
			break
		}
	}
	return sets
}

// Own returns the tracks that belong to the duelist and not to the pair. Damage
// from outside the duel comes off one of them.
func (s Standing) Own() []Track {
	return slices.DeleteFunc(slices.Clone(s.Tracks), func(t Track) bool { return t.Key == "" })
}
