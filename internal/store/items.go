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

// Typed is a collection whose items all have one type.
type Typed[T any] Collection

// Put returns the item that stores a value.
func (c Typed[T]) Put(key string, value T) Item { return Item{Collection(c), key, encode(value)} }

// Remove returns the item that removes one.
func (c Typed[T]) Remove(key string) Item { return Item{In: Collection(c), Key: key} }

// Get returns a value, if there is one that can be read.
func (c Typed[T]) Get(s *Store, key string) (value T, found bool) {
	text, found := s.Item(Collection(c), key)
	found = found && json.Unmarshal(text, &value) == nil
	return value, found
}

// All yields the values that can be read, as they are now, in order of key.
func (c Typed[T]) All(s *Store) iter.Seq2[string, T] {
	s.mu.Lock()
	defer s.mu.Unlock()
	texts := maps.Clone(s.items[Collection(c)])
	return func(yield func(string, T) bool) {
		for _, key := range slices.Sorted(maps.Keys(texts)) {
			var value T
			if json.Unmarshal(texts[key], &value) == nil && !yield(key, value) {
				return
			}
		}
	}
}

// Only is the key in a collection that holds one item.
const Only = "only"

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
