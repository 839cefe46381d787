package spirit

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// theBook is the body of the mind that guards the Book.
const theBook = "the Book"

// Settle writes spoils, growth, the Book's doings and drained Power into the records.
func (r *Rules) Settle(s State, party [2]*engine.Duelist, log *engine.Log) {
	for _, seat := range engine.Seats {
		if willpower(party[seat].Values).IsZero() {
			setWillpower(party[seat], r.minds[seat].willpower)
		}
	}
	if winner := s.Winner.Seat(); winner != engine.Nobody && !r.walkover() && !s.Spoils.has(unearned) {
		r.grow(winner, party[winner], log)
		if r.book {
			settleBook(winner, party, log)
		}
		for move := range engine.Move(len(spoils)) {
			if s.Spoils.has(move) {
				s.Spoils.inflict(move, party[winner], party[winner.Other()])
			}
		}
	}
	for _, seat := range engine.Seats {
		party[seat].Drain(powerKey, int(s.Power[seat]), fullPower(party[seat]))
	}
}

// keep gives a record with no Willpower the one that it duels with.
func keep(d *engine.Duelist, side keys.Values) map[string]int {
	if willpower(d.Values).IsZero() {
		setWillpower(d, willpower(side))
	}
	return map[string]int{powerKey: fullPower(d)}
}

func fullPower(d *engine.Duelist) int { return willpower(d.Full()).Int() }

// setWillpower leaves the old table alone, since a set-up may share it.
func setWillpower(d *engine.Duelist, value keys.Value) {
	d.Values = d.Values.With(keys.Values{WillpowerKey: value})
}

// growthTable holds the rate of growth, as 1 in so many, from each Willpower up.
var growthTable = [...]struct{ from, oneIn int64 }{{1, 2}, {17, 5}, {19, 10}, {21, 20}, {23, 50}, {26, 100}}

// growth is rate x min(1, (loser's / winner's)^2).
func growth(winner, loser int64) *big.Rat {
	var oneIn int64
	for _, band := range growthTable {
		if winner >= band.from {
			oneIn = band.oneIn
		}
	}
	loser = min(loser, winner)
	return big.NewRat(loser*loser, oneIn*winner*winner)
}

func (r *Rules) grow(seat engine.Seat, d *engine.Duelist, log *engine.Log) {
	most := r.minds[seat].limit
	if limited(d.Values) {
		most = limit(d.Values) // a bruise lowers the duel's limit, but not the mind's own
	}
	gain := raise(d, growth(int64(r.minds[seat].willpower.Int()), int64(r.minds[seat.Other()].willpower.Int())), most)
	text := engine.Textf("%s gains %s Willpower, and now has %s.", d.Name, seat.Own("%s", keys.Rat(gain)), seat.Own("%s", d.Values[WillpowerKey]))
	if gain.Sign() == 0 {
		text = engine.Textf("%s gains no Willpower, being at the limit.", d.Name)
	}
	log.Add(engine.Event{Kind: engine.Note, Seat: seat, Reach: engine.Private, Text: text})
}

// raise adds to Willpower without passing most, and returns what it added.
func raise(d *engine.Duelist, gain *big.Rat, most int) *big.Rat {
	now := willpower(d.Values).Rat()
	room := new(big.Rat).Sub(big.NewRat(int64(most), 1), now)
	if room.Sign() <= 0 {
		return new(big.Rat)
	}
	if gain.Cmp(room) > 0 {
		gain = room
	}
	setWillpower(d, keys.Rat(now.Add(now, gain)))
	return gain
}

// wish adds 1 to Willpower below 16, and a tenth from 16 up.
func wish(d *engine.Duelist) error {
	now := willpower(d.Values)
	if now.IsZero() {
		return errors.New("a wish raises Willpower, and this duelist has none; give it a willpower first")
	}
	gain := big.NewRat(1, 10)
	if now.Int() < 16 {
		gain = big.NewRat(1, 1)
	}
	if raise(d, gain, limit(d.Values)).Sign() == 0 {
		return fmt.Errorf("a wish cannot raise Willpower past this duelist's limit of %d", limit(d.Values))
	}
	return nil
}

