package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"time"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/files/export"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// newest stands for the ID of the latest duel, or the number of the latest day.
const newest = "latest"

func (s server) duels(r *http.Request) (Duels, error) {
	before, errBefore := number("before", r.URL.Query().Get("before"), math.MaxUint64)
	most, errLimit := number("limit", r.URL.Query().Get("limit"), DefaultPage)
	if err := cmp.Or(errBefore, errLimit); err != nil {
		return Duels{}, err
	}
	if most < 1 || most > MaxPage {
		return Duels{}, keys.Errorf("limit", "%d will not do; it takes 1 to %d", most, MaxPage)
	}
	page := Duels{Duels: []export.Summary{}, Day: s.st.Settings().Day}
	for record, err := range s.st.Records(before) {
		if err != nil {
			return Duels{}, err
		}
		if len(page.Duels) == int(most) {
			page.Before = page.Duels[most-1].ID
			break
		}
		page.Duels = append(page.Duels, export.Summarize(record))
	}
	return page, nil
}

func (s server) duel(r *http.Request) (file, error) {
	record, err := s.find(r.PathValue("id"))
	return file{"", "application/json", func(w io.Writer) error {
		return export.One(w, export.JSON, engine.GM, record, s.st.Snapshot().Log(record.ID))
	}}, err
}

// find returns the duel with an ID as it was typed, which may be "latest".
func (s server) find(text string) (duel.Record, error) {
	latest := s.st.NextID() - 1
	id, err := numberOrLatest("id", text, latest)
	if err != nil {
		return duel.Record{}, err
	}
	record, err := s.st.Record(id)
	switch {
	case !errors.Is(err, store.ErrNoDuel):
		return record, err
	case latest == 0:
		return record, fmt.Errorf("%w: none has been played", err)
	}
	return record, fmt.Errorf("%w: %d; the latest is %d", err, id, latest)
}

func numberOrLatest(name, text string, latest uint64) (uint64, error) {
	if keys.Slug(text) == newest {
		return latest, nil
	}
	n, err := number(name, text, latest)
	if err != nil {
		return 0, fmt.Errorf("%w, or %s", err, newest)
	}
	return n, nil
}

// exportFile names a file after its format.
func exportFile(name string, format export.Format, write func(io.Writer) error) file {
	switch format {
	case export.CSV:
		return file{name + ".csv", "text/csv; charset=utf-8", write}
	case export.JSON:
		return file{name + ".json", "application/json", write}
	default:
		return file{name + ".txt", "text/plain; charset=utf-8", write}
	}
}

func exportFormat(r *http.Request) (export.Format, error) {
	return export.ParseFormat(cmp.Or(r.URL.Query().Get("format"), string(export.Text)))
}

func (s server) export(r *http.Request) (file, error) {
	query := r.URL.Query()
	format, errFormat := exportFormat(r)
	public, errPublic := flag(r, "public")
	if err := cmp.Or(errFormat, errPublic); err != nil {
		return file{}, err
	}
	audience := engine.GM
	if public {
		audience = engine.Public
	}
	switch {
	case query.Get("day") != "":
		day, err := s.day(r.Context(), query.Get("day"))
		return exportFile(fmt.Sprint("day-", day.Day), format, func(w io.Writer) error { return day.Write(w, format) }), err
	case query.Get("id") != "":
		record, err := s.find(query.Get("id"))
		return exportFile(fmt.Sprint("duel-", record.ID), format, func(w io.Writer) error {
			return export.One(w, format, audience, record, s.st.Snapshot().Log(record.ID))
		}), err
	}
	return exportFile("duels", format, func(w io.Writer) error { return export.All(w, format, audience, s.st.Snapshot()) }), nil
}

func (s server) day(ctx context.Context, text string) (export.Day, error) {
	latest := uint64(max(s.st.Settings().Day, 0))
	day, err := numberOrLatest("day", text, latest)
	switch {
	case err != nil:
		return export.Day{}, err
	case latest == 0:
		return export.Day{}, keys.Errorf("day", "there has been no convention day")
	case day < 1 || day > latest:
		return export.Day{}, keys.Errorf("day", "there has been no day %d; it takes 1 to %d, or %s", day, latest, newest)
	}
	s.collect(ctx)
	return export.Figures(int(day), s.Event.Results(int(day))), nil
}

func (s server) backup(*http.Request) (file, error) {
	// Some browsers unzip a download that is named or typed as gzip.
	name := time.Now().Format(time.DateOnly) + ".duelbox"
	return file{name, "application/octet-stream", s.st.Snapshot().Download}, nil
}

func (s server) restore(r *http.Request) (Restored, error) {
	if err := limit(r, export.MaxBackup); err != nil {
		return Restored{}, err
	}
	return export.Restore(s.st, r.Body, func(swap func() error) error { return s.Referee.Replace(r.Context(), swap) })
}
