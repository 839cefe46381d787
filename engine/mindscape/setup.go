package mindscape

import (
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// The keys. Those that end in a dot are tables.
const (
	wisdomKey     = "wisdom"
	pspKey        = "psp"
	initiativeKey = "initiative"
	imageryKey    = "imagery"
	surprisedKey  = "surprised"
	levelKey      = "level"
	scoreKey      = "score"
	scoresKey     = "scores."
	modifiersKey  = "modifiers."
)

var knownKey = [2]string{attack: "harbingers", defense: "constructs"}

const (
	leastModifier = -99
	leastLevel    = 3
)

var duelistKeys = func() keys.Set {
	all := span(firstSymbol, powerCount)
	set := keys.Set{
		{Name: wisdomKey, Label: "Wisdom", Kind: keys.Number, Min: 1, Max: engine.MaxTrack, Main: true,
			Help: "Each mode's score is a few points below it. Needed unless the scores are given."},
		{Name: scoreKey, Label: "Score", Kind: keys.Number, Max: engine.MaxTrack,
			Help: "One score for every mode, as a psionic summary prints it, in place of those from Wisdom."},
		{Name: pspKey, Label: "PSPs", Kind: keys.Number, Max: engine.MaxTrack, Required: true, Main: true,
			Help: "Psionic strength points, which pay for attacks, defenses and tangents."},
		{Name: initiativeKey, Label: "Initiative", Kind: keys.Number, Min: leastModifier, Max: engine.MaxTrack,
			Help: "Added to the d10. Lower acts first."},
		{Name: imageryKey, Label: "Imagery", Kind: keys.Flag, Default: keys.Bool(true), Main: true,
			Help: "Without it, the duelist fights with bare modes. Left out, it is off for a duelist given by modes or by one score."},
		{Name: surprisedKey, Label: "Surprised", Kind: keys.Flag, Main: true,
			Help: "In round one it can attack only behind mind blank or no defense."},
		{Name: levelKey, Label: "Level", Kind: keys.Number, Min: 1, Max: engine.MaxTrack,
			Help: "With imagery, it limits how many harbingers and constructs can be listed."},
		{Name: knownKey[attack], Label: "Harbingers", Kind: keys.Words, Choices: append(attack.names(all), everything), Short: abbreviations[attack],
			Help: "The harbingers it knows, or without imagery its attack modes. Left out, it knows all."},
		{Name: knownKey[defense], Label: "Constructs", Kind: keys.Words, Choices: append(defense.names(all), everything), Short: abbreviations[defense],
			Help: "The constructs it knows, mind blank's too, or without imagery its defense modes. Left out, it knows all."},
	}
	for _, name := range slices.Concat(attack.names(bareModes), defense.names(bareModes)) {
		set = append(set, keys.Key{Name: scoresKey + name, Label: title(name), Kind: keys.Number, Max: engine.MaxTrack,
			Help: "This mode's score, in place of the one from Wisdom."})
	}
	for _, name := range slices.Concat(attack.names(symbols), defense.names(symbols)) {
		set = append(set, engine.NameFor(name, title(name)))
	}
	return set
}()

// houseKeys is a key for each cell of both tables.
func houseKeys() keys.Set {
	set := make(keys.Set, 0, len(symbols)*len(symbols)+len(bareModes)*len(bareModes))
	for _, powers := range [][]power{symbols, bareModes} {
		for _, a := range powers {
			for _, d := range powers {
				set = append(set, keys.Key{Name: cellKey(a, d), Label: attack.name(a) + " v " + defense.name(d),
					Kind: keys.Number, Min: leastModifier, Max: engine.MaxTrack, Help: "Replaces this modifier."})
			}
		}
	}
	return set
}

func cellKey(a, d power) string { return modifiersKey + attack.name(a) + "." + defense.name(d) }

// mind is what stays the same about a duelist throughout a duel.
type mind struct {
	name       string
	psp        int
	initiative int
	imagery    bool
	surprised  bool
	// known starts with none.
	known  [2][]power
	scores [2][modesEach]int
	images [2][powerCount]string
}

func (m *mind) score(r role, p power) int { return m.scores[r][p.mode()] }

func (m *mind) symbol(r role, p power) engine.Symbol { return r.symbol(p, m.images[r][p]) }

// rules is mindscape between two minds.
type rules struct {
	minds [2]mind
	words engine.Wording
	// modifiers is indexed by attack and then defense.
	modifiers [powerCount][powerCount]int
	// prospects holds while neither seat has a bonus from the GM.
	prospects prospects
}

func newRules(setup engine.Setup) (*rules, state, error) {
	r, start := &rules{words: vocabulary.Wording(setup.House)}, state{Opening: true}
	for _, seat := range engine.Seats {
		var err error
		r.minds[seat], err = newMind(seat, setup.Sides[seat], setup.Sides[seat.Other()][imageryKey].Bool())
		if err != nil {
			return nil, state{}, err
		}
		start.PSP[seat] = int16(r.minds[seat].psp)
	}
	for a := firstSymbol; a < powerCount; a++ {
		for d := firstSymbol; d < powerCount; d++ {
			r.modifiers[a][d] = modifier(a, d, setup.House)
		}
	}
	r.prospects = r.weighProspects(engine.Bonuses{})
	return r, start, nil
}

// modifier is from the big table with imagery on both sides, and otherwise
// from the small one.
func modifier(a, d power, house keys.Values) int {
	cell := smallTable[a.mode()][d.mode()]
	if a < firstBare && d < firstBare {
		cell = bigTable()[a-firstSymbol][d-firstSymbol]
	} else {
		a, d = bare(a.mode()), bare(d.mode())
	}
	if key := cellKey(a, d); house.Has(key) {
		return house[key].Int()
	}
	return cell
}

func newMind(seat engine.Seat, values keys.Values, facesImagery bool) (mind, error) {
	m := mind{
		name:       values[engine.NameKey].String(),
		psp:        values[pspKey].Int(),
		initiative: values[initiativeKey].Int(),
		imagery:    values[imageryKey].Bool(),
		surprised:  values[surprisedKey].Bool(),
	}
	for _, r := range roles {
		for i, mode := range modes[r] {
			m.scores[r][i] = values[wisdomKey].Int() + mode.wisdom
			if values.Has(scoreKey) {
				m.scores[r][i] = values[scoreKey].Int()
			}
			if key := scoresKey + mode.name; values.Has(key) {
				m.scores[r][i] = values[key].Int()
			}
			if m.imagery && !facesImagery {
				m.scores[r][i]++
			}
		}
		for _, p := range symbols {
			m.images[r][p] = engine.Renamed(values, r.name(p))
		}
		known, err := knownPowers(seat, r, values)
		if err != nil {
			return mind{}, err
		}
		for _, p := range known {
			if mode := modes[r][p.mode()].name; !values.Has(wisdomKey) && !values.Has(scoreKey) && !values.Has(scoresKey+mode) {
				return mind{}, seat.Errorf(wisdomKey, "missing, and %s has no score without it; give it or score, as a whole number from 1 to %d", mode, engine.MaxTrack)
			}
		}
		m.known[r] = append([]power{none}, known...)
	}
	return m, nil
}

// knownPowers reads a duelist's list of harbingers or constructs.
func knownPowers(seat engine.Seat, r role, values keys.Values) ([]power, error) {
	key, usable, fault := knownKey[r], symbols, "is a bare mode; list its symbols, or set imagery = false"
	if !values[imageryKey].Bool() {
		usable, fault = bareModes, "is a symbol; with imagery = false, list modes"
	}
	if !values.Has(key) || slices.Contains(values[key].Strings(), everything) {
		return usable, nil
	}
	var known []power
	knownModes := map[int]bool{}
	names := r.names(usable)
	for _, name := range values[key].Strings() {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, seat.Errorf(key, "%q %s (%s)", name, fault, keys.Suggest("", names))
		}
		known = append(known, usable[i])
		knownModes[usable[i].mode()] = true
	}
	if values.Has(levelKey) && values[imageryKey].Bool() {
		level := values[levelKey].Int()
		if level < leastLevel {
			return nil, seat.Errorf(levelKey, "with a list of %s it takes a whole number from %d to %d", key, leastLevel, engine.MaxTrack)
		}
		most := len(knownModes) + level - leastLevel
		if r == defense {
			most++
		}
		if len(known) > most {
			return nil, seat.Errorf(key, "%d are listed, but level %d allows at most %d in these modes", len(known), level, most)
		}
	}
	slices.Sort(known)
	return known, nil
}
