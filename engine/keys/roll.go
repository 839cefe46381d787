package keys

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The largest roll that a key may hold.
const (
	MaxDice  = 20
	MaxSides = 100
	MaxBonus = 99
)

// Roll is a number of like dice and a bonus, written 2d6, 1d8+1 or 1d6-1.
type Roll struct{ Count, Sides, Bonus int }

var rollSyntax = regexp.MustCompile(`^(\d{0,3})d(\d{1,3})([+-]\d{1,3})?$`)

// ParseRoll reads dice notation, and reports whether it is within the limits
// and can come to more than 0.
func ParseRoll(text string) (Roll, bool) {
	m := rollSyntax.FindStringSubmatch(strings.ToLower(strings.ReplaceAll(plain(text), " ", "")))
	if m == nil {
		return Roll{}, false
	}
	roll := Roll{Count: 1}
	for i, field := range []*int{&roll.Count, &roll.Sides, &roll.Bonus} {
		if n, err := strconv.Atoi(m[i+1]); err == nil {
			*field = n
		}
	}
	return roll, roll.Count >= 1 && roll.Count <= MaxDice && roll.Sides >= 2 && roll.Sides <= MaxSides &&
		roll.Bonus <= MaxBonus && roll.Bonus >= -MaxBonus && roll.Count*roll.Sides+roll.Bonus > 0
}

func (r Roll) String() string {
	if r.Bonus != 0 {
		return fmt.Sprintf("%dd%d%+d", r.Count, r.Sides, r.Bonus)
	}
	return fmt.Sprintf("%dd%d", r.Count, r.Sides)
}
