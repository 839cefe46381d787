// Package duelfile reads duel files.
package duelfile

import (
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/tomlfile"
)

// MaxSize is the size of the largest duel file, in bytes.
const MaxSize = 64 << 10

// File is a duel file whose keys and values have each been checked.
type File struct {
	// Setup holds only what the file says.
	Setup engine.Setup
	Rules *engine.Ruleset
	toml  *tomlfile.File
}

// Load reads the duel file at path. Its errors are *textfile.Error.
func Load(path string) (*File, error) { return checked(tomlfile.Load(path, MaxSize)) }

// Parse reads text as a duel file of that name. Its errors are *textfile.Error.
func Parse(name, text string) (*File, error) {
	return checked(tomlfile.Read(name, strings.NewReader(text), MaxSize))
}

// Example returns a ruleset's example, as written.
func Example(rules *engine.Ruleset) engine.Setup {
	file, err := Parse(rules.Name+".toml", rules.Example)
	if err != nil {
		panic(err) // the conformance test reads every example
	}
	return file.Setup
}

// BeginExample returns the first state of a ruleset's example.
func BeginExample(rules *engine.Ruleset) engine.State {
	// The conformance test begins every example.
	setup, _ := rules.Resolve(Example(rules), nil)
	state, _ := rules.New(setup)
	return state
}

// Resolve fills in the set-up from presets, defaults and the roster, which may
// be nil. Its errors are *textfile.Error.
func (f *File) Resolve(roster engine.Roster) (engine.Setup, error) {
	setup, err := f.Rules.Resolve(f.Setup, roster)
	return setup, f.Locate(err)
}

// Locate points a *keys.Error at its line in the file.
func (f *File) Locate(err error) error { return f.toml.Locate(err) }

func checked(toml *tomlfile.File, err error) (*File, error) {
	if err != nil {
		return nil, err
	}
	setup, rules, err := Check(toml.Values)
	if err != nil {
		return nil, toml.Locate(err)
	}
	return &File{Setup: setup, Rules: rules, toml: toml}, nil
}

// Check makes a set-up from a duel's dotted keys, and checks each against the
// ruleset that they name. Its errors are *keys.Error.
func Check(values keys.Values) (setup engine.Setup, rules *engine.Ruleset, err error) {
	if setup, err = sortIntoTables(values); err != nil {
		return setup, nil, err
	}
	if rules, err = rulesets.Find(setup.Rules); err != nil {
		return setup, nil, err
	}
	setup, err = rules.Check(setup)
	return setup, rules, err
}

// CampaignKey asks for the campaign's house rules.
const CampaignKey = "campaign"

func sortIntoTables(values keys.Values) (engine.Setup, error) {
	setup := engine.Setup{}.Clone()
	tables := map[string]keys.Values{
		engine.Left.String():  setup.Sides[engine.Left],
		engine.Right.String(): setup.Sides[engine.Right],
		engine.HouseTable:     setup.House,
	}
	for _, path := range values.Names() {
		first, key, dotted := strings.Cut(path, ".")
		table := tables[keys.Slug(first)]
		switch {
		case keys.Slug(path) == rulesets.RulesKey:
			setup.Rules = values[path].String()
		case keys.Slug(path) == CampaignKey:
			flag, err := keys.Key{Kind: keys.Flag}.Check(values[path])
			if err != nil {
				return setup, keys.Errorf(path, "%v", err)
			}
			setup.Campaign = flag.Bool()
		case table != nil && dotted:
			table[key] = values[path]
		case dotted:
			return setup, keys.Errorf(first, "no such table; %s", keys.Suggest(first, []string{"left", "right", engine.HouseTable}))
		default:
			return setup, keys.Errorf(path, "no such key outside [left], [right] and [house]; %s", keys.Suggest(path, []string{rulesets.RulesKey, CampaignKey}))
		}
	}
	return setup, nil
}
