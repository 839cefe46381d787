package engine

// keepLevels writes the levels of a closing duel's tracks into the records.
func keepLevels[S comparable](rules Rules[S], s S, party [2]*Duelist) {
	keeper, ok := rules.(interface {
		Keep(seat Seat, d *Duelist) map[string]int
	})
	if !ok {
		return
	}
	for _, seat := range Seats {
		full := keeper.Keep(seat, party[seat])
		for _, track := range rules.Standing(s, seat).Own() {
			party[seat].Drain(track.Key, track.Value, full[track.Key])
		}
	}
}
