package roster_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

var must = storetest.Must

// gm is a store with the GM's hands on it.
type gm struct {
	*store.Store
	t       *testing.T
	referee refereetest.GM
}

// newGM saves duelists given as "NAME KEY=VALUE...".
func newGM(t *testing.T, duelists ...string) gm {
	st := storetest.Open(t, t.TempDir())
	g := gm{st, t, refereetest.Brief(t, st)}
	for _, duelist := range duelists {
		name, set, _ := strings.Cut(duelist, " ")
		must(t, g.add(name, set))
	}
	return g
}

func settings(text string) keys.Values {
	values := keys.Values{}
	for _, setting := range strings.Fields(text) {
		key, value, _ := strings.Cut(setting, "=")
		values[key] = keys.String(value)
	}
	return values
}

func (g gm) do(work func(*roster.Draft) error) error {
	return g.referee.Change(work)
}

func (g gm) add(name, set string) error {
	return g.do(func(d *roster.Draft) error { return d.Add(name, settings(set), nil) })
}

func (g gm) edit(name, set string) error {
	return g.do(func(d *roster.Draft) error { return d.Edit(name, settings(set), nil) })
}

func (g gm) afflict(name string, effects ...engine.Effect) error {
	return g.do(func(d *roster.Draft) error { return d.Edit(name, nil, &effects) })
}

func (g gm) remove(name string) error {
	return g.do(func(d *roster.Draft) error { return d.Remove(name) })
}

func (g gm) get(name string) engine.Duelist {
	g.t.Helper()
	d, err := g.Duelist(name)
	must(g.t, err)
	return d
}

// want checks some of a duelist's keys. An empty value must be unset.
func (g gm) want(name, set string) {
	g.t.Helper()
	got := roster.Settings(g.get(name))
	for key, want := range settings(set) {
		if keys.Slug(got[key].String()) != keys.Slug(want.String()) {
			g.t.Errorf("%s's %s is %q, want %q", name, key, got[key], want)
		}
	}
}

func TestRulesetsAgreeOnWhatAKeyHolds(t *testing.T) {
	for _, rules := range rulesets.All {
		for _, key := range slices.Concat(rules.Duelist[engine.Left], rules.Duelist[engine.Right]) {
			saved, _ := roster.Keys().Find(key.Name)
			if saved.Kind != key.Kind || saved.Min > key.Min || saved.Max < key.Max || saved.Count != key.Count {
				t.Errorf("%s takes %s for %s, but the roster takes %s", rules.Name, key.Accepts(), key.Name, saved.Accepts())
			}
		}
	}
}

func TestLevelsAreKeptApartFromFullValues(t *testing.T) {
	g := newGM(t, "Aldric WILLPOWER=16 power=0 hp=9 Now.HP=2 level=1 preset=Pit_Fiend")
	if d := g.get("aldric"); d.Values.Has("power") || len(d.Now) != 2 || d.Values["preset"].String() != "pit-fiend" {
		t.Errorf("got %+v", d)
	}
	g.want("Aldric", "power=0 hp=9 now.hp=2")
	must(t, g.edit("Aldric", "now.power=5 hp=2 level="))
	g.want("Aldric", "power=5 hp=2 now.hp= level=")
	must(t, g.edit("Aldric", "willpower=5"))
	g.want("Aldric", "power=")
}

func TestABadEditChangesNothing(t *testing.T) {
	g := newGM(t, "Aldric willpower=16", "Zoë")
	for set, want := range map[string]string{
		"level=3 wilpower=3":              `wilpower: no such key; did you mean "willpower"?`,
		"willpower=100":                   "from 1 to 99",
		"power=-1":                        "from 0 to 99",
		"power=1 now.power=2":             "set twice",
		"name=":                           "name: missing",
		"name=ZOË":                        "already in the roster",
		"duelist=Zoë":                     "no such key",
		"harbingers=sword,swerd":          `did you mean "sword"`,
		"body=" + strings.Repeat("x", 61): "1 to 60 characters",
		"name=a\x1b[2J":                   "one line",
	} {
		if err := g.edit("Aldric", set); !errors.As(err, new(*keys.Error)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", set, err, want)
		}
	}
	if err := g.add("aldric", ""); err == nil {
		t.Error("a name was saved twice")
	}
	for _, effect := range []engine.Effect{{}, {Name: "x", Rounds: -1}, {Name: "x", Change: map[string]int{"plane": 1}}} {
		if fault, ok := errors.AsType[*keys.Error](g.afflict("Aldric", effect)); !ok || !strings.HasPrefix(fault.Path, "effects.0.") {
			t.Errorf("%+v: got %v", effect, fault)
		}
	}
	if revision := g.RosterRevision(); revision != 2 {
		t.Errorf("the roster is at revision %d", revision)
	}
}

