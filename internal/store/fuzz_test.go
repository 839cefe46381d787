package store

import (
	"bytes"
	"compress/flate"
	"testing"

	"duelbox/engine"
)

// FuzzRecords gives the store any text as a record and three steps. What it
// accepts must be safe to show, and must be stored again unchanged.
func FuzzRecords(f *testing.F) {
	samples := bytes.Split(dictionary, []byte("\n"))
	for _, sample := range samples {
		f.Add(sample, []byte(`{}`), []byte(`{"opens":true}`), sample)
	}
	f.Add([]byte(`{}`), []byte(`{}`), []byte(`{"follows":1}`), []byte(`{"follows":-1,"undo":true}`))
	f.Add([]byte(`{}`), []byte(`{}`), []byte(`{"undo":true}`), []byte(`{"opens":true,"events":[{"text":"\u0001\u0003\u0003"}]}`))
	w, _ := flate.NewWriter(nil, flate.NoCompression)
	zipped := func(text []byte) []byte {
		var out bytes.Buffer
		w.Reset(&out)
		_, _ = w.Write(text)
		_ = w.Close()
		return out.Bytes()
	}
	f.Fuzz(func(t *testing.T, record, first, second, third []byte) {
		_, _ = readDuelist(record)
		_, _ = packed{record: record}.history()
		history, err := packed{id: 1, record: zipped(record), steps: [][]byte{zipped(first), zipped(second), zipped(third)}}.history()
		if err != nil {
			return
		}
		for i := range history.Undone() {
			history.Entry(i, engine.Public)
			history.Entry(i, engine.GM)
		}
		once, err := packed{}.extended(history.Record, history.Steps)
		if err != nil {
			return
		}
		if history, err = once.history(); err != nil {
			t.Fatal(err)
		}
		twice, err := packed{}.extended(history.Record, history.Steps)
		if err != nil || !bytes.Equal(bytes.Join(once.steps, once.record), bytes.Join(twice.steps, twice.record)) {
			t.Fatalf("it changed when stored again (%v)", err)
		}
	})
}
