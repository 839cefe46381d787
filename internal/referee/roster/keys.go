package roster

import (
	"slices"
	"strings"
	"sync"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
)

// The keys of a saved duelist that belong to no ruleset.
const (
	BodyKey        = "body"
	PossessedByKey = "possessed_by"
	NotesKey       = "notes"
	GroupsKey      = "groups"
	// NowTable holds the level of a track whose own key is its full value: "now.hp".
	NowTable = "now"
	// bankedTable holds progress toward a track's next point.
	bankedTable = "banked"
)

// RulesetKeys names the keys that one ruleset reads.
type RulesetKeys struct {
	Rules string   `json:"rules"`
	Keys  []string `json:"keys"`
}

// Keys returns every key that a saved duelist can have. Where rulesets share a
// key it takes all that any of them does, and a duel checks it again. None has
// a default, since each ruleset has its own.
func Keys() keys.Set { return catalogue().keys }

// KeysByRuleset sorts Keys by ruleset.
func KeysByRuleset() []RulesetKeys { return catalogue().byRuleset }

// Boons returns what the rulesets let the GM grant.
func Boons() []engine.Boon {
	var boons []engine.Boon
	for _, rules := range rulesets.All {
		for _, boon := range rules.Boons {
			if !slices.ContainsFunc(boons, func(b engine.Boon) bool { return b.Name == boon.Name }) {
				boons = append(boons, boon)
			}
		}
	}
	return boons
}

type keyCatalogue struct {
	keys      keys.Set
	byRuleset []RulesetKeys
}

var catalogue = sync.OnceValue(func() (c keyCatalogue) {
	for _, rules := range rulesets.All {
		own := RulesetKeys{Rules: rules.Name}
		for _, key := range slices.Concat(rules.Keys(engine.Left), rules.Keys(engine.Right)) {
			if key.Name != engine.DuelistKey && !slices.Contains(own.Keys, key.Name) {
				own.Keys = append(own.Keys, key.Name)
			}
			c.merge(key)
		}
		c.byRuleset = append(c.byRuleset, own)
	}
	for _, name := range drainable() {
		c.addLevel(name)
	}
	c.keys = append(c.keys,
		keys.Key{Name: GroupsKey, Label: "Groups", Kind: keys.Names, Max: maxGroups,
			Help: "Such as Party or Temple, with commas between them. A group can be listed and rested together."},
		keys.Key{Name: NotesKey, Label: "Notes", Kind: keys.Lines, Max: maxNotes, Help: "Only the GM sees these."},
		keys.Key{Name: BodyKey, Label: "Body", Kind: keys.Text, Max: keys.MaxName,
			Help: "Whose body, or what thing, this mind is in. Left out, it is in its own."},
		keys.Key{Name: PossessedByKey, Label: "Possessed by", Kind: keys.Text, Max: keys.MaxName,
			Help: "The spirit or mind that possesses this one."})
	return c
})

func (c *keyCatalogue) merge(key keys.Key) {
	if key.Name == engine.DuelistKey {
		return
	}
	// In a duel, preset may also name a saved duelist. In the roster it may not.
	key.Open = false
	key.Default, key.Required = keys.Value{}, key.Name == engine.NameKey
	if key.Level {
		key = asLevel(key)
	}
	i := slices.Index(c.keys.Names(), key.Name)
	if i < 0 {
		c.keys = append(c.keys, key)
		return
	}
	known := &c.keys[i]
	known.Min, known.Max = min(known.Min, key.Min), max(known.Max, key.Max)
	known.Main, known.Level = known.Main || key.Main, known.Level && key.Level
	for _, choice := range key.Choices {
		if !slices.Contains(known.Choices, choice) {
			known.Choices = append(slices.Clip(known.Choices), choice)
		}
	}
}

// addLevel adds the key that holds what is left of a track, such as now.hp. A track such as power
// needs none, since its own key already holds that.
func (c *keyCatalogue) addLevel(name string) {
	i := slices.Index(c.keys.Names(), name)
	if i < 0 || c.keys[i].Level {
		return
	}
	key := c.keys[i]
	c.keys[i].Help = "The full value. What is left of it goes in " + keys.Path(NowTable, name) + "."
	level := asLevel(key)
	level.Name, level.Label, level.Main = keys.Path(NowTable, name), key.Label+" now", false
	level.Help = "What is left of " + name + ". Left out, it is full."
	c.keys = append(c.keys, level)
	for i, own := range c.byRuleset {
		if slices.Contains(own.Keys, name) {
			c.byRuleset[i].Keys = append(c.byRuleset[i].Keys, level.Name)
		}
	}
}

// asLevel widens a key's range to any level that a duel can leave its track at, even one too low to
// start a duel with.
func asLevel(key keys.Key) keys.Key {
	key.Level, key.Min = true, min(key.Min, 0)
	if key.Min < 0 {
		key.Min = -engine.MaxTrack
	}
	return key
}

// drainable returns the keys of the tracks that a duel can drain, as found in each ruleset's example.
func drainable() []string {
	var names []string
	for _, rules := range rulesets.All {
		state := duelfile.BeginExample(rules)
		for _, track := range slices.Concat(state.Standing(engine.Left).Tracks, state.Standing(engine.Right).Tracks) {
			if track.Key != "" && !slices.Contains(names, track.Key) {
				names = append(names, track.Key)
			}
		}
	}
	return names
}

// findKey is Lookup, with an error that suggests the nearest key.
func findKey(name string) (keys.Key, error) {
	if key, found := Lookup(name); found {
		return key, nil
	}
	return keys.Key{}, keys.Errorf(name, "no such key; %s", keys.Suggest(name, Keys().Names()))
}

// Lookup finds a key however it was spelled. It also knows a key in NowTable
// and bankedTable for any number, since a duel may drain any.
func Lookup(name string) (keys.Key, bool) {
	if key, found := Keys().Find(name); found {
		return key, true
	}
	table, rest, _ := strings.Cut(name, ".")
	if key, found := Keys().Find(rest); found && key.Kind == keys.Number && !strings.HasPrefix(key.Name, NowTable+".") {
		switch keys.Slug(table) {
		case NowTable:
			if !key.Level {
				key.Name = keys.Path(NowTable, key.Name)
			}
			return asLevel(key), true
		case bankedTable:
			return keys.Key{Name: keys.Path(bankedTable, key.Name), Kind: keys.Number, Max: 10*engine.RoundsPerHour - 1}, true
		}
	}
	return keys.Key{}, false
}
