package records

import (
	"cmp"
	"net/http"

	"duelbox/internal/files/rosterfile"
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
	preview, errPreview := flag(r, "preview")
	quoted, work, err := readImport(r)
	switch err = cmp.Or(errPreview, err); {
	case err != nil:
		fail(w, err)
	case preview:
		answer(func(*http.Request) (Preview, error) { return s.preview(quoted, work) })(w, r)
	default:
		answer(func(*http.Request) (Changed, error) { return s.change(quoted, work) })(w, r)
	}
}

func readImport(r *http.Request) (quoted *uint64, work func(*roster.Draft) error, err error) {
	query := r.URL.Query()
	revision, errRevision := number("revision", query.Get("revision"), 0)
	replace, errReplace := flag(r, "replace")
	if err := cmp.Or(errRevision, errReplace, limit(r, rosterfile.MaxSize)); err != nil {
		return nil, nil, err
	}
	if query.Get("revision") != "" {
		quoted = &revision
	}
	duelists, err := rosterfile.Read(cmp.Or(query.Get("file"), "roster.toml"), r.Body)
	return quoted, func(d *roster.Draft) error { return d.Import(duelists, replace) }, err
}

func (s server) preview(quoted *uint64, work func(*roster.Draft) error) (Preview, error) {
	result, err := roster.Preview(s.st, quoted, work)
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
	return preview, err
}

func (s server) exportRoster(*http.Request) (file, error) {
	duelists, err := s.st.Duelists()
	return file{"roster.toml", "application/toml", func(w http.ResponseWriter) error { return rosterfile.Write(w, duelists) }}, err
}
