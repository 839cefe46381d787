package roster

import (
	"fmt"
	"math/rand/v2"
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

type unit struct {
	name   string
	rounds int
}

var units = []unit{
	{"year", roundsPerYear}, {"day", roundsPerDay}, {"hour", engine.RoundsPerHour}, {"turn", engine.RoundsPerTurn}, {"round", 1},
}

// Span writes a game time in words, such as "2 hours 3 turns". ParseDuration reads it back.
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

// Duration is a game time that was typed, with any dice in it rolled.
type Duration struct {
	Rounds int `json:"rounds"`
	// Rolls has a sentence for each roll, such as "Rolled 2d6+1 hours: 3 + 5 + 1 = 9."
	Rolls []string `json:"rolls"`
}

var (
	// daysAndMore tells "1d12h", a day and a half, from "1d12 hours", a roll.
	daysAndMore = regexp.MustCompile(`^\d+d\d+[yhtr](\d|\s|$)`)
	rolledPart  = regexp.MustCompile(`^(\d*d\d+(?:\s*[-+−–]\s*\d+)?)\s*([a-z]+)\s*`)
	fixedPart   = regexp.MustCompile(`^(\d{1,9})\s*([a-z]+)\s*`)
)

// ParseDuration reads a game time such as "8 hours", "3t", "1d12h" or
// "1d6 rounds". It asks die for each face that it needs.
func ParseDuration(text string, die func(sides int) int) (Duration, error) {
	var rounds int64
	rolls := []string{}
	rest := strings.Join(strings.Fields(strings.ToLower(text)), " ")
	for rest != "" && rounds <= MaxRounds {
		m, rolled := rolledPart.FindStringSubmatch(rest), true
		if m == nil || daysAndMore.MatchString(rest) {
			m, rolled = fixedPart.FindStringSubmatch(rest), false
		}
		if m == nil {
			break
		}
		i := slices.IndexFunc(units, func(u unit) bool { return strings.HasPrefix(u.name+"s", m[2]) })
		dice, sound := keys.ParseRoll(m[1])
		if i < 0 || rolled && !sound {
			break
		}
		count, _ := strconv.Atoi(m[1])
		if rolled {
			var sum string
			count, sum = rollCount(dice, die)
			rolls = append(rolls, fmt.Sprintf("Rolled %s %ss: %s.", dice, units[i].name, sum))
		}
		rounds, rest = rounds+int64(count)*int64(units[i].rounds), rest[len(m[0]):]
	}
	if rest != "" || rounds < 1 || rounds > MaxRounds {
		return Duration{}, keys.Errorf("time", "%s will not do; it takes whole rounds, turns, hours, days or years, such as 8 hours, 3t or 1d6 rounds, up to %s",
			keys.Quote(text), Span(MaxRounds))
	}
	return Duration{int(rounds), rolls}, nil
}

// rollCount rolls a count of at least 1, and writes out its sum.
func rollCount(dice keys.Roll, die func(sides int) int) (count int, sum string) {
	var faces []string
	for range dice.Count {
		face := die(dice.Sides)
		count, faces = count+face, append(faces, strconv.Itoa(face))
	}
	count, sum = count+dice.Bonus, strings.Join(faces, " + ")
	switch {
	case dice.Bonus > 0:
		sum += fmt.Sprintf(" + %d = %d", dice.Bonus, count)
	case dice.Bonus < 0:
		sum += fmt.Sprintf(" - %d = %d", -dice.Bonus, count)
	case dice.Count > 1:
		sum += fmt.Sprintf(" = %d", count)
	}
	if count < 1 {
		return 1, sum + ", which counts as 1"
	}
	return count, sum
}

// RollDuration is ParseDuration with fair dice.
func RollDuration(text string) (Duration, error) {
	return ParseDuration(text, func(sides int) int { return 1 + rand.IntN(sides) })
}
