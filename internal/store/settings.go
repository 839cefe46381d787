package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"duelbox/engine"
)

// Settings is what is set on the box itself, and not in its config file.
type Settings struct {
	// OnBox is the duel that has the box's buttons and screen, or 0.
	OnBox uint64 `json:"on_box,omitempty"`
	// HoldRounds stops each duel at the end of a game round.
	HoldRounds bool `json:"hold_rounds,omitempty"`
	// Sound is nil until the GM overrides the config.
	Sound      *bool `json:"sound,omitempty"`
	Convention bool  `json:"convention,omitempty"`
	// Day numbers the convention day.
	Day int `json:"day,omitempty"`
	// LastSetups holds the set-up last used for each ruleset.
	LastSetups map[string]engine.Setup `json:"last_setups,omitempty"`

	// The rest belong to this box, and are listed in withLocal.

	// Token is the GM's secret.
	Token string `json:"token,omitempty"`
	// Controller is the OLED's chip, as the self-test found it.
	Controller string `json:"controller,omitempty"`
	// BootDuel is the digest of the boot partition's duel file that was last taken.
	BootDuel string `json:"boot_duel,omitempty"`
	// Phones opens the pages to the local network.
	Phones bool `json:"phones,omitempty"`
	// Pads is what the box has learned of its game pads.
	Pads []PadKey `json:"pads,omitempty"`
}

// PadKey says which control of which game pad stands for one of the box's buttons.
type PadKey struct {
	Button  string `json:"button"`
	Port    string `json:"port"`
	Control string `json:"control"`
}

// withLocal returns the settings with those that belong to one box taken from box. No download has
// those, and a restore keeps them.
func (s Settings) withLocal(box Settings) Settings {
	s.Token, s.Controller, s.BootDuel, s.Phones, s.Pads = box.Token, box.Controller, box.BootDuel, box.Phones, box.Pads
	return s
}

// Settings returns a copy of the settings.
func (s *Store) Settings() Settings { return s.currentHead().settings() }

func (h head) settings() Settings {
	var settings Settings
	_ = json.Unmarshal(h.Settings, &settings) // a new store has none
	return settings
}

// changeSettings reports whether anything changed.
func (h *head) changeSettings(change func(*Settings)) bool {
	settings := h.settings()
	before := encode(settings)
	change(&settings)
	h.Settings = encode(settings)
	return !bytes.Equal(before, h.Settings)
}

// UpdateSettings commits and writes a change, which must not call the store.
// After ErrNotSaved the change still holds.
func (s *Store) UpdateSettings(change func(*Settings)) error {
	s.Commit(Batch{Settings: change})
	return s.Flush()
}

// BoxID tells this box from others. It is no secret, and a restore keeps it.
func (s *Store) BoxID() string { return hex.EncodeToString(s.currentHead().derive("box")[:8]) }

// derive returns 32 bytes that only this box can work out, and that serve one purpose.
func (h head) derive(purpose string) []byte {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d/%s", h.Secret, purpose))
	return sum[:]
}
