package spirit

import (
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
)

const (
	missDieKey    = "miss_die"
	bookKey       = "book"
	hitRollsKey   = "hit_rolls"
	hitLossesKey  = "hit_losses"
	missLossesKey = "miss_losses"
	spoilsKey     = "spoils"
	costsTable    = "costs"
)

// The number of rows in the tables of criticals.
const hitRows, missRows = 6, 5

var vocabulary = engine.Vocabulary{{Track: powerKey, Words: []string{"Power"}}}

var houseKeys = slices.Concat(keys.Set{
	{Name: missDieKey, Label: "Miss die", Kind: keys.Word, Choices: []string{"20", "100"}, Default: keys.String("20"),
		Help: "The die of the save after a natural 1. A d100 makes a miss much worse."},
	{Name: bookKey, Label: "The Book", Kind: keys.Flag, Main: true,
		Help: "The right seat is the mind in the Book of the Guardian, and takes the reader's body if it wins."},
	{Name: hitRollsKey, Label: "Hit rolls", Kind: keys.Numbers, Count: hitRows - 1, Max: d100, Default: list(60, 80, 90, 96, 99),
		Help: "After a natural 20, the highest d100 of each row of the table but the last."},
	{Name: hitLossesKey, Label: "Hit losses", Kind: keys.Numbers, Count: hitRows, Max: maxWillpower, Default: list(1, 2, 3, 4, 5, 6),
		Help: "After a natural 20, what each row of the table adds to the opponent's loss."},
	{Name: missLossesKey, Label: "Miss losses", Kind: keys.Numbers, Count: missRows, Max: maxWillpower, Default: list(1, 2, 3, 4, 5),
		Help: "After a natural 1, what a save above once, twice and so on to five times Power adds to the loss."},
}, vocabulary.Keys(), spoilKeys())

func list(numbers ...int) keys.Value {
	items := make([]keys.Value, len(numbers))
	for i, n := range numbers {
		items[i] = keys.Int(n)
	}
	return keys.List(items...)
}

func spoilKeys() keys.Set {
	allowed := keys.Key{Name: spoilsKey, Label: "Spoils", Kind: keys.Words, Help: "The spoils that a winner may take."}
	var costs, names keys.Set
	for _, p := range published[compel:] {
		if slices.Contains(allowed.Choices, p.name) {
			continue
		}
		allowed.Choices = append(allowed.Choices, p.name)
		cost := keys.Key{Name: keys.Path(costsTable, p.name), Label: p.short() + " cost", Kind: keys.Number, Max: maxWillpower,
			Default: keys.Int(p.cost), Help: "The Power that " + keys.Title(p.name) + " costs."}
		if p.days > 0 {
			cost.Help += " Each longer sleep costs 1 more."
		}
		costs, names = append(costs, cost), append(names, engine.NameFor(p.name, keys.Title(p.name)))
	}
	allowed.Default = keys.Strings(allowed.Choices...)
	return slices.Concat(keys.Set{allowed}, costs, names)
}

// house is the rules that a campaign can change.
type house struct {
	missDie uint8
	book    bool
	// hitRolls is the highest d100 of each row of the table of critical hits.
	hitRolls, hitLosses [hitRows]int
	missLosses          [missRows]int
	spoils              [len(published)]spoil
	words               engine.Wording
}

func readHouse(values keys.Values) (house, error) {
	values = houseKeys.Defaults().With(values)
	h := house{missDie: uint8(values[missDieKey].Int()), book: values[bookKey].Bool(), spoils: published, words: vocabulary.Wording(values)}
	h.hitRolls[hitRows-1] = d100
	for key, table := range map[string][]int{hitRollsKey: h.hitRolls[:], hitLossesKey: h.hitLosses[:], missLossesKey: h.missLosses[:]} {
		for i, item := range values[key].Items() {
			table[i] = item.Int()
		}
	}
	allowed := values[spoilsKey].Strings()
	for move := compel; move <= death; move++ {
		p := &h.spoils[move]
		p.cost, p.renamed = values[keys.Path(costsTable, p.name)].Int(), engine.Renamed(values, p.name)
		p.forbidden = !slices.Contains(allowed, p.name)
		if p.days > 0 {
			p.cost += int(move - slumberMonth)
		}
	}
	if !slices.IsSorted(h.hitRolls[:]) {
		return h, keys.Errorf(keys.Path(engine.HouseTable, hitRollsKey), "%s will not do; list the rolls from the lowest to the highest", values[hitRollsKey])
	}
	return h, nil
}
