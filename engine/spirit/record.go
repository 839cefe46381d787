package spirit

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// theBook is the body of the mind that guards the Book.
const theBook = "the Book"

// Settle writes growth, the Book's doings and spoils into the records.
func (r *Rules) Settle(s State, party [2]*engine.Duelist, log *engine.Log) {
	winner := s.Winner.Seat()
	if winner == engine.Nobody || r.walkover() || s.Spoils.has(unearned) {
		return
	}
	var power [2]int
	for seat, d := range party {
		// A mind that is not saved has had no Willpower written down.
		if willpower(d.Values).IsZero() {
			setWillpower(d, r.minds[seat].willpower)
		}
		level, drained := d.Now[powerKey]
		if power[seat] = level; !drained {
			power[seat] = fullPower(d)
		}
	}
	r.grow(winner, party[winner], log)
	if r.book {
		settleBook(winner, party, log)
	}
	for move := range engine.Move(len(published)) {
		if s.Spoils.has(move) {
			r.inflict(s.Spoils, move, party[winner], party[winner.Other()])
		}
	}
	// A change of Willpower moves the full level, and leaves Power where it is.
	for seat, d := range party {
		d.Drain(powerKey, power[seat], fullPower(d))
	}
}

// keep gives a record with no Willpower the one that it duels with.
func keep(d *engine.Duelist, side keys.Values) map[string]int {
	if willpower(d.Values).IsZero() {
		setWillpower(d, willpower(side))
	}
	return map[string]int{powerKey: fullPower(d)}
}

func fullPower(d *engine.Duelist) int {
	full := d.Full()
	return min(willpower(full).Int(), limit(full))
}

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
		most = limit(d.Values) // a passing loss of Intelligence does not hold back growth
	}
	gain := raise(d, growth(int64(r.minds[seat].willpower.Int()), int64(r.minds[seat.Other()].willpower.Int())), most)
	text := engine.Textf("%s gains %s Willpower, and now has %s.", d.Name, seat.Own("%s", keys.Rat(gain)), seat.Own("%s", d.Values[WillpowerKey]))
	if gain.Sign() == 0 {
		text = engine.Textf("%s gains no Willpower, being at the limit.", d.Name)
	} else if !r.minds[seat].saved {
		text = engine.Textf("%s earns %s Willpower, which only a saved duelist keeps.", d.Name, seat.Own("%s", keys.Rat(gain)))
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
	effect := engine.Effect{Name: "read the Book", Kind: engine.BookRead, By: guardian.Name,
		Note: fmt.Sprintf("knows how to challenge, and %s never attacks it again", guardian.Name)}
	reader.Suffer(effect)
	log.Add(engine.Event{Kind: engine.Note, Seat: engine.Left, Reach: engine.Private, Text: engine.Textf("%s %s.", reader.Name, effect.Note)})
}

// bodies puts the right seat in the Book.
func bodies(setup engine.Setup) (in [2]string) {
	if setup.House[bookKey].Bool() {
		in[engine.Right] = theBook
	}
	return in
}

// admit keeps out a mind that is still beaten, and keeps a guardian from
// attacking a reader who has beaten it.
func admit(setup engine.Setup, seat engine.Seat, d engine.Duelist) error {
	if values := setup.Sides[seat]; values.Has(powerKey) && values[powerKey].Int() == 0 {
		return fmt.Errorf("%s has no Power left; let time pass or edit the roster", d.Name)
	}
	guardian := cmp.Or(setup.Sides[engine.Right][engine.DuelistKey].String(), setup.Names()[engine.Right])
	beaten := slices.ContainsFunc(d.Effects, func(e engine.Effect) bool { return e.Kind == engine.BookRead && e.By == guardian })
	if seat == engine.Left && setup.House[bookKey].Bool() && beaten {
		return fmt.Errorf("%s has beaten %s, which never attacks that reader again; seat another guardian", d.Name, guardian)
	}
	return nil
}

// inflict writes one spoil into the records.
func (r *Rules) inflict(p Spoils, move engine.Move, winner, loser *engine.Duelist) {
	const roundsPerDay = 24 * engine.RoundsPerHour
	effect := engine.Effect{Name: r.spoils[move].called(), By: winner.Name, Note: fmt.Sprintf("%s (by %s)", published[move].effect, winner.Name)}
	switch move {
	case done, search:
		return
	case switchBodies:
		engine.SwapBodies(winner, loser)
		return
	case wound:
		setWillpower(loser, willpower(loser.Values))
		// Full applies the loss as it would an effect's, and the result is kept for good.
		loser.Values = engine.Duelist{Values: loser.Values, Effects: []engine.Effect{{Change: weaker(1)}}}.Full()
		return
	case stun:
		effect.Rounds = int(p.Stun)
	case bruise:
		setWillpower(loser, willpower(loser.Values))
		effect.Rounds, effect.Change = int(p.Bruise)*engine.RoundsPerHour, weaker(2)
	case meld:
		effect.Kind = engine.Possession
	case containment:
		loser.Displace(effect, "an object")
		return
	case banish:
		loser.Displace(effect, "no body")
		return
	case slumberMonth, slumberYear, slumberDecade, slumberCentury, slumberAge:
		effect.Rounds, effect.Bars = published[move].days*roundsPerDay, true
	case death:
		effect.Bars = true
	}
	loser.Suffer(effect)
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
