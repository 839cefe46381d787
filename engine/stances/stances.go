// Package stances is a duel of secret stances, after Idle Cartulary's psionic
// duels for Advanced Fantasy Dungeons, on the blog Playful Void.
//
// Each turn both duelists choose in secret one of five stances that stand in a
// ring, or an open mind. Against another stance, a stance deals full damage,
// deals half, or is deflected. An open mind deals nothing and takes any blow in
// full, but on the next turn its opponent chooses first, in the open. Damage
// comes off psi, then hp.
//
// Our rulings:
//   - A stance deals full to the next in the ring and half, rounded up, to the
//     one after. The other two, and itself, deflect it.
//   - Damage is 2d6, psi 12 and hp 8 unless set. At 0 hp a duelist is beaten,
//     and both at 0 is a draw.
//   - Two open minds gain no foresight, and take 1 damage each.
//   - A vulnerable duelist makes no choice, takes any blow in full, and loses
//     any foresight. With both vulnerable the turn has no choice and no blow.
//   - Lost psi and hp stay lost until the GM restores them.
package stances

import (
	_ "embed"
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
)

const (
	psiKey    = "psi"
	hpKey     = "hp"
	damageKey = "damage"
)

var vocabulary = engine.Vocabulary{{Track: psiKey, Words: []string{"Psi", "psi"}}, {Track: hpKey, Words: []string{"HP", "hp"}}}

var stakes = Stakes{Gain: [...]string{Half: "half", Full: "full"}, Told: [...]string{Half: "half", Full: "full"}}

var duelistKeys = append(keys.Set{
	{Name: psiKey, Label: "Psi", Kind: keys.Number, Max: engine.MaxTrack, Default: keys.Int(12), Main: true,
		Help: "Damage comes off psi first."},
	{Name: hpKey, Label: "Hit points", Kind: keys.Number, Max: engine.MaxTrack, Default: keys.Int(8), Main: true,
		Help: "At 0 the duelist is beaten."},
	{Name: damageKey, Label: "Damage", Kind: keys.Dice, Default: keys.String("2d6"),
		Help: "What this duelist's full blow deals."},
}, NameKeys...)

//go:embed example.toml
var example string

//go:embed pictures.txt
var pictureSheet string

// Each icon has its own outline, so that they differ even at 3 mm: a dagger,
// waves, a burst, a wall, a weight and an eye.
var icons = engine.Icons(pictureSheet)

// Ruleset is stances.
var Ruleset = &engine.Ruleset{
	Name:          "stances",
	Summary:       "Outguess your opponent's stance, and wear down their psi.",
	Source:        "Idle Cartulary, Playful Void: psionic duels for Advanced Fantasy Dungeons",
	Duelist:       [2]keys.Set{duelistKeys, duelistKeys},
	House:         slices.Concat(RingKeys, vocabulary.Keys()),
	Example:       example,
	Version:       1,
	TurnsPerRound: 1,
	Keep:          keep,
	Exact:         true,
	Card: func(house keys.Values) []engine.CardSection {
		return append(Card(house, stakes), engine.CardSection{Heading: "Damage", Text: vocabulary.Wording(house).Say(
			"A full blow is 2d6 unless set; half rounds up. It comes off psi, then hp, and at 0 hp you are beaten. " +
				"Any other blow is deflected, and wrecks something nearby. Two open minds take 1 damage each.")})
	},
	New: func(setup engine.Setup) (engine.State, error) {
		r := &rules{ring: NewRing(setup, stakes), words: vocabulary.Wording(setup.House)}
		for seat, values := range setup.Sides {
			r.damage[seat] = values[damageKey].Roll()
			r.start.Psi[seat], r.start.HP[seat] = int16(values[psiKey].Int()), int16(values[hpKey].Int())
		}
		return engine.Begin(r, r.start.judged()), nil
	},
	Admit: func(setup engine.Setup, seat engine.Seat, d engine.Duelist) error {
		if setup.Sides[seat][hpKey].Int() == 0 {
			return fmt.Errorf("%s has no hit points left; restore them in the roster", d.Name)
		}
		return nil
	},
}

type rules struct {
	ring   *Ring
	damage [2]keys.Roll
	start  state
	words  engine.Wording
}

// state is a moment in a duel. Whatever no longer matters is zero, so that
// states with the same future are equal.
type state struct {
	Psi, HP [2]int16
	Strike  strike
	// Turn is already the next one while a strike is being rolled.
	Turn   Turn
	Winner engine.Outcome
	// Bonus counts in a roll of damage.
	Bonus engine.Bonuses `json:",omitzero"`
}

// strike is a blow whose damage is being rolled.
type strike struct {
	// Sum is the total of the first Rolled dice.
	Sum, Rolled int16
	Blow        Blow
	Seat        engine.Seat
}

