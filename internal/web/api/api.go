// Package api is the GM's HTTP API, for the GM's page and the command line.
// Whoever mounts the handler decides who may call it.
//
//	GET    /api/roster?group=G          -> Roster
//	POST   /api/roster                  Edit -> Changed; adds a duelist
//	GET    /api/roster/duelist?name=N   -> Found
//	POST   /api/roster/edit             Edit -> Changed
//	POST   /api/roster/remove           Named -> Changed
//	POST   /api/roster/restore          Refill -> Changed; back to full
//	POST   /api/roster/boon             Grant -> Changed
//	POST   /api/roster/pass             Pass -> Changed
//	POST   /api/roster/undo             Quote -> Changed; takes back the last import, removal or passing of time
//	GET    /api/roster/export?format=toml|csv|tsv&group=G
//	                                    -> a roster file, or a sheet
//	POST   /api/roster/import?file=NAME&replace=true&revision=R
//	                                    a roster file or a sheet, of up to rosterfile.MaxSize bytes -> Changed
//	POST   /api/roster/import?preview=true&...
//	                                    the same file -> Preview; nothing changes
//	GET    /api/duels?before=ID&limit=N -> Duels
//	GET    /api/duels/{id}              -> export.Duel
//	GET    /api/duels/open              -> OpenDuels
//	GET    /api/duels/{id}/log?before=STEP
//	                                    -> up to LogPage of duel.Entry, oldest first
//	GET    /api/export?format=text|csv|json&id=ID&public=true
//	                                    -> a file of one duel, or of all
//	GET    /api/export?format=text|csv|json&day=N|latest
//	                                    -> a file of a convention day's figures
//	GET    /api/backup                  -> a file of everything
//	POST   /api/restore                 that file, of up to export.MaxBackup bytes -> Restored
//	POST   /api/gm/start                Start -> Opened
//	POST   /api/gm/rematch              About -> Opened
//	POST   /api/gm/say                  Say
//	POST   /api/gm/play                 Play -> Played
//	POST   /api/gm/box                  About; puts that duel on the box
//	POST   /api/gm/switch               Switch
//	POST   /api/gm/round                lets every held duel into the next game round
//	GET    /api/gm/campaign             -> Campaign
//	POST   /api/gm/house                House
//	POST   /api/gm/encounters           Prepare
//	POST   /api/gm/encounters/start     AboutEncounter -> the IDs of its duels
//	POST   /api/gm/encounters/remove    AboutEncounter
//	GET    /api/gm/encounters/export    -> a TOML file
//	POST   /api/gm/encounters/import?file=NAME&replace=true
//	                                    that file -> the names in it
//	GET    /api/gm/phones               -> Phones
//	POST   /api/gm/phones               Invitation -> Phones
//	GET    /api/gm/links                -> a list of Link
//	POST   /api/gm/links                LinkTo -> Link
//	POST   /api/gm/links/withdraw       Withdrawal
//	       /api/gm/event, /api/gm/tournament
//	                                    a convention's; see eventRoutes
//
// Every query parameter but name is optional. A failure is a Problem, with the
// status 400 (bad input), 404, 409 (stale, or refused for now), 413, 422 (not
// legal in that duel) or 500.
package api

import (
	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/files/export"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store"
)

// Roster is the saved duelists, and all that a form needs to change them.
type Roster struct {
	Revision uint64    `json:"revision"`
	Duelists []Duelist `json:"duelists"`
	// Keys is every key that Edit.Set takes, each once.
	Keys keys.Set `json:"keys"`
	// Rulesets sorts those keys by ruleset. A key may be in several.
	Rulesets   []roster.RulesetKeys `json:"groups"`
	Groups     []roster.Group       `json:"duelist_groups"`
	Boons      []Boon               `json:"boons"`
	Activities []engine.Activity    `json:"activities"`
	// Notice tells of damage to the saved data, if there was any.
	Notice string `json:"notice,omitempty"`
}

// Duelist is a saved duelist, with its record's own fields.
type Duelist struct {
	engine.Duelist
	// Set is what each of Roster.Keys holds now, to fill in a form.
	Set keys.Values `json:"set"`
	// Lines describes it: first its numbers, then anything that lasts.
	Lines []string `json:"lines"`
}

// Found is one duelist, with a Duelist's fields, and the roster's revision.
type Found struct {
	Duelist
	Revision uint64 `json:"revision"`
}

// Boon is something that can be granted.
type Boon struct {
	Name string `json:"name"`
	Help string `json:"help"`
}

// Quote is part of every request that changes the roster. It may hold the revision that the caller last saw.
// If the GM has changed the roster since, or a duel has changed one of the same duelists, nothing is done and the status is 409.
type Quote struct {
	Revision *uint64 `json:"revision,omitempty"`
}

// Named is a request about one duelist.
type Named struct {
	Quote
	Name string `json:"name"`
}

// Edit adds or changes a duelist.
type Edit struct {
	Named
	// Set has the keys to change: any of Roster.Keys. A value may be text as it
	// was typed, and null or "" unsets it. Setting "name" renames.
	Set keys.Values `json:"set,omitempty"`
	// Effects, if it is there, replaces the duelist's.
	Effects *[]engine.Effect `json:"effects,omitempty"`
}

// Refill brings a duelist, a group's members, or both, back to their full numbers.
type Refill struct {
	Named
	Group string `json:"group,omitempty"`
}

// Grant gives a duelist one of Roster.Boons.
type Grant struct {
	Named
	Boon string `json:"boon"`
}

// Pass lets game time pass. A turn is 10 rounds and an hour 60.
type Pass struct {
	Quote
	Rounds int `json:"rounds,omitempty"`
	// Time, in place of Rounds, is as it was typed: "8 hours", "1d6 rounds".
	Time     string          `json:"time,omitempty"`
	Activity engine.Activity `json:"activity"`
	// Names and Group are who it passes for: everyone, if both are empty.
	Names []string `json:"names,omitempty"`
	Group string   `json:"group,omitempty"`
	// EndDuels ends their undecided duels. Without it, those make the status 409.
	EndDuels bool `json:"end_duels,omitempty"`
}

// Changed answers a change to the roster.
type Changed struct {
	Revision uint64 `json:"revision"`
	// Duelists is those who were added or changed, as they are now.
	Duelists []Duelist `json:"duelists"`
	// Removed names those who are gone, or have another name.
	Removed []string `json:"removed,omitempty"`
	// Remarks are sentences for the user: the time that passed, any roll for it and
	// the duels that it ended, or the columns and rows that an import skipped.
	Remarks []string `json:"remarks,omitempty"`
	// NotSaving says why the change is only in memory, if it is.
	NotSaving string `json:"not_saving,omitempty"`
}

// The size of a page of duels.
const (
	DefaultPage = 20
	MaxPage     = 200
)

// Duels is a page of past duels, newest first.
type Duels struct {
	Duels []export.Summary `json:"duels"`
	// Before asks for the next page. It is left out of the last.
	Before uint64 `json:"before,omitempty"`
	// Day is the latest convention day, if there has been one.
	Day int `json:"day,omitempty"`
}

// Restored answers a restore.
type Restored = store.Restored
