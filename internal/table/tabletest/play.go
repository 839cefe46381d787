package tabletest

import (
	"math/rand/v2"
	"slices"

	"duelbox/engine"
	"duelbox/hw"
)

// Presses returns presses that take a duel on from a view at rest, as eager
// players would: mostly attacking, and taking no spoils. It returns none if
// the duel is over or waits only for the box.
func Presses(view engine.View, random *rand.Rand) []hw.Button {
	if die := view.Die; die != nil {
		return []hw.Button{Button(die.Seat, 1+random.IntN(2))}
	}
	var presses []hw.Button
	for _, seat := range engine.Seats {
		side := view.Sides[seat]
		switch prompt := side.Prompt; {
		case prompt == nil || side.Locked || side.Bot != engine.Person:
		case prompt.Entry == engine.Menu:
			presses = append(presses, Button(seat, 6), Button(seat, 6))
		case prompt.Entry == engine.Code:
			for range prompt.Steps {
				// The first buttons are the cheapest, and the last is none.
				numbers := []int{1, 1, 2}
				if side.Again {
					numbers = []int{1, 6}
				}
				presses = append(presses, Button(seat, numbers[random.IntN(len(numbers))]))
			}
		case prompt.Open:
			presses = append(presses, Button(seat, 1+slices.IndexFunc(prompt.Options, func(o engine.Option) bool { return !o.Barred })))
		default:
			presses = append(presses, Button(seat, 1+random.IntN(engine.Buttons)))
		}
	}
	return presses
}

// PlayOut plays the duel to its end on the players' buttons.
func (b *Box) PlayOut(random *rand.Rand) {
	b.tb.Helper()
	const mostRounds = 2000
	for round := 0; !b.View().Over; round++ {
		if round == mostRounds {
			b.tb.Fatalf("the duel has not ended: %+v", b.View())
		}
		b.Press(Presses(b.View(), random)...)
		b.Rest()
	}
}
