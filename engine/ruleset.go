package engine

import (
	"cmp"
	"slices"
	"sync"

	"duelbox/engine/keys"
)

// Ruleset is all that the rest of the program knows of one set of rules.
type Ruleset struct {
	Name    string `json:"name"`
	Summary string `json:"summary"` // one short sentence
	Source  string `json:"source"`
	// Roles names the seats where they differ, as "Caster" and "Target".
	Roles [2]string `json:"roles"`
	// Duelist is each seat's keys, apart from those that every duelist has.
	Duelist [2]keys.Set `json:"-"`
	House   keys.Set    `json:"-"`
	Presets Presets     `json:"presets,omitempty"`
	// Example is a duel file, which also fills in the box's menu at first.
	Example string `json:"-"`
	// Occasion names the house keys that describe one duel and not a campaign, such
	// as the name of a spell. They are not carried from one set-up to the next.
	Occasion []string `json:"occasion,omitempty"`
	// Card returns the printed reference under some house rules, which have been
	// checked and may be nil.
	Card func(house keys.Values) []CardSection `json:"-"`
	// Version numbers the layout of the ruleset's saved state, from 1.
	Version int `json:"-"`
	// TurnsPerRound is how many turns make one game round.
	TurnsPerRound int `json:"-"`
	// Purposes has the words shown for each Die.Label that is not shown as it is.
	Purposes map[string]string `json:"-"`
	// Exact is set when the states are few enough for exact odds.
	Exact bool `json:"exact"`
	// New starts a duel from a resolved set-up: each value has been checked
	// against its key, and defaults are filled in. It checks how the values fit
	// together, and reports a fault with Seat.Errorf or keys.Errorf.
	New func(Setup) (State, error) `json:"-"`
	// Infer, if set, returns values that follow from a side's others, and that
	// replace any it has. The side holds its preset's and its saved duelist's values,
	// but no defaults yet. Own is only what the set-up itself gives.
	Infer func(side, own keys.Values) keys.Values `json:"-"`
	// Bodies, if set, names a body that each seat's mind must be in, such as the
	// Book, or "" for any. No other mind may be in that body.
	Bodies func(setup Setup) [2]string `json:"-"`
	// Admit, if set, says why a saved duelist's past keeps it from this seat of
	// a resolved set-up, or returns nil.
	Admit func(setup Setup, seat Seat, d Duelist) error `json:"-"`
	// Keep prepares a saved duelist's record to store the levels of its tracks.
	// If the record lacks a number that recovery needs, such as its full PSPs, Keep
	// copies that from the resolved side. It returns the full level for each Track.Key.
	Keep func(d *Duelist, side keys.Values) map[string]int `json:"-"`
	// Recover, if set, lets game time heal a saved duelist, who may have none of
	// this ruleset's keys. With 0 rounds it only forgets the levels that are full.
	Recover func(d *Duelist, rounds int, activity Activity) `json:"-"`
	// Boons are what the GM can grant a saved duelist between duels.
	Boons []Boon `json:"-"`

	seatKeys [2]keys.Set
	listKeys sync.Once
}

// Boon is a change to a saved duelist that the rules allow, such as a wish.
type Boon struct {
	Name, Help string
	// Grant makes the change, or says why it cannot.
	Grant func(d *Duelist) error
}

// Preset is a ready-made duelist.
type Preset struct {
	Name   string      `json:"name"`
	Values keys.Values `json:"values"`
	Note   string      `json:"note,omitempty"`
}

// Presets is a ruleset's ready-made duelists.
type Presets []Preset

// Of returns the preset that a duelist's values name. It has no Values if they name none.
func (ps Presets) Of(duelist keys.Values) Preset { return ps.named(duelist[PresetKey].String()) }

func (ps Presets) named(name string) Preset {
	for _, preset := range ps {
		if preset.Name == name {
			return preset
		}
	}
	return Preset{}
}

// CardSection is a part of a reference card: a heading, then text or a table.
type CardSection struct {
	Heading string
	Text    string
	// Rows starts with the table's head. A cell may have a picture.
	Rows [][]Symbol
	// Grid marks a big table of small numbers, which is printed on a page of its own.
	Grid bool
}

// Row makes a row of a card's table from plain words.
func Row(labels ...string) []Symbol {
	row := make([]Symbol, len(labels))
	for i, label := range labels {
		row[i].Label = label
	}
	return row
}

// Bot names a computer opponent.
type Bot string

// The computer opponents.
const (
	Person Bot = ""
	Novice Bot = "novice"
	Reader Bot = "reader"
	Master Bot = "master"
)

// The keys that every duelist has.
const (
	NameKey    = "name"
	DuelistKey = "duelist"
	PresetKey  = "preset"
	HiddenKey  = "hidden"
	BotKey     = "bot"
	DiceKey    = "dice"
)

// The values of DiceKey.
const (
	BoxDice   = "box"
	TableDice = "table"
)

// The words that BotKey and DiceKey take.
var (
	BotChoices  = []string{string(Novice), string(Reader), string(Master)}
	DiceChoices = []string{BoxDice, TableDice}
)

// Keys returns all of a seat's keys: the common ones, then the ruleset's own.
// The caller must not change them.
func (r *Ruleset) Keys(seat Seat) keys.Set {
	r.listKeys.Do(func() { r.seatKeys = [2]keys.Set{r.allKeys(Left), r.allKeys(Right)} })
	return slices.Clip(r.seatKeys[seat])
}

func (r *Ruleset) allKeys(seat Seat) keys.Set {
	common := keys.Set{
		{Name: NameKey, Label: "Name", Kind: keys.Text, Max: keys.MaxName, Main: true},
		{Name: DuelistKey, Label: "Saved duelist", Kind: keys.Text, Max: keys.MaxName, Main: true,
			Help: "A duelist in the roster, whose record the duel will change."},
	}
	preset := keys.Key{Name: PresetKey, Label: "Preset", Kind: keys.Word, Open: true, Main: true,
		Help: "A ready-made duelist, or a fresh copy of a saved one. Any other key overrides it."}
	for _, p := range r.Presets {
		preset.Choices = append(preset.Choices, p.Name)
	}
	return slices.Concat(common, keys.Set{preset}, r.Duelist[seat], keys.Set{
		{Name: BotKey, Label: "Box plays", Kind: keys.Word, Main: true,
			Choices: BotChoices,
			Help:    "A novice plays at random, a reader punishes habits, and a master cannot be outguessed."},
		{Name: DiceKey, Label: "Dice", Kind: keys.Word, Main: true, Choices: DiceChoices,
			Help: "With table, this seat rolls real dice and the box asks for each one."},
		{Name: HiddenKey, Label: "Hidden", Kind: keys.Flag, Main: true,
			Help: "Only the GM's page shows this duelist's numbers."},
	})
}

// Lasting returns house rules without those that describe one duel.
func (r *Ruleset) Lasting(house keys.Values) keys.Values {
	house = house.With()
	for _, name := range r.Occasion {
		delete(house, name)
	}
	return house
}

// Purpose says in a word or two what a die is rolled for.
func (r *Ruleset) Purpose(die Die) string { return cmp.Or(r.Purposes[die.Label], die.Label) }

// Preset returns the values of the preset of that name, if there is one.
func (r *Ruleset) Preset(name string) keys.Values {
	return r.Presets.named(name).Values
}