func (r *rules) Wait(s state) engine.Wait {
	switch {
	case s.Winner != engine.Undecided:
		return engine.Wait{Winner: s.Winner}
	case s.Strike.Blow != NoBlow:
		seat := s.Strike.Seat
		return engine.Wait{Die: engine.Die{Label: "damage", Sides: uint8(r.damage[seat].Sides), Seat: seat, Private: true}}
	}
	return s.Turn.Wait()
}

func (r *rules) Moves(state, engine.Seat) []engine.Move { return r.ring.Moves() }

func (r *rules) Words(_ state, _ engine.Seat, move engine.Move) string { return r.ring.Words(move) }

func (r *rules) Prompt(s state, seat engine.Seat) engine.Prompt { return r.ring.Prompt(s.Turn, seat) }

func (r *rules) Choose(s state, moves [2]engine.Move, log *engine.Log) state {
	var verdict Verdict
	s.Turn, verdict = r.ring.Choose(s.Turn, moves, log)
	if verdict.Blow != NoBlow {
		s.Strike = strike{Blow: verdict.Blow, Seat: verdict.Striker}
	}
	if verdict.BothOpen {
		r.hurt(&s, engine.Left, 1, log)
		r.hurt(&s, engine.Right, 1, log)
	}
	return s.judged()
}

func (r *rules) Payoff(s state) engine.Payoff {
	var full, half [2]float64
	for seat, roll := range r.damage {
		full[seat] = max(float64(roll.Count*(roll.Sides+1))/2+float64(roll.Bonus+s.Bonus.Of(engine.Seat(seat))), 0)
		half[seat] = full[seat] / 2
	}
	return r.ring.Payoff(s.Turn, full, half)
}

func (r *rules) Commands(s state) []engine.Command {
	if !r.Wait(s).Chooses() {
		return nil
	}
	return s.Turn.Commands()
}

func (r *rules) Obey(s state, command engine.Command, log *engine.Log) state {
	switch {
	case command.Verb == engine.Yield:
		return s.won(command.Seat.Other().Wins())
	case command.Verb == engine.Bonus:
		s.Bonus.Obey(command)
	case command.Verb == Vulnerable:
		s.Turn, _ = r.ring.Expose(s.Turn, command.Seat, log)
	case command.Track == psiKey:
		s.Psi[command.Seat] = int16(command.Value)
	default:
		s.HP[command.Seat] = int16(command.Value)
	}
	return s.judged()
}

// judged ends the duel if anyone is at 0 hp.
func (s state) judged() state {
	if s.Winner != engine.Undecided {
		return s
	}
	if winner := engine.Beaten(s.HP[engine.Left] == 0, s.HP[engine.Right] == 0); winner != engine.Undecided {
		return s.won(winner)
	}
	return s
}

func (s state) won(winner engine.Outcome) state { return state{Psi: s.Psi, HP: s.HP, Winner: winner} }

func (r *rules) Standing(s state, seat engine.Seat) engine.Standing {
	return engine.Standing{Marks: append(s.Turn.Marks(seat), s.Bonus.Marks(seat)...), Tracks: []engine.Track{
		{Name: psiKey, Key: psiKey, Label: r.words.Say("Psi"), Absorbs: true, Style: engine.Gauge, Value: int(s.Psi[seat]), Full: int(r.start.Psi[seat])},
		{Name: hpKey, Key: hpKey, Label: r.words.Say("HP"), Style: engine.Gauge, Value: int(s.HP[seat]), Full: int(r.start.HP[seat])},
	}}
}

func (r *rules) Notes(s state) []engine.Text {
	if s.Winner != engine.Undecided {
		return []engine.Text{r.words.Textf("A saved duelist's lost psi and hp stay lost until you restore them in the roster.")}
	}
	return []engine.Text{"Duelists act last in a combat round. If one did something else earlier in it, make that one vulnerable before anyone chooses."}
}

// keep gives a record that lacks psi or hp the value that was set for this duel. It
// saves no default, which would replace the hit points that spiritworld works out from POW.
func keep(d *engine.Duelist, side keys.Values) map[string]int {
	defaults, full := duelistKeys.Defaults(), map[string]int{}
	for _, key := range []string{psiKey, hpKey} {
		if !d.Current().Has(key) && side[key].Int() != defaults[key].Int() {
			d.Values = d.Values.With(keys.Values{key: side[key]})
		}
		full[key] = defaults.With(d.Full())[key].Int()
		if level, drained := d.Now[key]; drained && level >= full[key] && !d.Values.Has(key) {
			full[key] = engine.MaxTrack // only the ruleset that drained it knows the full level
		}
	}
	return full
}

// Settle has nothing to write: a duel leaves only its losses.
func (r *rules) Settle(state, [2]*engine.Duelist, *engine.Log) {}

// Refill and Losses make this an engine.Attrition.
func (r *rules) Refill(s state) state {
	s.Psi = [2]int16{engine.Plenty, engine.Plenty}
	s.HP = s.Psi
	return s
}

// Losses is nil, since damage does not depend on psi or hp.
func (r *rules) Losses() engine.LossTable[state] { return nil }
