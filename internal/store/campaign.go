package store

import (
	"duelbox/engine"
	"duelbox/engine/keys"
)

// The collections of a campaign.
const (
	// houses holds house rules by the name of their ruleset.
	houses Typed[keys.Values] = "houses"
	// encounters holds each Encounter by the slug of its name.
	encounters Typed[Encounter] = "encounters"
	// copies holds the number of the latest copy of a saved duelist, by its ID.
	copies Typed[int] = "copies"
	// foes is for each duelist who is not saved but is in several duels. It holds
	// the levels of the tracks that have changed since the second duel began.
	foes Typed[map[string]int] = "foes"
)

// House returns the campaign's house rules for a ruleset, and whether any are saved.
func (s *Store) House(rules string) (house keys.Values, saved bool) { return houses.Get(s, rules) }

// HouseItem saves house rules, or with nil, forgets them.
func HouseItem(rules string, house keys.Values) Item {
	if house == nil {
		return houses.Remove(rules)
	}
	return houses.Put(rules, house)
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
	for _, e := range encounters.All(s) {
		all = append(all, e)
	}
	return all
}

// HasEncounters reports whether any is prepared.
func (s *Store) HasEncounters() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.items[Collection(encounters)]) > 0
}

// Encounter finds an encounter by its name, however that is spelled.
func (s *Store) Encounter(name string) (Encounter, bool) { return encounters.Get(s, keys.Slug(name)) }

// Item saves the encounter, or if it has no duels, removes it.
func (e Encounter) Item() Item {
	if len(e.Duels) == 0 {
		return encounters.Remove(keys.Slug(e.Name))
	}
	return encounters.Put(keys.Slug(e.Name), e)
}

// LastCopy returns the number of a saved duelist's latest copy, or 0.
func (s *Store) LastCopy(original engine.ID) int {
	number, _ := copies.Get(s, string(original))
	return number
}

// CopyItem notes the number of a saved duelist's latest copy.
func CopyItem(original engine.ID, number int) Item { return copies.Put(string(original), number) }

// ForgetCopies returns the items that make copies count from 1 again.
func (s *Store) ForgetCopies() (items []Item) {
	for id := range copies.All(s) {
		items = append(items, copies.Remove(id))
	}
	return items
}

// FoeLevels returns the changed levels of a duelist who is in several duels
// without being saved. For any other duelist it returns nil.
func (s *Store) FoeLevels(mind engine.ID) map[string]int {
	levels, _ := foes.Get(s, string(mind))
	return levels
}

// FoeItem saves what FoeLevels returns.
func FoeItem(mind engine.ID, levels map[string]int) Item { return foes.Put(string(mind), levels) }
