package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"duelbox/engine/keys"
	"duelbox/internal/web/api"
)

type rosterImport struct {
	File    *os.File `arg:"" help:"A roster file or a spreadsheet, or - for standard input."`
	Replace bool     `help:"Also remove everyone who is not in the file."`
	Preview bool     `help:"Only say what the import would do."`
}

func (i rosterImport) Run(ctx context.Context, r *rosterCommand) error {
	const path = "/api/roster/import"
	query := url.Values{"file": {i.File.Name()}, "replace": {strconv.FormatBool(i.Replace)}, "preview": {strconv.FormatBool(i.Preview)}}
	if !i.Preview {
		return r.changeRoster(func(c *api.Client) (api.Changed, error) {
			return api.Upload[api.Changed](ctx, c, path, query, i.File)
		})
	}
	return r.withBox(api.Read, func(c *api.Client) error {
		preview, err := api.Upload[api.Preview](ctx, c, path, query, i.File)
		if err == nil {
			printPreview(preview)
		}
		return err
	})
}

func printPreview(preview api.Preview) {
	var lines []string
	verbs := []string{"add", "update", "replace", "remove"}
	for i, names := range [][]string{preview.Add, preview.Update, preview.Replace, preview.Remove} {
		if len(names) > 0 {
			lines = append(lines, fmt.Sprintf("It would %s: %s", verbs[i], strings.Join(names, ", ")))
		}
	}
	if len(lines) == 0 {
		lines = []string{"It would change nothing."}
	}
	printLines(append(preview.Remarks, lines...))
}

type rosterExport struct {
	File   string `arg:"" optional:"" help:"The file to write (default: standard output)."`
	Format string `placeholder:"FORMAT" help:"toml, csv or tsv (default: the file's extension, or else toml)."`
	groupFlag
}

func (e rosterExport) Run(ctx context.Context, r *rosterCommand) error {
	if e.Format == "" {
		e.Format, _ = keys.Match(strings.TrimPrefix(filepath.Ext(e.File), "."), api.RosterFormats)
	}
	return r.download(ctx, "/api/roster/export", url.Values{"format": {e.Format}, "group": {e.Group}}, e.File)
}
