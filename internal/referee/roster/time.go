package roster

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

const (
	roundsPerDay  = 24 * engine.RoundsPerHour
	roundsPerYear = 365 * roundsPerDay
)

// MaxRounds is the longest game time: twice the longest slumber, and within 32 bits.
const MaxRounds = 1000 * roundsPerYear

// Activities is how time can be spent, from the hardest to the lightest.
var Activities = []engine.Activity{engine.Exerted, engine.Active, engine.Resting, engine.Asleep}

// checkActivity returns one of Activities, however it was spelled.
func checkActivity(typed engine.Activity) (engine.Activity, error) {
	key := keys.Key{Name: "activity", Kind: keys.Word}
	for _, a := range Activities {
		key.Choices = append(key.Choices, string(a))
	}
	word, err := key.Check(keys.String(string(typed)))
	if err != nil {
		return "", keys.Errorf(key.Name, "%v", err)
	}
	return engine.Activity(word.String()), nil
}

// aged returns a duelist after some time. Time is split wherever an effect runs
// out, since that changes what is full, and whether anything recovers.
func aged(d engine.Duelist, rounds int, activity engine.Activity) engine.Duelist {
	d = d.Clone()
	for rounds > 0 {
		stretch := rounds
		for _, effect := range d.Effects {
			if effect.Rounds > 0 {
				stretch = min(stretch, effect.Rounds)
			}
		}
		if !slices.ContainsFunc(d.Effects, func(e engine.Effect) bool { return e.Bars }) {
			heal(&d, stretch, activity)
		}
		d.Effects = slices.DeleteFunc(d.Effects, func(e engine.Effect) bool { return e.Rounds == stretch })
		for i := range d.Effects {
			d.Effects[i].Rounds = max(0, d.Effects[i].Rounds-stretch)
		}
		rounds -= stretch
	}
	return d
}

type unit struct {
	name   string
	rounds int
}

var units = []unit{
	{"year", roundsPerYear}, {"day", roundsPerDay}, {"hour", engine.RoundsPerHour}, {"turn", engine.RoundsPerTurn}, {"round", 1},
}

// Span writes a game time in words, such as "2 hours 3 turns". ParseSpan reads it back.
func Span(rounds int) string {
	var parts []string
	for _, u := range units {
		switch n := rounds / u.rounds; {
		case n == 1:
			parts = append(parts, "1 "+u.name)
		case n > 1:
			parts = append(parts, fmt.Sprintf("%d %ss", n, u.name))
		}
		rounds %= u.rounds
	}
	return strings.Join(parts, " ")
}

var spanPart = regexp.MustCompile(`^\s*(\d{1,9})\s*([a-z]+)\s*`)

// ParseSpan reads a game time such as "8 hours", "3t" or "1d12h", in rounds.
func ParseSpan(text string) (int, error) {
	var rounds int64
	rest := strings.ToLower(text)
	for m := spanPart.FindStringSubmatch(rest); m != nil && rounds <= MaxRounds; m = spanPart.FindStringSubmatch(rest) {
		i := slices.IndexFunc(units, func(u unit) bool { return strings.HasPrefix(u.name+"s", m[2]) })
		if i < 0 {
			break
		}
		n, _ := strconv.ParseInt(m[1], 10, 64)
		rounds, rest = rounds+n*int64(units[i].rounds), rest[len(m[0]):]
	}
	if rest != "" || rounds < 1 || rounds > MaxRounds {
		return 0, keys.Errorf("time", "%s will not do; it takes whole rounds, turns, hours, days or years, such as 8 hours or 3t, up to %s",
			keys.Quote(text), Span(MaxRounds))
	}
	return int(rounds), nil
}
