package spiritworld

import "duelbox/engine"

// Deal takes a bid or a Spirit Screen of any size, where the buttons stop at mostByButtons.
func (r *rules) Deal(s state, seat engine.Seat, _ bool) engine.Hand {
	hand := r.Prompt(s, seat).Hand()
	points := func(least int) *engine.Amount {
		return &engine.Amount{Least: least, Most: engine.MaxTrack, Unit: r.words.Say("MP")}
	}
	if s.Stage == bidding {
		hand[0].Tiles = []engine.Tile{{Words: "bid", Symbol: engine.Symbol{Label: "Bid", Icon: icons["possess"]}, Amount: points(0)}}
	}
	for i, tile := range hand[0].Tiles {
		if tile.Words == words(castScreen) {
			hand[0].Tiles[i].Amount = points(1)
		}
	}
	return hand
}
