package event

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// The limits on other boxes.
const (
	MaxTables = 50
	// MaxResults is how many results a host takes for one day.
	MaxResults = 20_000
	// codeLength makes 60 bits, which is too many to guess.
	codeLength = 12
)

// ReportPath is where a host takes reports, with a table's code as the bearer token.
const ReportPath = "/api/event/report"

// The refusals of a whole report.
var (
	ErrWrongCode = errors.New("that is not a table's code; the host's Event tab shows one for each table")
	ErrRemoved   = errors.New("the organiser has removed this table from the event")
)

// AddTable makes a code with which one other box can join.
func (e *Event) AddTable(ctx context.Context, name string) error {
	name, err := checkText(engine.NameKey, name, keys.MaxName)
	if err != nil {
		return err
	}
	return e.changeAsHost(ctx, func() error {
		switch places := e.places(); {
		case keys.Slug(name) == "":
			return keys.Errorf(engine.NameKey, "it cannot be empty")
		case slices.ContainsFunc(places, func(p Place) bool { return keys.Slug(p.Name) == keys.Slug(name) }):
			return keys.Errorf(engine.NameKey, "there is a table called %s already", keys.Quote(name))
		case len(e.liveTables()) == MaxTables:
			return fmt.Errorf("an event takes at most %d other tables", MaxTables)
		}
		e.beginFirstDay()
		e.tables = append(e.tables, store.Table{ID: fmt.Sprintf("%04d", len(e.tables)+1), Name: name, Code: referee.NewCode(codeLength)})
		e.saveTable(&e.tables[len(e.tables)-1])
		return nil
	})
}

func (e *Event) saveTable(table *store.Table) { e.put(store.Tables.Put(table.ID, *table)) }

func (e *Event) liveTables() []store.Table {
	return slices.DeleteFunc(slices.Clone(e.tables), func(t store.Table) bool { return t.Removed })
}

func (e *Event) findTable(match func(store.Table) bool) *store.Table {
	for i, table := range slices.Backward(e.tables) {
		if match(table) {
			return &e.tables[i]
		}
	}
	return nil
}

// RemoveTable refuses a table's results from now on, and frees its matches. What it has reported stays.
func (e *Event) RemoveTable(ctx context.Context, id string) error {
	return e.changeAsHost(ctx, func() error {
		table := e.findTable(func(t store.Table) bool { return t.ID == id })
		if table == nil {
			return fmt.Errorf("there is no table %s", keys.Quote(id))
		}
		table.Removed = true
		if e.saveTable(table); e.current == nil {
			return nil
		}
		for i := range e.editTournament().Matches {
			if m := &e.current.Matches[i]; m.Table == id && m.Winner == 0 {
				m.Table, m.Ticket = "", ""
			}
		}
		return nil
	})
}

// Report is what a table sends to its host. It may be sent any number of times.
type Report struct {
	Box     string         `json:"box"`
	Results []store.Result `json:"results,omitempty"`
	// Free is set if the table can take a match.
	Free bool `json:"free,omitempty"`
}

// Receipt is the host's answer. Each of the report's results is then saved, or else among Refused.
type Receipt struct {
	Briefing store.Briefing `json:"briefing"`
	Leaders  []duel.Leader  `json:"leaders"`
	Refused  []string       `json:"refused,omitempty"`
}

