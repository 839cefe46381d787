// Package rulesets lists the rulesets that the box plays.
package rulesets

import (
	"duelbox/engine"
	"duelbox/engine/clash"
	"duelbox/engine/keys"
	"duelbox/engine/mindscape"
	"duelbox/engine/spirit"
	"duelbox/engine/spiritworld"
	"duelbox/engine/stances"
	"duelbox/engine/wills"
)

// All is every ruleset, in the menu's order. The first is the default.
var All = []*engine.Ruleset{
	clash.Ruleset,
	spirit.Ruleset,
	stances.Ruleset,
	mindscape.Ruleset,
	wills.Ruleset,
	spiritworld.Ruleset,
}

// RulesKey is the key that names a set-up's ruleset.
const RulesKey = "rules"

// Find returns the ruleset of that name, or the default for "".
func Find(name string) (*engine.Ruleset, error) {
	var names []string
	for _, rules := range All {
		if name == "" || keys.Slug(name) == rules.Name {
			return rules, nil
		}
		names = append(names, rules.Name)
	}
	return nil, keys.Errorf(RulesKey, "%s is unknown; %s", keys.Quote(name), keys.Suggest(name, names))
}

// Resolve resolves a set-up under the ruleset that it names.
func Resolve(setup engine.Setup, roster engine.Roster) (engine.Setup, error) {
	rules, err := Find(setup.Rules)
	if err != nil {
		return engine.Setup{}, err
	}
	return rules.Resolve(setup, roster)
}

// Begin returns the first state of a resolved set-up.
func Begin(setup engine.Setup) (engine.State, error) {
	rules, err := Find(setup.Rules)
	if err != nil {
		return nil, err
	}
	return rules.New(setup)
}
