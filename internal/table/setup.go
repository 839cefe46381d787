package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/hw"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/referee"
)

// notesShown is how long a new duel's advice stays on the screen, unless its page is turned.
const notesShown = 8 * time.Second

// rulesMenu picks a ruleset, by its number on a player's buttons or with the GM's.
func (t *Table) rulesMenu() *menu {
	var items []item
	at := 0
	for i, rules := range rulesets.All {
		items = append(items, item{label: fmt.Sprint(i+1, " ", keys.Title(rules.Name)), do: func() { t.setUp(t.newSetup(rules)) }})
		if rules.Name == t.duel.Record.Setup.Rules {
			at = i
		}
	}
	m := fixedMenu("Rules", items...)
	m.at, m.advice = at, "Pick the rules with a player's button."
	for i, rules := range rulesets.All[:min(len(rulesets.All), len(m.choices))] {
		m.choices[i] = keys.Title(rules.Name)
	}
	return m
}

// setup is the screen on which each player's buttons edit that side. The GM's
// next has the house rules, and OK starts the duel, as does 6 from both players.
type setup struct {
	rules *engine.Ruleset
	house keys.Values
	sides [2]setupSide
	// against is set when the duel is another challenger's.
	against *referee.Foe
	// atFirst is what describe said before anything was changed.
	atFirst string
}

func (s *setup) describe() string {
	return fmt.Sprint(s.house, s.sides[engine.Left].values, s.sides[engine.Right].values)
}

// setUp shows a set-up.
func (t *Table) setUp(s *setup) {
	s.atFirst = s.describe()
	t.push(s)
}

type setupSide struct {
	rules *engine.Ruleset
	seat  engine.Seat
	form
	// cast is who can take the seat, and who is the one that has.
	cast []castMember
	who  int
	// sealed is set for a duelist whose numbers the screen must not show.
	sealed bool
	fixed  bool
	at     int
	ready  bool
}

// castMember is a way to fill a seat: the values to write, and any saved duelist that they name.
type castMember struct {
	values keys.Values
	saved  engine.Duelist
}

// newSetup starts from the values last used with these rules, or else the example's.
func (t *Table) newSetup(rules *engine.Ruleset) *setup {
	example := duelfile.Example(rules)
	last, used := t.opts.Referee.Store().Settings().LastSetups[rules.Name]
	last, err := rules.Check(last)
	if !used || err != nil {
		last = example
	}
	saved, err := t.opts.Referee.Store().Duelists()
	if err != nil {
		t.opts.Log.Error("cannot read the roster", "err", err)
	}
	// The whole table sees this list, so it leaves out every hidden duelist whom
	// no open duel has shown yet. Those that one has keep their numbers hidden.
	var met []engine.ID
	for _, open := range append(t.now.Open(), t.duel) {
		for seat, id := range open.Record.Minds {
			if open.Record.Setup.Hidden()[seat] {
				met = append(met, id)
			}
		}
	}
	saved = slices.DeleteFunc(saved, func(d engine.Duelist) bool { return d.Values[engine.HiddenKey].Bool() && !slices.Contains(met, d.ID) })
	house, kept := t.opts.Referee.Store().House(rules.Name)
	if !kept {
		house = rules.Lasting(last.House)
	}
	s := &setup{rules: rules, house: house.With()}
	for _, seat := range engine.Seats {
		side := &s.sides[seat]
		side.rules, side.seat, side.cast = rules, seat, cast(rules, seat, last.Sides[seat], example.Sides[seat], saved)
		for i, member := range side.cast {
			if slices.Contains(met, member.saved.ID) {
				side.cast[i].values = member.values.With(keys.Values{engine.HiddenKey: keys.Bool(true)})
			}
		}
		side.choose(0)
	}
	return s
}

// cast lists the last duelist in a seat, the saved ones that have keys of
// these rules, the presets, and the example's.
func cast(rules *engine.Ruleset, seat engine.Seat, last, example keys.Values, saved []engine.Duelist) []castMember {
	own := rules.Duelist[seat].Names()
	var first, rest []castMember
	for _, duelist := range saved {
		if _, was := keys.Match(cmp.Or(last[engine.DuelistKey].String(), rules.Original(last)), []string{duelist.Name}); was {
			first = append(first, castMember{last, duelist})
		} else if rules.Preset(duelist.Values[engine.PresetKey].String()) != nil || slices.ContainsFunc(own, duelist.Values.Has) {
			rest = append(rest, castMember{keys.Values{engine.DuelistKey: keys.String(duelist.Name)}, duelist})
		}
	}
	if !last.Has(engine.DuelistKey) && rules.Original(last) == "" {
		first = append(first, castMember{values: last})
	}
	for _, preset := range rules.Presets {
		rest = append(rest, castMember{values: keys.Values{engine.PresetKey: keys.String(preset.Name)}})
	}
	return append(slices.Concat(first, rest), castMember{values: example})
}

