package store

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
)

// Every name in format 1's JSON means the same in format 2, so it is read into
// the same types, and what it lacks is worked out here.

// format1ID gives the same ID each time that a file is read.
func format1ID(of string) engine.ID {
	sum := sha256.Sum256([]byte(of))
	return engine.ID(base32.StdEncoding.EncodeToString(sum[:])[:12])
}

func savedID(name string) engine.ID { return format1ID("saved " + name) }

func upgradeDuelist(d *storedDuelist) {
	if d == nil {
		return
	}
	d.ID = savedID(d.Name)
	for i := range d.Effects {
		switch effect := &d.Effects[i]; effect.Name {
		case "read the Book":
			effect.Kind, effect.By = engine.BookRead, nameIn(bookNote, effect.Note)
		case "soul-meld":
			effect.Kind, effect.By = engine.Possession, nameIn(spoilNote, effect.Note)
		case "possessed":
			effect.Kind, effect.By = engine.Possession, d.PossessedBy
		case "soul-containment", "soul-banish":
			effect.Kind = engine.Displacement
		}
	}
}

// Format 1 named whoever caused an effect only in its note.
var (
	bookNote  = regexp.MustCompile(`^knows how to challenge, and (.+) never attacks it again$`)
	spoilNote = regexp.MustCompile(`\(by (.+)\)$`)
)

func nameIn(pattern *regexp.Regexp, note string) string {
	if match := pattern.FindStringSubmatch(note); match != nil {
		return match[1]
	}
	return ""
}

// keepLeaderboard takes the leaderboard out of format 1's settings, which are JSON.
func (c *contents) keepLeaderboard(settings []byte) {
	var old struct {
		Day     int
		Leaders []OldLeader
	}
	_ = json.Unmarshal(settings, &old) // a new store has no settings
	for rank, leader := range old.Leaders {
		item := OldLeaders.Put(fmt.Sprintf("%02d", rank), OldLeader{Day: old.Day, Initials: leader.Initials, Streak: leader.Streak})
		c.items.put(item.In, item.Key, item.Value)
	}
}

// pinDefaults writes into a set-up the rule values that the first release had built in, so that a
// change to today's defaults cannot change an old duel.
func pinDefaults(setup *engine.Setup) {
	numbers := func(list ...int) keys.Value { return keys.List(each(list, keys.Int)...) }
	house := keys.Values{}
	if setup.Rules == "clash" || setup.Rules == "spirit" {
		house["hit_rolls"], house["hit_losses"], house["miss_losses"] = numbers(60, 80, 90, 96, 99), numbers(1, 2, 3, 4, 5, 6), numbers(1, 2, 3, 4, 5)
		spoils := strings.Fields(`soul-compel soul-stun soul-bruise soul-command soul-warp soul-switch soul-search
			soul-wound soul-meld soul-containment soul-banish soul-slumber soul-slavery soul-death`)
		house["spoils"] = keys.Strings(spoils...)
		for i, cost := range []int{1, 2, 3, 4, 5, 6, 6, 7, 8, 10, 12, 14, 18, 20} {
			house["costs."+spoils[i]] = keys.Int(cost)
		}
	}
	if setup.Rules == "clash" {
		house["blow"] = numbers(0, 0)
	}
	setup.House = house.With(setup.House)
	for seat, side := range setup.Sides {
		pins := keys.Values{}
		switch {
		case setup.Rules == "clash" && !side.Has("preset") && !side.Has("level"):
			pins["willpower"] = keys.Int(10)
		case setup.Rules == "wills" && !side.Has("hit_dice"):
			pins["level"] = keys.Int(1)
		case setup.Rules == "spiritworld" && side["kind"].String() == "mortal":
			pins["weapon"] = keys.String("1d8")
		case setup.Rules == "spiritworld":
			pins["style"] = keys.String("unarmed")
		}
		setup.Sides[seat] = pins.With(side)
	}
}

// upgraded is a format 1 duel in format 2.
type upgraded struct {
	seed   uint64
	record storedRecord
	steps  [][]byte
}

