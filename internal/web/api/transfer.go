package api

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"path"
	"strings"

	"duelbox/engine/keys"
	"duelbox/internal/files/rosterfile"
	"duelbox/internal/files/sheet"
	"duelbox/internal/files/textfile"
	"duelbox/internal/referee"
	"duelbox/internal/referee/roster"
)

// Preview is what an import would do. To do just that, quote its revision.
type Preview struct {
	Revision uint64 `json:"revision"`
	// Add, Replace, Update and Remove name duelists. A roster file replaces, and a
	// sheet updates. One who would not change is in none of them.
	Add     []string `json:"add"`
	Replace []string `json:"replace"`
	Update  []string `json:"update"`
	Remove  []string `json:"remove"`
	// Remarks has a sentence for each column or row that would be skipped.
	Remarks []string `json:"remarks,omitempty"`
}

// incoming is a file that has been read for an import.
type incoming struct {
	work    func(*roster.Draft) error
	isSheet bool
	remarks []string
}

// importRoster serves an import, or a preview of one.
func (s server) importRoster(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	revision, errRevision := number("revision", query.Get("revision"), 0)
	replace, errReplace := flag(r, "replace")
	preview, errPreview := flag(r, "preview")
	err := cmp.Or(errRevision, errReplace, errPreview, limit(r, rosterfile.MaxSize))
	var in incoming
	if err == nil {
		in, err = readImport(cmp.Or(query.Get("file"), "the file"), r.Body, replace)
	}
	if err != nil {
		Fail(w, err)
		return
	}
	change := referee.RosterChange{Work: in.work, Preview: preview}
	if query.Get("revision") != "" {
		change.Revision = &revision
	}
	if result, err := s.Referee.ChangeRoster(r.Context(), change); preview {
		Reply(w, in.preview(result), err)
	} else {
		changed, err := s.changed(result, err)
		changed.Remarks = in.remarks
		Reply(w, changed, err)
	}
}

// readImport tells a roster file from a sheet by its name, or failing that by its text.
func readImport(name string, body io.Reader, replace bool) (incoming, error) {
	isTOML := strings.EqualFold(path.Ext(name), ".toml")
	if !isTOML {
		text, err := textfile.Read(name, body, rosterfile.MaxSize, sheet.HowToSave)
		if err != nil {
			return incoming{}, err
		}
		isTOML, body = rosterfile.Resembles(text), bytes.NewReader(text)
	}
	if isTOML {
		duelists, err := rosterfile.Read(name, body)
		return incoming{work: func(d *roster.Draft) error { return d.Import(duelists, replace) }}, err
	}
	read, err := sheet.Read(name, body)
	return incoming{func(d *roster.Draft) error { return d.Update(read.Rows, replace) }, true, read.Skipped}, err
}

func (in incoming) preview(result referee.Changed) Preview {
	preview := Preview{Revision: result.Revision, Add: []string{}, Replace: []string{}, Update: []string{}, Remove: []string{}, Remarks: in.remarks}
	for _, c := range result.Changes {
		switch {
		case c.Before == nil:
			preview.Add = append(preview.Add, c.After.Name)
		case c.After == nil:
			preview.Remove = append(preview.Remove, c.Before.Name)
		case in.isSheet:
			preview.Update = append(preview.Update, c.Before.Name)
		default:
			preview.Replace = append(preview.Replace, c.Before.Name)
		}
	}
	return preview
}

// RosterFormats is what the roster can be exported as. Each is also its file's extension.
var RosterFormats = []string{"toml", "csv", "tsv"}

func (s server) exportRoster(r *http.Request) (file, error) {
	query := r.URL.Query()
	format, err := keys.Key{Kind: keys.Word, Choices: RosterFormats}.Check(keys.String(cmp.Or(query.Get("format"), RosterFormats[0])))
	if err != nil {
		return file{}, keys.Errorf("format", "%v", err)
	}
	duelists, err := s.st.Duelists()
	if err == nil {
		duelists, err = roster.InGroup(duelists, query.Get("group"))
	}
	name := "roster." + format.String()
	switch format.String() {
	case "csv":
		return file{name, "text/csv; charset=utf-8", func(w io.Writer) error { return sheet.Write(w, duelists, sheet.Comma) }}, err
	case "tsv":
		return file{name, "text/tab-separated-values; charset=utf-8", func(w io.Writer) error { return sheet.Write(w, duelists, sheet.Tab) }}, err
	}
	return file{name, "application/toml", func(w io.Writer) error { return rosterfile.Write(w, duelists) }}, err
}