func (s *setupSide) choose(who int) {
	s.who = wrap(who, len(s.cast))
	s.values = s.cast[s.who].values.With()
	s.layDefaults()
	s.sealed = s.get(keys.Key{Name: engine.HiddenKey}).Bool()
}

// layDefaults works out what applies to the keys that are not set.
func (s *setupSide) layDefaults() {
	saved := s.cast[s.who].saved
	if !s.values.Has(engine.DuelistKey) {
		saved = saved.Fresh()
	}
	brought := s.rules.Takes(s.seat, saved)
	preset := s.rules.Preset(brought[engine.PresetKey].String()).With(s.rules.Preset(s.values[engine.PresetKey].String()))
	s.under = s.rules.Duelist[s.seat].Defaults().With(preset, brought)
	// A word that follows from the numbers, such as a mortal's kind, decides which rows there are.
	complete := s.rules.Complete(s.seat, preset.With(brought, s.values), s.values)
	for _, key := range s.rules.Duelist[s.seat] {
		if key.Kind == keys.Word && complete.Has(key.Name) && !s.values.Has(key.Name) {
			s.under[key.Name] = complete[key.Name]
		}
	}
}

// fix gives the seat to a duelist from another duel, of which nothing can be changed here.
func (s *setupSide) fix(name string, hidden bool) {
	s.cast = []castMember{{values: keys.Values{engine.NameKey: keys.String(name), engine.HiddenKey: keys.Bool(hidden)}}}
	s.choose(0)
	s.fixed, s.ready = true, true
}

// passOver takes saved duelists out of those who can have the seat.
func (s *setupSide) passOver(minds [2]engine.ID) {
	s.cast = slices.DeleteFunc(s.cast, func(member castMember) bool { return slices.Contains(minds[:], member.saved.ID) })
	s.choose(0)
}

func (s *setupSide) name() string {
	return cmp.Or(s.values[engine.NameKey].String(), s.values[engine.DuelistKey].String(),
		keys.Title(cmp.Or(s.values[engine.PresetKey].String(), s.rules.Roles[s.seat], s.seat.String())))
}

func (s *setupSide) rows() []field {
	fields := []field{{label: "Who", show: s.name, step: func(by int) { s.choose(s.who + by) }}}
	for _, key := range mainFirst(s.rules.Keys(s.seat)) {
		open := key.Name == engine.BotKey || key.Name == engine.DiceKey
		if key.Name != engine.PresetKey && !s.fixed && s.offers(key) && (open || !s.sealed) {
			fields = append(fields, s.fields(key)...)
		}
	}
	// As the last row, it is one press up from the first.
	if s.cast[s.who].saved.Name != "" {
		fields = append(fields, s.copyField())
	}
	return fields
}

// mainFirst puts the main keys first, and last any list that takes a row for each choice.
func mainFirst(set keys.Set) keys.Set {
	var main, rest, lists keys.Set
	for _, key := range set {
		switch {
		case key.Main:
			main = append(main, key)
		case key.Kind == keys.Words && key.Count == 0:
			lists = append(lists, key)
		default:
			rest = append(rest, key)
		}
	}
	return slices.Concat(main, rest, lists)
}

func (s *setup) scene(*Table) display.Scene {
	scene := display.Setup{Title: keys.Title(s.rules.Name)}
	for seat := range s.sides {
		side := &s.sides[seat]
		fields := side.rows()
		// A half has no room for a group beside a label, so it takes the name's place.
		scene.Sides[seat], scene.Ready[seat] = display.Menu{Title: cmp.Or(fields[side.at].group, side.name()), At: side.at}, side.ready
		for _, field := range fields {
			scene.Sides[seat].Rows = append(scene.Sides[seat].Rows, display.Row{Label: field.label, Value: field.show()})
		}
	}
	return scene
}