// Receive takes a report from the table that has a code.
func (e *Event) Receive(ctx context.Context, code string, report Report) (Receipt, error) {
	var receipt Receipt
	var table store.Table
	code = referee.SpelledCode(code)
	err := e.changeAsHost(ctx, func() error {
		from := e.findTable(func(t store.Table) bool { return subtle.ConstantTimeCompare([]byte(t.Code), []byte(code)) == 1 })
		switch {
		case from == nil:
			return ErrWrongCode
		case from.Removed:
			return ErrRemoved
		case report.Box == "" || len(report.Box) > keys.MaxName:
			return errors.New("the report names no box")
		case from.Box == "":
			from.Box = report.Box
			e.saveTable(from)
		case from.Box != report.Box:
			return fmt.Errorf("%w: another box has joined as %s; add a table for this one", referee.ErrForbidden, from.Name)
		}
		e.beginFirstDay()
		table, e.lastHeard[from.ID] = *from, time.Now()
		for _, result := range report.Results {
			result.Box, result.Table, result.Day = table.Box, table.Name, min(max(result.Day, 1), e.day)
			if _, err := e.accept(result); err != nil {
				receipt.Refused = append(receipt.Refused, err.Error())
			}
		}
		if report.Free {
			e.callNextMatch(table.ID)
		}
		return nil
	})
	if err != nil {
		return Receipt{}, err
	}
	// A table forgets what is acknowledged, and plays what is called, so both must be on disk.
	if err := e.st.Failure(); err != nil && e.st.Flush() != nil {
		return Receipt{}, fmt.Errorf("%w: the host is %w", referee.ErrWait, err)
	}
	defer e.lock()()
	receipt.Leaders = e.boardNow().Leaders
	receipt.Briefing = store.Briefing{Host: e.st.BoxID(), Table: table.Name, Day: e.day, Setup: e.setup, Aliases: maps.Clone(e.aliases)}
	if calls := e.callsAt(table.ID); len(calls) > 0 {
		receipt.Briefing.Call = new(calls[0])
	}
	return receipt, nil
}

// accept adds another box's result, and reports whether it is new.
func (e *Event) accept(result store.Result) (bool, error) {
	if _, known := e.known[result.ID]; known {
		return false, nil
	}
	result.Uncounted = ""
	err := checkResult(result)
	if e.perDay[result.Day] >= MaxResults {
		err = fmt.Errorf("the host has %d results for the day, which is the limit", MaxResults)
	}
	if err == nil {
		err = e.countGame(&result)
	}
	if err != nil {
		return false, fmt.Errorf("the result of duel %d is refused: %w", result.Duel, err)
	}
	e.add(result)
	return true, nil
}

func checkResult(r store.Result) error {
	const most = 10_000_000
	if r.ID == "" || r.Box == "" || slices.Contains(r.Players[:], "") || slices.Contains(r.Names[:], "") {
		return errors.New("it lacks its ID, its box or a player")
	}
	if min(r.Seconds, r.Turns, r.Streak) < 0 || max(r.Seconds, r.Turns, r.Streak) > most {
		return errors.New("its seconds, turns and streak must be 0 to " + strconv.Itoa(most))
	}
	_, err := checkText("initials", r.Initials, len(Nameless))
	for _, text := range []string{r.ID, r.Box, r.Table, r.Rules, r.Ticket, r.Names[0], r.Names[1], string(r.Players[0]), string(r.Players[1])} {
		_, fault := checkText(engine.NameKey, text, keys.MaxName)
		err = cmp.Or(err, fault)
	}
	return err
}

// Imported says what came of a day's file.
type Imported struct {
	New   int `json:"new"`
	Known int `json:"known"`
}

// Import adds the results of another box's day to today: all that are new, or if one is refused, none.
func (e *Event) Import(ctx context.Context, results []store.Result) (done Imported, err error) {
	err = e.changeAsHost(ctx, func() error {
		e.beginFirstDay()
		for _, result := range results {
			table := e.findTable(func(t store.Table) bool { return t.Box == result.Box })
			_, known := e.known[result.ID]
			switch {
			case table == nil:
				result.Table = cmp.Or(result.Table, fmt.Sprintf("Box %.4s", result.Box))
			case table.Removed && !known:
				return fmt.Errorf("nothing is imported, since %s has been removed from the event", table.Name)
			default:
				result.Table = table.Name
			}
			result.Day = e.day
			if added, err := e.accept(result); err != nil {
				return fmt.Errorf("nothing is imported, since %w", err)
			} else if added {
				done.New++
			}
		}
		done.Known = len(results) - done.New
		return nil
	})
	return done, err
}
