package referee_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store/storetest"
)

// Everyone can duel under every ruleset, and has the highest Willpower that its level allows, so that nobody grows.
const (
	allRounder = "level = 1, intelligence = 6, psi = 6, hp = 8, wisdom = 15, psp = 20, save = 12, pow = 8, cha = 20"
	mortal     = "kind = 'mortal', str = 9, con = 9, siz = 9, dex = 5, attack = 60, dodge = 30, parry = 30, persistence = 40, sees_spirits = true, magic_weapon = true"
	ghost      = "kind = 'spirit', possession = 'dominant', attack = 60, reforms = true"
)

var fullLevels = map[string]int{
	"power": 11, "psi": 6, "hp": 8, "psp": 20, "mp": 8,
	"locations.right-leg": 4, "locations.left-leg": 4, "locations.abdomen": 5, "locations.chest": 6,
	"locations.right-arm": 3, "locations.left-arm": 3, "locations.head": 4,
}

// overrides has, for each ruleset, keys that start a track above or below any saved level.
var overrides = map[string][]string{
	"spirit": {"level = 20, willpower = 15, power = 15"}, "clash": {"level = 20, willpower = 14, power = 14"}, "stances": {"psi = 9", "hp = 12"},
	"mindscape": {"psp = 60", "psp = 7"}, "wills": {"hp = 20"}, "spiritworld": {"mp = 3"},
}

// melee is a model of the saved duelists' levels under all the rulesets. It is
// told how far each step moved its own duel's tracks, and works out the records.
type melee struct {
	refereetest.GM
	random *rand.Rand
	minds  []*mind
	duels  []*pairing
	// story is what has been done, for a failure to print.
	story []string
}

type mind struct {
	id    engine.ID
	name  string
	level map[string]int
}

// pairing is a duel with those of its steps that still stand.
type pairing struct {
	id      uint64
	minds   [2]*mind
	own     [2]map[string]bool
	charges []charge
}

// charge is how far a step moved one level of a record.
type charge struct {
	step, by int
	seat     engine.Seat
	track    engine.Track
}

func among[T any](m *melee, items ...T) T { return items[m.random.IntN(len(items))] }

func (m *melee) tell(words ...any) { m.story = append(m.story, fmt.Sprintln(words...)) }

func (m *mind) move(track engine.Track, by int) (made int) {
	was := m.level[track.Key]
	m.level[track.Key] = min(max(was+by, track.Min), fullLevels[track.Key])
	return m.level[track.Key] - was
}

func tracksOf(d *referee.Duel, seat engine.Seat) []engine.Track {
	view := d.View(engine.GM)
	return slices.DeleteFunc(slices.Clone(view.Sides[seat].Tracks), func(t engine.Track) bool { return keyOf(t) == "" })
}

// keyOf names a track as a record does, or is "" for one that belongs to the pair.
func keyOf(track engine.Track) string {
	for _, key := range []string{track.Name, "locations." + track.Name} {
		if fullLevels[key] > 0 {
			return key
		}
	}
	return ""
}

func (m *melee) open() {
	order, rules := m.random.Perm(len(m.minds)), among(m, rulesets.All...).Name
	p, text := &pairing{minds: [2]*mind{m.minds[order[0]], m.minds[order[1]]}}, "rules = '"+rules+"'\n"
	if rules == "wills" {
		text += "house.damage = true\n"
	}
	for _, seat := range engine.Seats {
		more := ""
		if m.random.IntN(5) == 0 && (rules != "wills" || seat == engine.Right) {
			more = ", " + among(m, overrides[rules]...)
		}
		text += fmt.Sprintf("%s = {duelist = %q, dice = 'table'%s}\n", seat, p.minds[seat].name, more)
	}
	d, err := m.Open(context.Background(), referee.Opening{Setup: refereetest.Setup(m.TB, text)})
	if err != nil {
		return // one of them is beaten, or cannot take that seat
	}
	m.tell("open", d.Record.ID, text)
	for _, seat := range engine.Seats {
		p.own[seat] = map[string]bool{}
		for _, track := range tracksOf(d, seat) {
			p.own[seat][keyOf(track)] = track.Value != p.minds[seat].level[keyOf(track)]
		}
	}
	p.id, m.duels = d.Record.ID, append(m.duels, p)
}

