package spirit

import (
	"duelbox/engine"
	"duelbox/engine/keys"
)

// WillpowerKey is the key of a duelist's Willpower.
const WillpowerKey = "willpower"

const (
	powerKey        = "power"
	levelKey        = "level"
	intelligenceKey = "intelligence"
	planeKey        = "plane"

	maxWillpower = 99
)

// plane is where a mind comes from.
type plane string

const (
	noPlane      plane = "none"
	upperPlane   plane = "upper"
	neutralPlane plane = "neutral"
	lowerPlane   plane = "lower"
)

var duelistKeys = keys.Set{
	{Name: WillpowerKey, Label: "Willpower", Kind: keys.Fraction, Min: 1, Max: maxWillpower, Main: true,
		Help: "Only the whole part counts in play. Left out, it is the most that level and Intelligence allow."},
	{Name: powerKey, Label: "Power", Kind: keys.Number, Max: maxWillpower, Level: true,
		Help: "Starts equal to Willpower. Set it lower for a mind that is already drained."},
	{Name: levelKey, Label: "Level", Kind: keys.Number, Min: 1, Max: 999,
		Help: "Or whole hit dice. With Intelligence, it gives the highest Willpower possible."},
	{Name: intelligenceKey, Label: "Int", Kind: keys.Number, Min: 1, Max: 999,
		Help: "Intelligence. With level, it gives the highest Willpower possible."},
	{Name: planeKey, Label: "Plane", Kind: keys.Word, Default: keys.String(string(noPlane)),
		Choices: []string{string(noPlane), string(upperPlane), string(neutralPlane), string(lowerPlane)},
		Help:    "Where the mind comes from, which suggests whether it accepts a challenge."},
}

var presets = engine.Presets{
	fiend("imp", 12, "below 14"),
	fiend("spinagon", 12, "below 14"),
	fiend("rutterkin", 12, "below 14"),
	fiend("red-abishai", 14, "14-16"),
	fiend("mezzoloth", 15, "15-17"),
	fiend("hamatula", 17, "17-18"),
	fiend("hezrou", 17, "17-23"),
	fiend("pit-fiend", 25, "25"),
	fiend("arcanoloth", 25, "25-26"),
	fiend("ultroloth", 26, "26"),
}

func fiend(name string, willpower int, published string) engine.Preset {
	return engine.Preset{Name: name, Note: "Willpower " + published,
		Values: keys.Values{WillpowerKey: keys.Int(willpower), planeKey: keys.String(string(lowerPlane))}}
}

// mind is a duelist as it entered the duel.
type mind struct {
	name      string
	willpower keys.Value
	// limit is the highest Willpower possible.
	limit int
	// power is what it started with.
	power int16
	plane plane
	saved bool
}

// NewRules reads a resolved set-up, and returns its rules and first state.
func NewRules(setup engine.Setup) (*Rules, State, error) {
	var start State
	house, err := readHouse(setup.House)
	if err != nil {
		return nil, start, err
	}
	rules := &Rules{house: house}
	for _, seat := range engine.Seats {
		values := setup.Sides[seat]
		m := mind{name: values[engine.NameKey].String(), willpower: willpower(values), limit: limit(values), plane: plane(values[planeKey].String())}
		m.saved = values.Has(engine.DuelistKey)
		power := keys.Values{powerKey: m.willpower}.With(values)[powerKey].Int()
		switch whole := m.willpower.Int(); {
		case whole == 0 && values.Has(levelKey):
			return nil, start, seat.Errorf(intelligenceKey, "missing; level gives a Willpower only with intelligence (1 to 999), so give that or willpower")
		case whole == 0:
			return nil, start, seat.Errorf(WillpowerKey, "missing; give a number from 1 to %d, a preset, or level and intelligence", maxWillpower)
		case whole > m.limit:
			return nil, start, seat.Errorf(WillpowerKey, "%d is too high; level %s and intelligence %s allow 1 to %d",
				whole, values[levelKey], values[intelligenceKey], m.limit)
		case power > whole && m.saved:
			power = whole // it was drained before its Willpower fell
		case power > whole:
			return nil, start, seat.Errorf(powerKey, "%d is above Willpower; it takes 0 to %d", power, whole)
		}
		m.power = int16(power)
		rules.minds[seat], start.Power[seat] = m, m.power
	}
	if rules.walkover() {
		rules.checkBeaten(&start, nil)
		start.Spoils.take(done)
	}
	return rules, start, nil
}

// capAtLimit holds a saved duelist's Willpower down to its limit, which a loss of
// levels or Intelligence may have lowered.
func capAtLimit(side, own keys.Values) keys.Values {
	if !own.Has(engine.DuelistKey) || own.Has(WillpowerKey) || willpower(side).Int() <= limit(side) {
		return nil
	}
	return keys.Values{WillpowerKey: keys.Int(limit(side))}
}

// walkover reports whether a mind came with no Power, so that nothing is fought or gained.
func (r *Rules) walkover() bool {
	return r.minds[engine.Left].power == 0 || r.minds[engine.Right].power == 0
}

// Unrated reports whether a duelist has no Willpower, preset or level.
func Unrated(values keys.Values) bool { return willpower(values).IsZero() && !values.Has(levelKey) }

// willpower is a duelist's own Willpower, or else its preset's, or else its
// limit. It is unset if the values give none.
func willpower(values keys.Values) keys.Value {
	if values.Has(WillpowerKey) {
		return values[WillpowerKey]
	}
	if preset := presets.Of(values).Values; preset != nil {
		return preset[WillpowerKey]
	}
	if limited(values) {
		return keys.Int(limit(values))
	}
	return keys.Value{}
}

func limited(values keys.Values) bool { return values.Has(levelKey) && values.Has(intelligenceKey) }

// limit is the highest Willpower that a duelist can have.
func limit(values keys.Values) int {
	if !limited(values) {
		return maxWillpower
	}
	return highestWillpower(values[levelKey].Int() + values[intelligenceKey].Int())
}

// limitTable holds the highest level + Int for Willpower 7, 8 and so on to 31.
var limitTable = [...]int{2, 3, 4, 6, 8, 10, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 24, 27, 31, 36, 42, 49, 57, 66, 76}

const lowestLimit = 7

func highestWillpower(sum int) int {
	for i, top := range limitTable {
		if sum <= top {
			return lowestLimit + i
		}
	}
	last := len(limitTable) - 1
	most, top, width := lowestLimit+last, limitTable[last], limitTable[last]-limitTable[last-1]
	for sum > top {
		width++
		top += width
		most++
	}
	return most
}