func (u upgraded) row() row { return row{u.seed, len(u.steps), compress(encode(u.record))} }

// duelUpgrade is the work on one duel.
type duelUpgrade struct {
	upgraded
	// rules is nil, and tracks empty, for a duel that today's rules cannot start.
	rules  *engine.Ruleset
	tracks [2]map[string]engine.Track
	// overrides has, for each overridden track, where the duel and the record began.
	overrides [2]map[string]override
	// past has what later steps need to know of each earlier one.
	past []pastStep
}

type override struct{ start, level int }

type pastStep struct{ nextTurn, reveals int }

// upgradeDuel upgrades a duel whose record and steps are JSON. In format 1 only the latest duel could
// go on. For that duel alone, latest is the store's contents: the duel is put on the box, and if it is
// open, its losses come off the roster.
func upgradeDuel(id uint64, record []byte, steps int, latest *contents, text func(i int) ([]byte, error)) (upgraded, error) {
	var u duelUpgrade
	if err := json.Unmarshal(record, &u.record); err != nil {
		return upgraded{}, err
	}
	if steps < 1 {
		return upgraded{}, fmt.Errorf("duel %d has 0 steps", id)
	}
	u.begin()
	first, errFirst := u.readStep(0, text)
	last, errLast := u.readStep(steps-1, text)
	if err := errors.Join(errFirst, errLast); err != nil {
		return upgraded{}, err
	}
	// Nothing that an abandoned duel cost ever reached the roster, so no undo may give it back.
	abandoned := !last.Over && latest == nil
	for _, seat := range engine.Seats {
		u.record.Minds[seat] = format1ID(fmt.Sprint("duel ", id, " ", seat))
		if !abandoned {
			u.findMind(seat, first, last, latest)
		}
	}
	for i := range steps - 1 {
		step, err := u.readStep(i, text)
		if err != nil {
			return upgraded{}, err
		}
		u.add(step)
	}
	if u.add(last); abandoned {
		u.end(last)
	}
	if latest != nil {
		latest.changeSettings(func(s *Settings) { s.OnBox = id })
	}
	u.record.Over = last.Over || abandoned
	return u.upgraded, nil
}

func (u *duelUpgrade) begin() {
	pinDefaults(&u.record.Setup)
	u.record.Version, u.record.TurnsPerRound, u.record.Narrated = 1, 1, map[string]int{}
	if u.record.Setup.Rules == "clash" || u.record.Setup.Rules == "spirit" {
		u.record.TurnsPerRound = 10
	}
	// Rules trust a resolved set-up, and this one may come from an edited backup.
	_ = catchPanic(func() error {
		state, err := rulesets.Begin(u.record.Setup)
		if err != nil {
			return err
		}
		for _, seat := range engine.Seats {
			u.tracks[seat] = map[string]engine.Track{}
			for _, track := range state.Standing(seat).Tracks {
				u.tracks[seat][track.Name] = track
			}
		}
		u.rules, err = rulesets.Find(u.record.Setup.Rules)
		return err
	})
}

func (u *duelUpgrade) readStep(i int, text func(i int) ([]byte, error)) (step storedStep, err error) {
	data, err := text(i)
	if err == nil {
		err = json.Unmarshal(data, &step)
	}
	if err != nil {
		return step, err
	}
	for seat, standing := range step.Standings {
		for n, track := range standing.Tracks {
			today := u.tracks[seat][track.Name]
			standing.Tracks[n].Key, standing.Tracks[n].Absorbs = today.Key, today.Absorbs
		}
	}
	if step.Undo {
		step.Changes = nil
	}
	for _, change := range step.Changes {
		upgradeDuelist(change.Before)
		upgradeDuelist(change.After)
	}
	return step, step.check(i)
}