// line returns something that the GM or a player might say now.
func (m *melee) line(d *referee.Duel) string {
	view, seat := d.View(engine.GM), among(m, engine.Left, engine.Right)
	switch tracks := tracksOf(d, seat); {
	case m.random.IntN(30) == 0:
		return among(m, "gm end", seat.String()+" yield")
	case view.Winner != engine.Undecided && view.Die == nil:
		return view.Winner.String() + among(m, " done", " soul-compel", " soul-command")
	case m.random.IntN(4) == 0 && len(tracks) > 0:
		track := among(m, tracks...)
		if m.random.IntN(4) == 0 {
			return fmt.Sprint("gm set ", seat, " ", track.Name, " ", max(track.Value, min(track.Value+3, fullLevels[keyOf(track)])))
		}
		return fmt.Sprint("gm lose ", seat, " ", track.Name, " ", 1+m.random.IntN(6))
	case view.Die != nil:
		return fmt.Sprint("roll ", 1+m.random.IntN(view.Die.Sides))
	case view.Sides[seat].Prompt == nil || view.Sides[seat].Locked:
		seat = seat.Other()
	}
	words := []string{seat.String()}
	for _, pick := range d.Hand(seat, engine.GM) {
		tile := among(m, pick.Tiles...)
		if words = append(words, tile.Words); tile.Amount != nil {
			words = append(words, fmt.Sprint(m.random.IntN(4)))
		}
	}
	return strings.Join(words, " ")
}

func (m *melee) step() {
	p := among(m, m.duels...)
	for range 1 + m.random.IntN(8) {
		before := m.Say(p.id)
		if before.Record.Over {
			return
		}
		line := m.line(before)
		after, err := m.Try(p.id, line)
		m.tell(p.id, line, err)
		for _, seat := range engine.Seats {
			for i, track := range tracksOf(after, seat) {
				track.Key = keyOf(track)
				m.charge(p, charge{before.Record.Steps, track.Value - tracksOf(before, seat)[i].Value, seat, track}, after)
			}
		}
		m.check()
	}
}

func (m *melee) charge(p *pairing, c charge, d *referee.Duel) {
	who := p.minds[c.seat]
	if p.own[c.seat][c.track.Key] {
		// A gain under an override gives back only what this duel took.
		taken := 0
		for _, earlier := range p.charges {
			if earlier.seat == c.seat && earlier.track.Key == c.track.Key {
				taken -= earlier.by
			}
		}
		c.by = min(c.by, taken)
	}
	c.by = who.move(c.track, c.by)
	p.charges = append(p.charges, c)
	if d.Record.Over && d.Record.Setup.Rules == "spiritworld" && c.track.Key == "hp" && c.track.Value == 0 {
		// A dissipated spirit will return with 1 hit point.
		c.by = who.move(c.track, 1-who.level["hp"])
		p.charges = append(p.charges, c)
	}
}

func (m *melee) undo() {
	p := among(m, m.duels...)
	steps := m.Say(p.id).Record.Steps
	d, err := m.Try(p.id, "gm undo")
	if m.tell(p.id, "gm undo", err); err != nil {
		return
	}
	entry, err := d.Entry(steps, engine.GM)
	must(m.TB, err)
	var net [2]map[engine.Track]int
	for ; len(p.charges) > 0 && p.charges[len(p.charges)-1].step > entry.Follows; p.charges = p.charges[:len(p.charges)-1] {
		c := p.charges[len(p.charges)-1]
		if net[c.seat] == nil {
			net[c.seat] = map[engine.Track]int{}
		}
		net[c.seat][engine.Track{Key: c.track.Key, Min: c.track.Min}] += c.by
	}
	for seat, moved := range net {
		for track, by := range moved {
			p.minds[seat].move(track, -by)
		}
	}
}

