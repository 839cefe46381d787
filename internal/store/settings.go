package store

import (
	"bytes"
	"encoding/json"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// Settings is what is set on the box itself, and not in its config file.
type Settings struct {
	// Token is the GM's secret. No export or download has it.
	Token string `json:"token,omitempty"`
	// Controller is the OLED's chip, as the self-test found it.
	Controller string `json:"controller,omitempty"`
	// Sound is nil until the GM overrides the config.
	Sound      *bool `json:"sound,omitempty"`
	Convention bool  `json:"convention,omitempty"`
	// Day numbers the convention day, and Leaders is its leaderboard.
	Day     int           `json:"day,omitempty"`
	Leaders []duel.Leader `json:"leaders,omitempty"`
	// LastSetups holds the set-up last used for each ruleset.
	LastSetups map[string]engine.Setup `json:"last_setups,omitempty"`
	// BootDuel is the digest of the boot partition's duel file that was last taken.
	BootDuel string `json:"boot_duel,omitempty"`
}

// Settings returns a copy of the settings.
func (s *Store) Settings() Settings {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.settings()
}

func (h head) settings() Settings {
	var settings Settings
	_ = json.Unmarshal(h.Settings, &settings) // a new store has none
	return settings
}

// SaveSettings replaces the settings. After ErrNotSaved they still hold.
func (s *Store) SaveSettings(settings Settings) error {
	return s.UpdateSettings(func(old *Settings) { *old = settings })
}

// UpdateSettings changes the settings with nothing else coming between. The
// change must not call the store.
func (s *Store) UpdateSettings(change func(*Settings)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	settings := s.settings()
	change(&settings)
	text, err := json.Marshal(settings)
	if err != nil {
		return err
	}
	if !bytes.Equal(text, s.head.Settings) {
		s.head.Settings = text
		s.Serial++
	}
	return s.flush()
}