func (s *setup) press(t *Table, button hw.Button) {
	switch seat, key := seatOf(button); button {
	case hw.Back:
		if s.describe() == s.atFirst {
			t.pop()
		} else {
			t.confirm("Leave?", "What you have set up here is dropped.", t.pop)
		}
	case hw.Next:
		t.push(s.houseMenu(t, ""))
	case hw.OK:
		s.start(t)
	default:
		s.sides[seat].press(t, button, key)
		if s.sides[engine.Left].ready && s.sides[engine.Right].ready {
			s.start(t)
		}
	}
}

func (s *setupSide) press(t *Table, button hw.Button, key int) {
	fields := s.rows()
	s.ready = s.fixed || key == takeKey && !s.ready
	switch key {
	case upKey:
		t.repeat(button, func(int) { s.at = wrap(s.at-1, len(fields)) })
	case downKey:
		t.repeat(button, func(int) { s.at = wrap(s.at+1, len(fields)) })
	case lessKey:
		t.repeat(button, func(stride int) { fields[s.at].step(-stride) })
	case moreKey:
		t.repeat(button, fields[s.at].step)
	case backKey:
		s.at = 0
	}
}

// houseMenu lists the house keys in one table, and the tables inside it.
func (s *setup) houseMenu(t *Table, table string) *menu {
	house := form{s.house, s.rules.House.Defaults()}
	return &menu{title: keys.Title(strings.ReplaceAll(cmp.Or(table, "house rules"), ".", " ")), items: func() []item {
		var items []item
		for _, key := range mainFirst(s.rules.House) {
			name, inside := strings.CutPrefix(key.Name, table)
			inner, _, nested := strings.Cut(name, ".")
			switch {
			case !inside || key.Kind == keys.Text:
			case !nested:
				for _, field := range house.fields(key) {
					items = append(items, item{field.label, field.show(), func() { t.push(&dial{field: field}) }})
				}
			case !slices.ContainsFunc(items, func(i item) bool { return i.label == keys.Title(inner) }):
				items = append(items, item{keys.Title(inner), "...", func() { t.push(s.houseMenu(t, table+inner+".")) }})
			}
		}
		if table == "" {
			items = append(items, item{label: "Use the example", do: func() { s.useExample(t) }}, item{label: "Keep for the campaign", do: func() { s.keepHouse(t) }})
		}
		return items
	}}
}

func (s *setup) useExample(t *Table) {
	s.house = duelfile.Example(s.rules).House
	for seat := range s.sides {
		s.sides[seat].choose(-1)
		s.sides[seat].at = 0
	}
	t.pop()
}

func (s *setup) start(t *Table) {
	asked, hidden := engine.Setup{Rules: s.rules.Name, House: s.house}, engine.Hidden{}
	for seat := range s.sides {
		side := &s.sides[seat]
		asked.Sides[seat], hidden[seat], side.ready = side.values.With(), side.sealed, side.fixed
		for _, key := range s.rules.Keys(side.seat) {
			if !side.offers(key) {
				delete(asked.Sides[seat], key.Name)
			}
		}
	}
	_, err := t.opts.Referee.Open(t.ctx, referee.Opening{Setup: asked, Against: s.against})
	if t.follow(); err != nil {
		t.cannotStart(err, hidden)
	} else if advice := t.adviceForPair(s.rules); advice != "" {
		t.pushFor(notesShown, &message{Message: display.Message{Title: "For the GM", Text: advice}})
	}
}

// adviceForPair is the duel's notes, less those that a pair with no keys would
// get too, which would only stand between a stranger and the first turn.
func (t *Table) adviceForPair(rules *engine.Ruleset) string {
	var usual []engine.Text
	if bare, err := rules.Resolve(engine.Setup{}, nil); err == nil {
		start, _ := rules.New(bare) // Resolve has tried it
		usual = engine.View{Notes: start.Notes()}.For(engine.Public).Notes
	}
	return t.notes(usual...)
}

// cannotStart says why, unless that could give away a hidden number.
func (t *Table) cannotStart(err error, hidden engine.Hidden) {
	t.beep(display.Refuse)
	text := err.Error()
	if fault, ok := errors.AsType[*keys.Error](err); ok {
		table, _, _ := strings.Cut(fault.Path, ".")
		if seat, ok := engine.ParseSeat(table); ok && hidden[seat] {
			text = "The hidden duelist is not fit to start. The GM's page says why."
		} else if strings.HasSuffix(fault.Path, engine.DuelistKey) {
			text = fault.Message
		}
	}
	t.tell("Cannot start", text)
}
