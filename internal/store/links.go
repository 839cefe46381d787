package store

import (
	"maps"
	"time"
)

// links holds the seats' links, by token.
const links = Typed[Link](Secret + "links")

// Link is what the token of a seat's link opens. The referee says what the fields mean.
type Link struct {
	Duel   uint64 `json:"duel,omitempty"`
	Seat   string `json:"seat,omitempty"`
	Mind   string `json:"mind,omitempty"`
	Name   string `json:"name,omitempty"`
	Holder string `json:"holder,omitempty"`
	// Minds and Started are the duel's, and tell it from another with its number.
	Minds   [2]string `json:"minds,omitzero"`
	Started time.Time `json:"started,omitzero"`
}

// Links returns every link, by token.
func (s *Store) Links() map[string]Link { return maps.Collect(links.All(s)) }

// EncodeLink returns the item that stores a link, or with nil, removes it.
func EncodeLink(token string, link *Link) Item {
	if link == nil {
		return links.Remove(token)
	}
	return links.Put(token, *link)
}
