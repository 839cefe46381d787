package duel

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"

	"duelbox/engine"
)

// NewSeed returns a seed that nobody can guess.
func NewSeed() uint64 {
	var seed [8]byte
	_, _ = cryptorand.Read(seed[:]) // documented never to fail
	return binary.BigEndian.Uint64(seed[:])
}

// LostSeed stands in for the seed of a closed duel that another box played. If
// the duel is reopened, it draws a seed and logs NewDice.
const LostSeed uint64 = 0x6c6f_7374_7365_6564

// NewDice tells the table that a duel has another seed.
const NewDice engine.Text = "This duel was restored from another box's backup, so from here on the box's dice are new."

// luck returns the randomness that belongs to one place in one duel. It is
// derived, not drawn from a stream, so an undo or a restart cannot change it.
func luck(seed uint64, turn int, label string, count int) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%d/%d/%s/%d", seed, turn, label, count))))
}

func dieLabel(die engine.Die) string { return die.Seat.String() + " " + die.Label }

// boxFace is the box's roll of the die that is waited for.
func (s *draft) boxFace() int {
	die := s.state.Wait().Die
	label := dieLabel(die)
	return face(s.seed, s.Place.Turn, label, s.Place.Rolled[label], int(die.Sides))
}

// following returns a real die's number in its roll and the face before it, if the last step entered one like it.
func (d *Duel) following(die engine.Die) (number, after int) {
	label := dieLabel(die)
	rolled := d.last.Place.Rolled[label]
	if rolled == 0 || d.last.Undo || len(d.last.Events) > 0 || len(d.last.Input) != 1 {
		return 0, 0
	}
	entered, unread := Parse(d.last.Input[0])
	before, err := d.Step(d.last.Follows)
	if unread != nil || err != nil || entered.Verb != Roll || before.Place.Rolled[label] != rolled-1 {
		return 0, 0
	}
	return rolled + 1, entered.Value
}

func face(seed uint64, turn int, label string, count, sides int) int {
	return 1 + luck(seed, turn, label, count).IntN(sides)
}

func (d *Duel) next() error {
	if !d.Paused() {
		return errors.New("the box is not waiting to roll")
	}
	return d.step([]string{"gm next"}, func(step *draft) { step.roll(step.boxFace()) })
}

// roll goes on with the face of a real die.
func (d *Duel) roll(c Command) error {
	wait := d.Wait()
	switch {
	case c.Percentile && wait.Die.Sides != 100:
		return errRoll
	case !wait.Rolls():
		return errors.New("no die is needed now")
	case d.Paused():
		return errors.New("the box rolls this die: say gm next")
	case wait.Die.Private && d.Record.Setup.Hidden()[wait.Die.Seat] && (c.Value < 1 || c.Value > int(wait.Die.Sides)):
		return errors.New("that is not a face of this die")
	case c.Value < 1 || c.Value > int(wait.Die.Sides):
		return fmt.Errorf("that is not a face of this die, which shows 1 to %d", wait.Die.Sides)
	}
	return d.step([]string{fmt.Sprint("roll ", c.Value)}, func(step *draft) { step.roll(c.Value) })
}

// Percentile reads percentile dice as they lie: tens is 0, 10 ... 90 and units 0 to 9.
func Percentile(tens, units int) int {
	if tens+units == 0 {
		return 100
	}
	return tens + units
}