func (m *melee) edit() {
	who, key := among(m, m.minds...), among(m, "power", "now.psi", "now.hp", "now.psp", "mp", "name")
	track := strings.TrimPrefix(key, "now.")
	value := keys.String(fmt.Sprint(who.name[:1], len(m.story)))
	if key != "name" {
		value = keys.Int(m.random.IntN(fullLevels[track] + 1))
	}
	m.tell("edit", who.name, key, value)
	must(m.TB, edit(m.GM, who.name, keys.Values{key: value}))
	if key == "name" {
		who.name = value.String()
	} else {
		who.level[track] = value.Int()
	}
}

// rest ends a duelist's duels, and lets all its effects and all but its hit points wear off.
func (m *melee) rest() {
	who := among(m, m.minds...)
	m.tell("rest", who.name)
	_, err := m.ChangeRoster(context.Background(), referee.RosterChange{EndDuels: true, Work: func(d *roster.Draft) error {
		return d.Pass(100*engine.RoundsPerHour, engine.Resting, who.name)
	}})
	must(m.TB, err)
	must(m.TB, m.Change(func(d *roster.Draft) error { return d.Restore(who.name) }))
	who.level = maps.Clone(fullLevels)
}

func (m *melee) check() {
	for _, who := range m.minds {
		saved := m.Saved(who.name)
		for key, want := range who.level {
			got, drained := saved.Now[key]
			if !drained {
				got = fullLevels[key]
			}
			equal(m.TB, who.name+"'s saved "+key, got, want)
		}
	}
	for _, p := range m.duels {
		d := m.Now().Find(p.id)
		if d == nil || d.Record.Over {
			continue
		}
		for seat, who := range p.minds {
			equal(m.TB, fmt.Sprint("a name in duel ", p.id), d.Record.Setup.Names()[seat], who.name)
			for _, track := range tracksOf(d, engine.Seat(seat)) {
				what := fmt.Sprint(who.name, "'s ", track.Name, " in duel ", p.id)
				if equal(m.TB, what+" being in range", track.Value >= track.Min, true); !p.own[seat][keyOf(track)] {
					equal(m.TB, what, track.Value, who.level[keyOf(track)])
				}
			}
		}
	}
}

func TestDuelsUnderAllRulesShareOneSetOfNumbers(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			dir, m := t.TempDir(), &melee{random: rand.New(rand.NewPCG(seed, 1))}
			defer func() {
				if t.Failed() {
					t.Log(strings.Join(m.story, ""))
				}
			}()
			stop := func() {}
			restart := func() {
				stop()
				st := storetest.Open(t, dir)
				gm, stopReferee := refereetest.Run(t, referee.Options{Store: st, Brief: true})
				m.GM, stop = gm, func() { stopReferee(); must(t, st.Close()) }
				m.tell("restart")
			}
			restart()
			for i, name := range []string{"A", "B", "C"} {
				m.Enrol(fmt.Sprintf("duelist = [{name = %q, %s, %s}]", name, allRounder, []string{mortal, ghost, ghost}[i]))
				m.minds = append(m.minds, &mind{m.Saved(name).ID, name, maps.Clone(fullLevels)})
			}
			for len(m.duels) < 3 {
				m.open()
			}
			actions := []func(){m.open, m.open, m.open, m.step, m.step, m.step, m.step, m.step, m.step, m.step, m.step, m.undo, m.undo, m.undo, m.undo, m.undo, m.edit, m.edit, m.rest, restart}
			for range 100 {
				among(m, actions...)()
				m.check()
			}
		})
	}
}
