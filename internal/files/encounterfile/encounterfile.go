// Package encounterfile reads and writes prepared encounters as TOML.
package encounterfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/files/textfile"
	"duelbox/internal/files/tomlfile"
	"duelbox/internal/referee"
	"duelbox/internal/store"
)

// MaxSize is the size of the largest file, in bytes. It has room for the most and largest encounters.
const MaxSize = 8 << 20

const (
	encounterTable = "encounter"
	duelTable      = "duel"
)

// Write writes encounters in the form that Read reads.
func Write(w io.Writer, all []store.Encounter) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "# Duelbox encounters. Load them with: duelbox encounter import FILE")
	for _, e := range all {
		fmt.Fprintf(out, "\n[[%s]]\n%s = %s\n", encounterTable, engine.NameKey, keys.String(e.Name).TOML())
		for _, d := range e.Duels {
			fmt.Fprintf(out, "\n[[%s.%s]]\n%s = %q\n", encounterTable, duelTable, rulesets.RulesKey, d.Setup.Rules)
			if d.Setup.Campaign {
				fmt.Fprintln(out, duelfile.CampaignKey, "= true")
			}
			for _, seat := range engine.Seats {
				if d.SameAs[seat] > 0 {
					fmt.Fprintf(out, "%s.%s = %d\n", seat, referee.SameAsKey, d.SameAs[seat])
				}
				writeKeys(out, seat.String(), d.Setup.Sides[seat])
			}
			writeKeys(out, engine.HouseTable, d.Setup.House)
		}
	}
	return out.Flush()
}

func writeKeys(out *bufio.Writer, table string, values keys.Values) {
	for _, name := range values.Names() {
		fmt.Fprintf(out, "%s.%s = %s\n", table, name, values[name].TOML())
	}
}

// File is a file's encounters. The referee checks them when it saves them.
type File struct {
	Encounters []store.Encounter
	// Locate points a fault that the referee found at its line.
	Locate func(error) error
}

// errEnough stops the reading at an encounter that the referee is sure to
// refuse, so that the rest of a huge file takes no memory.
var errEnough = errors.New("the encounters so far are past a limit")

// Read reads a file of that name. Its errors are *textfile.Error.
func Read(name string, r io.Reader) (File, error) {
	var in reader
	if err := tomlfile.ReadParts(name, r, MaxSize, in.take); err != nil && !errors.Is(err, errEnough) {
		return File{}, err
	}
	if len(in.encounters) == 0 {
		return File{}, &textfile.Error{File: name, Message: `it has no encounters; begin each with [[encounter]], then name = "..."`}
	}
	return File{in.encounters, in.file.Locate}, nil
}

type reader struct {
	encounters []store.Encounter
	// file knows the line of every key that has been read.
	file *tomlfile.File
}

// take reads the encounters in one part of a file.
func (in *reader) take(part *tomlfile.File) error {
	in.file = cmp.Or(in.file, part)
	in.file.AddLines(part)
	tables, rest := tomlfile.Members(part.Values, encounterTable)
	if len(rest) > 0 {
		return part.Locate(keys.Errorf(rest.Names()[0], "not under an [[%s]] line; begin each encounter with one", encounterTable))
	}
	for _, i := range slices.Sorted(maps.Keys(tables)) {
		path := fmt.Sprint(encounterTable, ".", len(in.encounters))
		if i != len(in.encounters) {
			return in.file.Locate(keys.Errorf(path, "this encounter is empty; give it a name and a duel"))
		}
		e, err := readEncounter(tables[i])
		if err != nil {
			return part.Locate(keys.Within(path, err))
		}
		in.encounters = append(in.encounters, e)
		if len(in.encounters) > referee.MaxEncounters || len(e.Duels) > referee.MaxEncounterDuels {
			return errEnough
		}
	}
	return nil
}

func readEncounter(values keys.Values) (e store.Encounter, err error) {
	tables, own := tomlfile.Members(values, duelTable)
	if own, err = (keys.Set{{Name: engine.NameKey, Kind: keys.Text, Max: keys.MaxName}}).Check("", own); err != nil {
		return e, err
	}
	e.Name = own[engine.NameKey].String()
	for _, i := range slices.Sorted(maps.Keys(tables)) {
		if i != len(e.Duels) {
			return e, keys.Errorf(fmt.Sprint(duelTable, ".", len(e.Duels)), "this duel is empty; give it at least its rules")
		}
		prepared, err := readDuel(tables[i])
		if err != nil {
			return e, keys.Within(fmt.Sprint(duelTable, ".", i), err)
		}
		e.Duels = append(e.Duels, prepared)
	}
	return e, nil
}

func readDuel(values keys.Values) (prepared store.Prepared, err error) {
	for _, seat := range engine.Seats {
		if path, found := keys.Match(keys.Path(seat.String(), referee.SameAsKey), values.Names()); found {
			number, err := keys.Key{Kind: keys.Number, Min: 1, Max: referee.MaxEncounterDuels}.Check(values[path])
			if err != nil {
				return prepared, keys.Errorf(path, "%v", err)
			}
			prepared.SameAs[seat] = number.Int()
			delete(values, path)
		}
	}
	prepared.Setup, _, err = duelfile.Check(values)
	return prepared, err
}
