package event

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/store"
)

func defaultSetup() store.EventSetup {
	return store.EventSetup{
		Setup: engine.Setup{Rules: rulesets.All[0].Name}.Clone(), Bot: engine.Reader,
		FirstSeconds: 20, ChoiceSeconds: 8, MatchSeconds: 30, SitByPhone: true, HostPlays: true,
	}
}

// The range of a time limit, in seconds.
const minSeconds, maxSeconds = 3, 600

// Setup returns the settings in force: the organiser's, or at a table, its host's.
func (e *Event) Setup() store.EventSetup {
	defer e.lock()()
	return e.currentSetup()
}

func (e *Event) currentSetup() store.EventSetup {
	if e.isGuest() {
		return e.host.Briefing.Setup
	}
	return e.setup
}

// SetSetup changes the settings from the next duel on. A fault in one is a *keys.Error.
func (e *Event) SetSetup(ctx context.Context, setup store.EventSetup) error {
	setup, err := checkSetup(setup)
	if err != nil {
		return err
	}
	return e.changeAsHost(ctx, func() error {
		e.setup = setup
		e.put(store.EventSetups.Put(store.Only, setup))
		return nil
	})
}

// checkText returns a line of text as it is stored. It may be empty.
func checkText(name, text string, most int) (string, error) {
	if text = strings.TrimSpace(text); text == "" {
		return "", nil
	}
	values, err := keys.Set{{Name: name, Kind: keys.Text, Max: most}}.Check("", keys.Values{name: keys.String(text)})
	return values[name].String(), err
}

func checkSetup(s store.EventSetup) (_ store.EventSetup, err error) {
	seconds := func(name string, n int) error {
		if n < minSeconds || n > maxSeconds {
			return keys.Errorf(name, "%d will not do; it takes %d to %d seconds", n, minSeconds, maxSeconds)
		}
		return nil
	}
	s.Title, err = checkText("title", s.Title, keys.MaxName)
	if err := cmp.Or(err, seconds("first_seconds", s.FirstSeconds), seconds("choice_seconds", s.ChoiceSeconds),
		seconds("match_seconds", cmp.Or(s.MatchSeconds, minSeconds))); err != nil {
		return s, err
	}
	bot, err := keys.Choose(engine.BotKey, string(s.Bot), engine.BotChoices...)
	if err != nil {
		return s, err
	}
	s.Bot = engine.Bot(bot)
	s.Setup, err = checkDuel(s.Setup)
	return s, err
}

// checkDuel checks that strangers can play a set-up, with nobody to help them.
func checkDuel(setup engine.Setup) (engine.Setup, error) {
	rules, err := rulesets.Find(setup.Rules)
	if err != nil {
		return setup, err
	}
	if !hasSecretChoices(rules) {
		return setup, keys.Errorf(rulesets.RulesKey, "%s has no secret choices; accepted: %s", rules.Name, strings.Join(Rulesets(), ", "))
	}
	if setup, err = rules.Check(setup); err != nil {
		return setup, err
	}
	for _, seat := range engine.Seats {
		for _, name := range []string{engine.DuelistKey, engine.BotKey, engine.DiceKey, engine.HiddenKey} {
			if setup.Sides[seat].Has(name) {
				return setup, seat.Errorf(name, "a convention's table does not take this key")
			}
		}
	}
	resolved, err := rules.Resolve(setup, nil)
	if err != nil {
		return setup, err
	}
	if start, _ := rules.New(resolved); !comesToSecretChoice(start) {
		return setup, keys.Errorf(rulesets.RulesKey, "with these numbers the duel never comes to a secret choice")
	}
	return setup, nil
}

// Rulesets names the rules that a convention can use.
func Rulesets() (names []string) {
	for _, rules := range rulesets.All {
		if hasSecretChoices(rules) {
			names = append(names, rules.Name)
		}
	}
	return names
}

// hasSecretChoices reports whether both players ever choose at once in a ruleset's example.
func hasSecretChoices(rules *engine.Ruleset) bool {
	return comesToSecretChoice(duelfile.BeginExample(rules))
}

// comesToSecretChoice reports whether random play from a state reaches a choice that both seats make
// at once. Its seed is fixed, so the answer never varies.
func comesToSecretChoice(start engine.State) bool {
	const steps = 2000
	random, state := rand.New(rand.NewPCG(0, 0)), start
	for range steps {
		switch wait := state.Wait(); {
		case wait.Over() || wait.Winner != engine.Undecided:
			state = start
		case wait.Rolls():
			state = state.Roll(1+random.IntN(int(wait.Die.Sides)), nil)
		case wait.Choice == [2]bool{true, true}:
			return true
		default:
			var moves [2]engine.Move
			for _, seat := range engine.Seats {
				if wait.Choice[seat] {
					legal := state.Moves(seat)
					moves[seat] = legal[random.IntN(len(legal))]
				}
			}
			state = state.Choose(moves, nil)
		}
	}
	return false
}
