package storetest

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"testing"

	"duelbox/engine"
	"duelbox/internal/store"
)

// Zip gzips a text, as a downloaded backup is.
func Zip(text string) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed) // that level exists
	_, _ = io.WriteString(w, text)                    // a bytes.Buffer never fails
	_ = w.Close()
	return out.Bytes()
}

// Unzip reads a gzipped file.
func Unzip(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	Must(t, err)
	return Unzipped(t, data)
}

// Unzipped undoes Zip.
func Unzipped(t testing.TB, data []byte) []byte {
	t.Helper()
	r, err := gzip.NewReader(bytes.NewReader(data))
	Must(t, err)
	text, err := io.ReadAll(r)
	Must(t, err)
	return text
}

// Restore restores a backup into a store that no referee has, and accepts every duelist.
func Restore(st *store.Store, backup []byte) (store.Restored, error) {
	return st.Restore(bytes.NewReader(backup), func(engine.Duelist) error { return nil }, func(swap func() error) error { return swap() })
}