func TestReferencesFollowARename(t *testing.T) {
	g := newGM(t, "Aldric body=Imp", "Imp body=aldric", "Host possessed_by=Aldric")
	lastSetup := func() engine.Setup { return g.Settings().LastSetups["clash"] }
	must(t, g.UpdateSettings(func(s *store.Settings) {
		s.LastSetups = map[string]engine.Setup{"clash": {Sides: [2]keys.Values{nil, settings("duelist=ALDRIC")}}}
	}))
	must(t, g.edit("Aldric", "name=Alaric"))
	g.want("Alaric", "body=Imp")
	g.want("Imp", "body=Alaric")
	g.want("Host", "possessed_by=Alaric")
	if g.HasDuelist("Aldric") || lastSetup().Sides[engine.Right]["duelist"].String() != "Alaric" {
		t.Errorf("the old name is still there, or in %v", lastSetup())
	}
	must(t, g.edit("Alaric", "name=ALARIC"))
	if name := g.get("alaric").Name; name != "ALARIC" {
		t.Error(name)
	}
	must(t, g.remove("Alaric"))
	g.want("Imp", "body=Alaric")
	if len(g.Settings().LastSetups) > 0 {
		t.Errorf("the menu still offers %v", lastSetup())
	}
}

func TestADuelistInTheOpenDuelStays(t *testing.T) {
	g := newGM(t, "Aldric willpower=16", "Zoë")
	id := g.referee.Start("left.duelist = 'aldric'")
	onlyZoe := func(d *roster.Draft) error { return d.Import([]engine.Duelist{g.get("Zoë")}, true) }
	for _, err := range []error{g.remove("Aldric"), g.do(onlyZoe)} {
		if !errors.Is(err, referee.ErrDuelling) {
			t.Error(err)
		}
	}
	must(t, g.edit("Aldric", "wisdom=12"))
	must(t, g.remove("Zoë"))
	g.referee.Say(id, "gm set left power 3", "gm end")
	g.want("Aldric", "wisdom=12 power=3")
	must(t, g.remove("Aldric"))
}

func TestAQuotedRevisionActsOnce(t *testing.T) {
	g := newGM(t, "Aldric willpower=14")
	seen := g.RosterRevision()
	wish := func(d *roster.Draft) error { return d.Grant("Aldric", "Wish") }
	_, err := g.referee.ChangeRoster(t.Context(), referee.RosterChange{Revision: &seen, Work: wish})
	must(t, err)
	if _, err := g.referee.ChangeRoster(t.Context(), referee.RosterChange{Revision: &seen, Work: wish}); !errors.Is(err, referee.ErrRosterStale) {
		t.Error(err)
	}
	g.want("Aldric", "willpower=15")
	// A wish adds 1 below 16, and a tenth from there.
	must(t, g.do(wish))
	must(t, g.do(wish))
	g.want("Aldric", "willpower=16.1")
}

func TestRestoreFillsTracksAndLeavesEffects(t *testing.T) {
	g := newGM(t, "Aldric willpower=16 power=2 psp=30 now.psp=0")
	must(t, g.afflict("Aldric", engine.Effect{Name: "cursed"}))
	must(t, g.do(func(d *roster.Draft) error { return d.Restore("Aldric") }))
	if d := g.get("Aldric"); len(d.Now) > 0 || len(d.Effects) != 1 {
		t.Errorf("got %+v", d)
	}
}

