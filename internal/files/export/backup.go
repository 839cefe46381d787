package export

import (
	"compress/gzip"
	"encoding/json"
	"io"

	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// A backup is gzipped JSON, one value to a line: an opening, each duelist, and
// for each duel a heading and its steps. The gzip trailer shows that it is whole.
type (
	opening struct {
		// Format is the store's, and is named so that a person can tell what the file is.
		Format   int            `json:"duelbox_backup"`
		Settings store.Settings `json:"settings"`
		Duelists int            `json:"duelists"`
	}
	heading struct {
		Record duel.Record `json:"record"`
		Steps  int         `json:"steps"`
	}
)

// Backup writes everything in a store but the seeds and the token.
func Backup(w io.Writer, now store.Snapshot) error {
	duelists, err := now.Duelists()
	if err != nil {
		return err
	}
	settings := now.Settings()
	settings.Token = ""
	// A failure leaves the trailer out, so the part that was written cannot be restored.
	zipped := gzip.NewWriter(w)
	out := json.NewEncoder(zipped)
	if err := writeLines(out, opening{store.Format, settings, len(duelists)}, duelists); err != nil {
		return err
	}
	for history, err := range now.Duels() {
		if err != nil {
			return err
		}
		history.Record.Seed = 0
		if err := writeLines(out, heading{history.Record, len(history.Steps)}, history.Steps); err != nil {
			return err
		}
	}
	return zipped.Close()
}

func writeLines[H opening | heading, T any](out *json.Encoder, head H, items []T) error {
	err := out.Encode(head)
	for i := 0; i < len(items) && err == nil; i++ {
		err = out.Encode(items[i])
	}
	return err
}
