// Package encounterfile reads and writes prepared encounters as TOML.
package encounterfile

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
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

// Read reads a file of that name. Its errors are *tomlfile.Error.
func Read(name string, r io.Reader) (File, error) {
	toml, err := tomlfile.Read(name, r, MaxSize)
	if err != nil {
		return File{}, err
	}
	tables, rest := tomlfile.Members(toml.Values, encounterTable)
	if len(rest) > 0 {
		return File{}, toml.Locate(keys.Errorf(rest.Names()[0], "not under an [[%s]] line; begin each encounter with one", encounterTable))
	}
	if len(tables) == 0 {
		return File{}, &tomlfile.Error{File: name, Message: `it has no encounters; begin each with [[encounter]], then name = "..."`}
	}
	file := File{Locate: toml.Locate}
	for i := range slices.Max(slices.Collect(maps.Keys(tables))) + 1 {
		e, err := readEncounter(tables[i])
		if err != nil {
			return File{}, toml.Locate(keys.Within(fmt.Sprint(encounterTable, ".", i), err))
		}
		if file.Encounters = append(file.Encounters, e); i == referee.MaxEncounters {
			break // the referee refuses this one
		}
	}
	return file, nil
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
	prepared.Setup, err = duelfile.Sort(values)
	return prepared, err
}
