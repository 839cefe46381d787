package store

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"
)

// Collection names a set of small JSON items, which are all held in memory.
type Collection string

// Secret begins the name of a collection that belongs to this box. No download
// has it, and a restore keeps the box's own.
const Secret Collection = "secret/"

func (c Collection) isSecret() bool { return strings.HasPrefix(string(c), string(Secret)) }

// Item is one of a collection. Committing a nil Value removes it.
type Item struct {
	In    Collection      `json:"in"`
	Key   string          `json:"key"`
	Value json.RawMessage `json:"value"`
}

// Item returns an item's value, which must not be changed.
func (s *Store) Item(in Collection, key string) (json.RawMessage, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	value, found := s.items[in][key]
	return value, found
}

// Items yields a collection as it is now, in order of key.
func (s *Store) Items(in Collection) iter.Seq2[string, json.RawMessage] {
	s.mu.Lock()
	defer s.mu.Unlock()
	only := items{in: maps.Clone(s.items[in])}
	return func(yield func(string, json.RawMessage) bool) {
		for item := range only.all() {
			if !yield(item.Key, item.Value) {
				return
			}
		}
	}
}

// items holds values by collection and key. Where it lists changes, nil stands for a removal.
type items map[Collection]map[string][]byte

func (all items) note(in Collection, key string, value []byte) {
	if all[in] == nil {
		all[in] = map[string][]byte{}
	}
	all[in][key] = value
}

func (all items) noteAll(changes []Item) items {
	for _, item := range changes {
		all.note(item.In, item.Key, item.Value)
	}
	return all
}

func (all items) put(in Collection, key string, value []byte) {
	if value == nil {
		delete(all[in], key)
	} else {
		all.note(in, key, value)
	}
}

func (all items) count() (n int) {
	for _, collection := range all {
		n += len(collection)
	}
	return n
}

func (all items) clone() items {
	cloned := items{}
	for in, collection := range all {
		cloned[in] = maps.Clone(collection)
	}
	return cloned
}

// all yields the items in order.
func (all items) all() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for _, in := range slices.Sorted(maps.Keys(all)) {
			for _, key := range slices.Sorted(maps.Keys(all[in])) {
				if !yield(Item{in, key, all[in][key]}) {
					return
				}
			}
		}
	}
}

// changesSince lists what would turn old into these items.
func (all items) changesSince(old items) items {
	changes := items{}
	for _, either := range []items{old, all} {
		for in, collection := range either {
			for key := range collection {
				if !slices.Equal(old[in][key], all[in][key]) {
					changes.note(in, key, all[in][key])
				}
			}
		}
	}
	return changes
}