// findMind works out who is in a seat. Format 1 wrote a duel's losses to a saved
// duelist only at the end, and format 2 does so with each step. So they come off
// the record of an open duel now, and are taken out of what closing a duel changed.
func (u *duelUpgrade) findMind(seat engine.Seat, first, last storedStep, latest *contents) {
	name := u.record.Setup.Sides[seat][engine.DuelistKey].String()
	if name != "" {
		u.record.Minds[seat] = savedID(name)
	}
	for _, change := range last.Changes {
		if change.Before == nil && name == "" {
			u.record.Minds[seat] = change.After.ID // it joined the roster
		} else if change.Before != nil && change.Before.Name == name {
			*change.Before = *storeDuelist(u.charge(seat, change.Before.load(), first, last))
		}
	}
	if last.Over || name == "" {
		return
	}
	if id, found := latest.names.find(name); found {
		saved, _ := readDuelist(latest.items[rosterItems][string(id)]) // it has just been encoded
		latest.putDuelist(storeDuelist(u.charge(seat, &saved, first, last)).encoded())
		u.record.Minds[seat] = id
	}
}

// charge returns a record with what the duel has done to its tracks. A track
// that did not begin at the record's level counts as overridden, so that the
// duel goes on with its own numbers.
func (u *duelUpgrade) charge(seat engine.Seat, record *engine.Duelist, first, last storedStep) *engine.Duelist {
	starts, ends := first.Standings[seat].Tracks, last.Standings[seat].Tracks
	if u.rules == nil || len(starts) != len(ends) {
		return record
	}
	kept := new(record.Clone())
	full := u.rules.Keep(kept, u.record.Setup.Sides[seat])
	u.overrides[seat] = map[string]override{}
	for i, track := range ends {
		level, has := full[track.Key]
		if !has {
			continue
		}
		if drained, ok := kept.Now[track.Key]; ok {
			level = min(level, drained)
		}
		now := track.Value
		if o := (override{starts[i].Value, level}); o.start != o.level {
			u.overrides[seat][track.Key], now = o, level-o.taken(track)
			u.record.Overridden[seat] = append(u.record.Overridden[seat], track.Key)
		}
		if now != level {
			kept.Drain(track.Key, now, full[track.Key])
			record = kept
		}
	}
	return record
}

// taken returns how much has come off the saved record by the time that the duel's track is at this
// level.
func (o override) taken(track storedTrack) int {
	return max(min(o.start-track.Value, o.level-track.Min), 0)
}

func (u *duelUpgrade) add(step storedStep) {
	if len(u.past) > 0 {
		step.Turn, step.Place.Reveals = u.past[step.Follows].nextTurn, u.past[step.Follows].reveals
	}
	if step.Moves != [2]string{} {
		step.Place.Reveals++
	}
	step.Place.LastChange, step.Place.Taken = step.Place.Turn, [2]map[string]int{}
	for seat, standing := range step.Standings {
		for _, track := range standing.Tracks {
			if o, ok := u.overrides[seat][track.Key]; ok {
				if step.Place.Taken[seat] == nil {
					step.Place.Taken[seat] = map[string]int{}
				}
				step.Place.Taken[seat][track.Key] = o.taken(track)
			}
		}
	}
	for _, event := range step.Events {
		if event.Cue.Name != "" {
			u.record.Narrated[event.Cue.Name]++
		}
	}
	// Spoils belong to the turn that won them.
	nextTurn := step.Place.Turn + 1
	if step.Winner != engine.Undecided {
		nextTurn = max(step.Place.Turn, 1)
	}
	u.past, u.steps = append(u.past, pastStep{nextTurn, step.Place.Reveals}), append(u.steps, compress(encode(step)))
}

// end closes a duel that was left unfinished, and that format 1 could not go back to.
func (u *duelUpgrade) end(last storedStep) {
	head := len(u.steps) - 1
	if last.Undo {
		head = last.Follows
	}
	u.add(storedStep{
		Follows: head, Command: true, Opens: true, Over: true, Place: last.Place, Standings: last.Standings, Winner: last.Winner,
		Events: []engine.Event{{Kind: engine.Correction, Seat: engine.Nobody, Title: "Duel ended", Text: "The duel was left here when the next one began."}},
	})
}
