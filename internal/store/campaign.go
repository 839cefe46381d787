package store

import (
	"encoding/json"
	"strconv"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// The collections of a campaign.
const (
	// houses holds house rules by the name of their ruleset.
	houses Collection = "houses"
	// encounters holds each Encounter by the slug of its name.
	encounters Collection = "encounters"
	// copies holds the number of the latest copy of a saved duelist, by its ID.
	copies Collection = "copies"
)

// House returns the campaign's house rules for a ruleset, and whether any are saved.
func (s *Store) House(rules string) (house keys.Values, saved bool) {
	text, saved := s.Item(houses, rules)
	return house, saved && json.Unmarshal(text, &house) == nil
}

// HouseItem saves house rules, or with nil, forgets them.
func HouseItem(rules string, house keys.Values) Item {
	item := Item{In: houses, Key: rules}
	if house != nil {
		item.Value, _ = json.Marshal(house) // no value can fail
	}
	return item
}

// Encounter is a prepared fight of one or more duels.
type Encounter struct {
	Name  string     `json:"name"`
	Duels []Prepared `json:"duels"`
}

// Prepared is one duel of an encounter.
type Prepared struct {
	Setup engine.Setup `json:"setup"`
	// SameAs, if above 0, fills a seat with the duelist who has that seat in an
	// earlier duel of the encounter, counted from 1.
	SameAs [2]int `json:"same_as,omitzero"`
	// Duelists and Originals have the IDs of the saved duelists that each seat's
	// duelist and preset name, so that the encounter follows a renaming.
	Duelists  [2]engine.ID `json:"duelists,omitzero"`
	Originals [2]engine.ID `json:"originals,omitzero"`
}

// Encounters returns the prepared encounters in order of name.
func (s *Store) Encounters() (all []Encounter) {
	for _, text := range s.Items(encounters) {
		var e Encounter
		if json.Unmarshal(text, &e) == nil {
			all = append(all, e)
		}
	}
	return all
}

// HasEncounters reports whether any is prepared.
func (s *Store) HasEncounters() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.items[encounters]) > 0
}

// Encounter finds an encounter by its name, however that is spelled.
func (s *Store) Encounter(name string) (e Encounter, found bool) {
	text, found := s.Item(encounters, keys.Slug(name))
	return e, found && json.Unmarshal(text, &e) == nil
}

// Item saves the encounter, or if it has no duels, removes it.
func (e Encounter) Item() Item {
	item := Item{In: encounters, Key: keys.Slug(e.Name)}
	if len(e.Duels) > 0 {
		item.Value, _ = json.Marshal(e) // nothing in it can fail
	}
	return item
}

// LastCopy returns the number of a saved duelist's latest copy, or 0.
func (s *Store) LastCopy(original engine.ID) int {
	text, _ := s.Item(copies, string(original))
	number, _ := strconv.Atoi(string(text))
	return number
}

// CopyItem notes the number of a saved duelist's latest copy.
func CopyItem(original engine.ID, number int) Item {
	return Item{copies, string(original), strconv.AppendInt(nil, int64(number), 10)}
}

// ForgetCopies returns the items that make copies count from 1 again.
func (s *Store) ForgetCopies() (items []Item) {
	for id := range s.Items(copies) {
		items = append(items, Item{In: copies, Key: id})
	}
	return items
}

// foes has, for each unsaved mind that several duels share, the levels that have changed since it was first shared.
const foes Collection = "foes"

// FoeLevels returns those of a shared, unsaved mind's levels that have changed, or nil for any other mind.
func (s *Store) FoeLevels(mind engine.ID) (levels map[string]int) {
	if text, found := s.Item(foes, string(mind)); found {
		_ = json.Unmarshal(text, &levels) // without them, each duel keeps its own
	}
	return levels
}

// FoeItem saves what FoeLevels returns.
func FoeItem(mind engine.ID, levels map[string]int) Item {
	return Item{foes, string(mind), encode(levels)}
}
