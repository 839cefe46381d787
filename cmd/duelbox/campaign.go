package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/web/api"
)

func (f dataFlag) campaign(ctx context.Context) (api.Campaign, error) {
	return get[api.Campaign](ctx, f, "/api/gm/campaign", nil)
}

// loadDuel reads a duel file, with the campaign's house rules filled in if it asks for them.
func (f dataFlag) loadDuel(ctx context.Context, path string) (*duelfile.File, error) {
	file, err := duelfile.Load(path)
	if err != nil || !file.Setup.Campaign {
		return file, err
	}
	campaign, err := f.campaign(ctx)
	file.Setup = file.Setup.Over(campaign.Houses[file.Rules.Name])
	return file, err
}

type houseCommand struct {
	dataFlag

	List  houseList  `cmd:"" default:"1" help:"List the campaign's house rules."`
	Set   houseSet   `cmd:"" help:"Change some: set clash miss_die=100 (an empty value unsets)"`
	Clear houseClear `cmd:"" help:"Forget a ruleset's house rules."`
}

type houseList struct{}

func (houseList) Run(ctx context.Context, h *houseCommand) error {
	campaign, err := h.campaign(ctx)
	for _, rules := range slices.Sorted(maps.Keys(campaign.Houses)) {
		fmt.Println(rules)
		for _, name := range campaign.Houses[rules].Names() {
			fmt.Printf("  %s = %s\n", name, campaign.Houses[rules][name].TOML())
		}
	}
	if err == nil && len(campaign.Houses) == 0 {
		fmt.Println("No house rules are saved. Save some with: duelbox house set clash miss_die=100")
	}
	return err
}

type houseSet struct {
	Rules    string   `arg:"" help:"The ruleset."`
	Settings []string `arg:"" name:"key=value" help:"House keys from the ruleset's page."`
}

func (s houseSet) Run(ctx context.Context, h *houseCommand) error {
	rules, err := rulesets.Find(s.Rules)
	if err != nil {
		return err
	}
	set, err := parseSettings(s.Settings)
	if err != nil {
		return err
	}
	campaign, err := h.campaign(ctx)
	if err != nil {
		return err
	}
	house := campaign.Houses[rules.Name].With()
	for name, value := range set {
		if key, known := rules.House.Find(name); known {
			name = key.Name
		}
		if slices.Contains(rules.Occasion, name) {
			return keys.Errorf(name, "that describes one duel and not a campaign; put it in the duel's set-up")
		}
		if house[name] = value; value.String() == "" {
			house[name] = keys.Value{}
		}
	}
	if err := post(ctx, h.dataFlag, "/api/gm/house", api.House{Rules: rules.Name, House: house}); err != nil {
		return err
	}
	return houseList{}.Run(ctx, h)
}

type houseClear struct {
	Rules string `arg:"" help:"The ruleset."`
}

func (c houseClear) Run(ctx context.Context, h *houseCommand) error {
	return post(ctx, h.dataFlag, "/api/gm/house", api.House{Rules: c.Rules})
}

type encounterCommand struct {
	dataFlag

	List   encounterList   `cmd:"" default:"1" help:"List the prepared encounters."`
	Save   encounterSave   `cmd:"" help:"Save duel files, or else the open duels, as one encounter."`
	Start  encounterStart  `cmd:"" help:"Open all of an encounter's duels, and print their numbers."`
	Remove encounterRemove `cmd:"" help:"Forget an encounter."`
	Import encounterImport `cmd:"" help:"Save each encounter in a TOML file."`
	Export encounterExport `cmd:"" help:"Write the encounters as TOML."`
}

type encounterList struct{}

func (encounterList) Run(ctx context.Context, e *encounterCommand) error {
	campaign, err := e.campaign(ctx)
	for _, encounter := range campaign.Encounters {
		fmt.Printf("%s\n  %s\n", encounter.Name, strings.Join(encounter.Duels, "\n  "))
		if encounter.Problem != "" {
			fmt.Printf("  %s.\n", encounter.Problem)
		}
	}
	if err == nil && len(campaign.Encounters) == 0 {
		fmt.Println("No encounter is prepared. Save one with: duelbox encounter save Temple DUEL.toml")
	}
	return err
}

// encounterArg is the first argument of a command about one encounter.
type encounterArg struct {
	Name string `arg:"" help:"The encounter's name."`
}

type replaceFlag struct {
	Replace bool `help:"Replace a saved encounter that has the same name."`
}

// advise says how to get past a name that is taken.
func (replaceFlag) advise(err error) error {
	if problem, ok := errors.AsType[*api.Problem](err); ok && problem.Status == http.StatusConflict {
		return fmt.Errorf("%w; give --replace, or another name", err)
	}
	return err
}

type encounterSave struct {
	encounterArg
	Files   []string `arg:"" optional:"" name:"DUEL.toml"`
	SameFoe bool     `help:"Give every duel the first one's right-hand duelist, with one set of numbers."`
	replaceFlag
}

func (s encounterSave) Run(ctx context.Context, e *encounterCommand) error {
	var files []*duelfile.File
	var setups []engine.Setup
	for _, path := range s.Files {
		file, err := duelfile.Load(path)
		if err != nil {
			return err
		}
		files, setups = append(files, file), append(setups, file.Setup)
	}
	err := post(ctx, e.dataFlag, "/api/gm/encounters", api.Prepare{Name: s.Name, Setups: setups, Replace: s.Replace, SameFoe: s.SameFoe})
	for i, file := range files {
		err = inFile(err, file, fmt.Sprintf("encounter.0.duel.%d.", i))
	}
	if problem, ok := errors.AsType[*api.Problem](err); ok && problem.Path != "" {
		return badInput{errors.New(problem.Cause)}
	}
	return s.advise(err)
}

type encounterStart struct{ encounterArg }

func (s encounterStart) Run(ctx context.Context, e *encounterCommand) error {
	ids, err := ask[[]uint64](ctx, e.dataFlag, "/api/gm/encounters/start", api.AboutEncounter{Name: s.Name})
	for _, id := range ids {
		fmt.Println(id)
	}
	return err
}

type encounterRemove struct{ encounterArg }

func (r encounterRemove) Run(ctx context.Context, e *encounterCommand) error {
	return post(ctx, e.dataFlag, "/api/gm/encounters/remove", api.AboutEncounter{Name: r.Name})
}

type encounterImport struct {
	File *os.File `arg:"" help:"An encounter file, or - for standard input."`
	replaceFlag
}

func (i encounterImport) Run(ctx context.Context, e *encounterCommand) error {
	return i.advise(e.withBox(api.Write, func(c *api.Client) error {
		query := url.Values{"file": {i.File.Name()}, "replace": {strconv.FormatBool(i.Replace)}}
		names, err := api.Upload[[]string](ctx, c, "/api/gm/encounters/import", query, i.File)
		if err == nil {
			fmt.Printf("Saved: %s.\n", strings.Join(names, ", "))
		}
		return err
	}))
}

type encounterExport struct {
	File string `arg:"" optional:"" help:"The file to write (default: standard output)."`
}

func (x encounterExport) Run(ctx context.Context, e *encounterCommand) error {
	return e.download(ctx, "/api/gm/encounters/export", nil, x.File)
}
