package api

import (
	"cmp"
	"net/http"

	"duelbox/internal/files/rosterfile"
	"duelbox/internal/referee"
	"duelbox/internal/referee/roster"
)

// Preview is what an import would do. To do just that, quote its revision.
type Preview struct {
	Revision uint64 `json:"revision"`
	// Add, Replace and Remove name duelists. One who would not change is in none of them.
	Add     []string `json:"add"`
	Replace []string `json:"replace"`
	Remove  []string `json:"remove"`
}

// importRoster serves an import, or a preview of one.
func (s server) importRoster(w http.ResponseWriter, r *http.Request) {
	change, err := readImport(r)
	if err != nil {
		Fail(w, err)
		return
	}
	if result, err := s.Referee.ChangeRoster(r.Context(), change); change.Preview {
		Reply(w, previewOf(result), err)
	} else {
		changed, err := s.changed(result, err)
		Reply(w, changed, err)
	}
}

func readImport(r *http.Request) (change referee.RosterChange, err error) {
	query := r.URL.Query()
	revision, errRevision := number("revision", query.Get("revision"), 0)
	replace, errReplace := flag(r, "replace")
	change.Preview, err = flag(r, "preview")
	if err := cmp.Or(err, errRevision, errReplace, limit(r, rosterfile.MaxSize)); err != nil {
		return change, err
	}
	if query.Get("revision") != "" {
		change.Revision = &revision
	}
	duelists, err := rosterfile.Read(cmp.Or(query.Get("file"), "roster.toml"), r.Body)
	change.Work = func(d *roster.Draft) error { return d.Import(duelists, replace) }
	return change, err
}

func previewOf(result referee.Changed) Preview {
	preview := Preview{Revision: result.Revision, Add: []string{}, Replace: []string{}, Remove: []string{}}
	for _, c := range result.Changes {
		switch {
		case c.Before == nil:
			preview.Add = append(preview.Add, c.After.Name)
		case c.After == nil:
			preview.Remove = append(preview.Remove, c.Before.Name)
		default:
			preview.Replace = append(preview.Replace, c.Before.Name)
		}
	}
	return preview
}

func (s server) exportRoster(*http.Request) (file, error) {
	duelists, err := s.st.Duelists()
	return file{"roster.toml", "application/toml", func(w http.ResponseWriter) error { return rosterfile.Write(w, duelists) }}, err
}