func TestDescribe(t *testing.T) {
	g := newGM(t, "Aldric willpower=50999/3000 power=3 hp=9 now.hp=2 body=Imp possessed_by=Ghost", "Nobody")
	must(t, g.afflict("Aldric", engine.Effect{Name: "bruise", Note: "sore", Rounds: 71, Bars: true, Change: map[string]int{"willpower": -2}}))
	want := []string{
		"Willpower about 14.999 (usually about 16.999), Power down to 3, Hit points 2 of 9",
		"body: Imp", "possessed by Ghost", "bruise, 1 hour 1 turn 1 round left, willpower -2, cannot duel: sore",
	}
	if got := roster.Describe(g.get("Aldric")); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := roster.Describe(g.get("Nobody")); !slices.Equal(got, []string{"no numbers yet"}) {
		t.Errorf("got %q", got)
	}
}

// The fiend beats wizard 1, and wizard 1, now in the Book, beats wizard 2.
func TestTheStoryOfTheBook(t *testing.T) {
	g := newGM(t, "First willpower=12", "Second willpower=11")
	const book = "house.book=true left.dice=table right.dice=table "
	lose := func(settings string, power int) *storetest.Duel {
		d := storetest.Begin(t, g.Store, "spirit", book+settings)
		for range power {
			d.Say("roll 2", "roll 19")
		}
		return d
	}
	// The fiend is in no roster until it has a body.
	lose("left.duelist=First right.name=Fiend right.willpower=16", 12)
	g.want("Fiend", "body=First")
	g.want("First", "body=the-Book power=0")

	must(t, g.referee.Pass(engine.RoundsPerHour, engine.Resting))
	second := lose("left.duelist=Second right.duelist=First", 11)
	g.want("Fiend", "body=First willpower=16.28125")  // 1/2 x (12/16)^2
	g.want("First", "body=Second willpower=3577/288") // 12 + 1/2 x (11/12)^2
	g.want("Second", "body=the-Book")

	second.Say("gm undo")
	g.want("First", "body=the-Book willpower=12")
	g.want("Second", "body= power=1")
	second.Say("roll 2", "roll 19")
	g.want("First", "body=Second willpower=3577/288")

	must(t, g.edit("Second", "body=Imp"))
	if err := second.Apply("gm undo"); err == nil || !strings.Contains(err.Error(), "Second's record has changed") {
		t.Error(err)
	}
}

func TestImportMergesOrReplaces(t *testing.T) {
	g := newGM(t, "Aldric willpower=16 wisdom=12", "Zoë")
	duelists := []engine.Duelist{{Name: "aldric", Values: keys.Values{"willpower": keys.Int(9)}}, {Name: "Imp"}}
	for only, size := range []int{3, 2} {
		must(t, g.do(func(d *roster.Draft) error { return d.Import(duelists, only == 1) }))
		g.want("Aldric", "willpower=9 wisdom=")
		if storetest.RosterSize(t, g.Store) != size {
			t.Errorf("%d duelists, want %d", storetest.RosterSize(t, g.Store), size)
		}
	}
}

func TestAFullRosterTakesNoMore(t *testing.T) {
	g := newGM(t)
	storetest.Enrol(t, g.Store, roster.MaxDuelists-1)
	must(t, g.add("Last", ""))
	imported := g.do(func(d *roster.Draft) error { return d.Import([]engine.Duelist{{Name: "More"}}, false) })
	for _, err := range []error{g.add("More", ""), imported} {
		if err == nil || !strings.Contains(err.Error(), "limit of 5000") {
			t.Error(err)
		}
	}
}

func TestINTServesEveryRuleset(t *testing.T) {
	g := newGM(t, "Ann level=9 INT=17 attack=50", "Bo Intelligence=12 int=13", "Cy Intelligence=12")
	for _, c := range []struct{ name, rules, key, want string }{
		{"Ann", "spirit", "intelligence", "17"}, {"Ann", "mindscape", "harbingers", ""},
		{"Bo", "spirit", "intelligence", "12"}, {"Bo", "spiritworld", "int", "13"}, {"Cy", "spiritworld", "int", "12"},
	} {
		rules, err := rulesets.Find(c.rules)
		must(t, err)
		if got := rules.Takes(engine.Left, g.get(c.name))[c.key].String(); got != c.want {
			t.Errorf("in %s, %s's %s is %q, want %q", c.rules, c.name, c.key, got, c.want)
		}
	}
}