func settleBook(winner engine.Seat, party [2]*engine.Duelist, log *engine.Log) {
	reader, guardian := party[engine.Left], party[engine.Right]
	guardian.Body = theBook
	if winner == engine.Right {
		engine.SwapBodies(reader, guardian)
		return
	}
	effect := readTheBook(guardian.Name)
	addEffect(reader, effect)
	log.Add(engine.Event{Kind: engine.Note, Seat: engine.Left, Reach: engine.Private, Text: engine.Textf("%s %s.", reader.Name, effect.Note)})
}

func readTheBook(guardian string) engine.Effect {
	return engine.Effect{Name: "read the Book", Note: fmt.Sprintf("knows how to challenge, and %s never attacks it again", guardian)}
}

// admit keeps out a mind that is still beaten, and keeps a guardian from
// attacking a reader who has beaten it.
func admit(setup engine.Setup, seat engine.Seat, d engine.Duelist) error {
	if values := setup.Sides[seat]; values.Has(powerKey) && values[powerKey].Int() == 0 {
		return fmt.Errorf("%s has no Power left; let time pass or edit the roster", d.Name)
	}
	guardian := setup.Names()[engine.Right]
	if seat == engine.Left && setup.House[bookKey].Bool() && hasEffect(&d, readTheBook(guardian)) {
		return fmt.Errorf("%s has beaten %s, which never attacks that reader again; seat another guardian", d.Name, guardian)
	}
	return nil
}

func hasEffect(d *engine.Duelist, effect engine.Effect) bool {
	return slices.ContainsFunc(d.Effects, func(e engine.Effect) bool { return e.Name == effect.Name && e.Note == effect.Note })
}

// addEffect records an effect, unless it has no end and is there already.
func addEffect(d *engine.Duelist, effect engine.Effect) {
	if effect.Rounds > 0 || !hasEffect(d, effect) {
		d.Effects = append(d.Effects, effect)
	}
}

// inflict writes one spoil into the records.
func (p *Spoils) inflict(move engine.Move, winner, loser *engine.Duelist) {
	const roundsPerDay = 24 * engine.RoundsPerHour
	effect := engine.Effect{Name: spoils[move].name, Note: fmt.Sprintf("%s (by %s)", spoils[move].effect, winner.Name)}
	switch move {
	case done, search:
		return
	case switchBodies:
		engine.SwapBodies(winner, loser)
		return
	case wound:
		setWillpower(loser, willpower(loser.Values))
		// An effect knows how to lower numbers; this one is made part of the mind.
		loser.Values = engine.Duelist{Values: loser.Values, Effects: []engine.Effect{{Change: weaker(1)}}}.Full()
		return
	case stun:
		effect.Rounds = int(p.Stun)
	case bruise:
		setWillpower(loser, willpower(loser.Values))
		effect.Rounds, effect.Change = int(p.Bruise)*engine.RoundsPerHour, weaker(2)
	case meld:
		loser.PossessedBy = winner.Name
	case containment:
		loser.Body = "an object"
	case banish:
		loser.Body = "no body"
	case slumberMonth, slumberYear, slumberDecade, slumberCentury, slumberAge:
		effect.Rounds, effect.Bars = spoils[move].days*roundsPerDay, true
	case death:
		effect.Bars = true
	}
	addEffect(loser, effect)
}

func weaker(by int) map[string]int { return map[string]int{WillpowerKey: -by, intelligenceKey: -by} }

// recoverPower gives back 1 Power a round at rest, and otherwise 2 a turn.
func recoverPower(d *engine.Duelist, rounds int, activity engine.Activity) {
	points, period := 2, engine.RoundsPerTurn
	if activity == engine.Resting || activity == engine.Asleep {
		points, period = 1, 1
	}
	if full := fullPower(d); full > 0 {
		d.Regain(powerKey, full, points, period, rounds)
	}
}
