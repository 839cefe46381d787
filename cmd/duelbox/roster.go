package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/roster"
	"duelbox/internal/web/api"
)

type rosterCommand struct {
	dataFlag

	List    rosterList    `cmd:"" default:"withargs" help:"List the saved duelists."`
	Groups  rosterGroups  `cmd:"" help:"List the groups and their members."`
	Show    rosterShow    `cmd:"" help:"Show one duelist."`
	Add     rosterAdd     `cmd:"" help:"Save a duelist: add Aldric willpower=16"`
	Edit    rosterEdit    `cmd:"" help:"Change a duelist: edit Aldric power=7 body= (an empty value unsets)"`
	Rename  rosterRename  `cmd:"" help:"Give a duelist another name."`
	Remove  rosterRemove  `cmd:"" help:"Take a duelist out of the roster."`
	Pass    rosterPass    `cmd:"" help:"Let game time pass: pass 8 hours --activity asleep"`
	Restore rosterRestore `cmd:"" help:"Fill all of a duelist's tracks."`
	Grant   rosterGrant   `cmd:"" help:"Grant a boon: grant Aldric wish"`
	Effect  rosterEffect  `cmd:"" help:"Add a lasting effect: effect Aldric cursed willpower=-2 --for 3h"`
	Lift    rosterLift    `cmd:"" help:"Take an effect away: lift Aldric cursed"`
	Import  rosterImport  `cmd:"" help:"Save each duelist in a roster file (TOML) or a spreadsheet (CSV, tab-separated)."`
	Export  rosterExport  `cmd:"" help:"Write the roster as TOML, or as a spreadsheet: export party.csv"`
	Link    rosterLink    `cmd:"" help:"Print the address at which a phone plays all of a duelist's duels."`
	Undo    rosterUndo    `cmd:"" help:"Take back the last import, removal or passing of time."`
	Keys    rosterKeys    `cmd:"" help:"List the keys that a duelist can have."`
}

// savedDuelists finds duelists in the data folder, which it does not touch until one is asked for.
func savedDuelists(ctx context.Context, data dataFlag) engine.Roster {
	return func(name string) (engine.Duelist, error) {
		found, err := get[api.Found](ctx, data, duelistPath, url.Values{"name": {name}})
		return found.Duelist.Duelist, err
	}
}

const duelistPath = "/api/roster/duelist"

// changeRoster makes a change, and prints what it did.
func (f dataFlag) changeRoster(change func(*api.Client) (api.Changed, error)) error {
	var changed api.Changed
	err := f.withBox(api.Write, func(c *api.Client) (err error) {
		changed, err = change(c)
		return err
	})
	if err != nil {
		return err
	}
	printLines(changed.Remarks)
	for _, name := range changed.Removed {
		fmt.Printf("%s is no longer in the roster.\n", name)
	}
	for _, duelist := range changed.Duelists {
		printDuelist(duelist)
	}
	if len(changed.Duelists)+len(changed.Removed) == 0 {
		fmt.Println("Nothing changed.")
	}
	if changed.NotSaving != "" {
		return fmt.Errorf("the box has this change only in memory, since it is %s", changed.NotSaving)
	}
	return nil
}

func postRoster[In any](ctx context.Context, r *rosterCommand, path string, request In) error {
	return r.changeRoster(func(c *api.Client) (api.Changed, error) {
		return api.Post[api.Changed](ctx, c, "/api/roster"+path, request)
	})
}

func printLines(lines []string) {
	for _, line := range lines {
		fmt.Println(line)
	}
}

func printDuelist(d api.Duelist) { fmt.Printf("%s: %s\n", d.Name, strings.Join(d.Lines, "\n  ")) }

type rosterShow struct{ duelistArg }

func (s rosterShow) Run(ctx context.Context, r *rosterCommand) error {
	found, err := get[api.Found](ctx, r.dataFlag, duelistPath, url.Values{"name": {s.Name}})
	if err == nil {
		printDuelist(found.Duelist)
	}
	return err
}

type rosterList struct{ groupFlag }

func (l rosterList) Run(ctx context.Context, r *rosterCommand) error {
	list, err := get[api.Roster](ctx, r.dataFlag, "/api/roster", url.Values{"group": {l.Group}})
	for _, duelist := range list.Duelists {
		printDuelist(duelist)
	}
	if err == nil && len(list.Duelists) == 0 {
		fmt.Println("The roster is empty. Add to it with: duelbox roster add Aldric willpower=16")
	}
	return err
}

type rosterGroups struct{}

func (rosterGroups) Run(ctx context.Context, r *rosterCommand) error {
	list, err := get[api.Roster](ctx, r.dataFlag, "/api/roster", nil)
	for _, group := range list.Groups {
		fmt.Printf("%s: %s\n", group.Name, strings.Join(group.Members, ", "))
	}
	if err == nil && len(list.Groups) == 0 {
		fmt.Println("There are no groups. Make one with: duelbox roster edit Aldric groups=party")
	}
	return err
}

// groupFlag picks a group of duelists.
type groupFlag struct {
	Group string `short:"g" placeholder:"GROUP" help:"The members of this group."`
}

// duelistArg is the first argument of a command about one duelist.
type duelistArg struct {
	Name string `arg:"" help:"The duelist's name."`
}

func (a duelistArg) named() api.Named { return api.Named{Name: a.Name} }

// parseSettings reads KEY=VALUE arguments.
func parseSettings(args []string) (keys.Values, error) {
	values := keys.Values{}
	for _, arg := range args {
		key, value, found := strings.Cut(arg, "=")
		if !found || key == "" || strings.ContainsFunc(key, unicode.IsControl) {
			return nil, badInput{fmt.Errorf("%s is not KEY=VALUE, as in willpower=16; put a name with spaces in quotes", keys.Quote(arg))}
		}
		if values.Has(key) {
			return nil, keys.Errorf(key, "set twice; keep one")
		}
		values[key] = keys.String(value)
	}
	return values, nil
}

type rosterAdd struct {
	duelistArg
	Settings []string `arg:"" optional:"" name:"key=value" help:"See: duelbox roster keys"`
}

func (a rosterAdd) Run(ctx context.Context, r *rosterCommand) error { return a.post(ctx, r, "") }

func (a rosterAdd) post(ctx context.Context, r *rosterCommand, path string) error {
	set, err := parseSettings(a.Settings)
	if err != nil {
		return err
	}
	return postRoster(ctx, r, path, api.Edit{Named: a.named(), Set: set})
}

type rosterEdit rosterAdd

func (e rosterEdit) Run(ctx context.Context, r *rosterCommand) error {
	return rosterAdd(e).post(ctx, r, "/edit")
}

type rosterRename struct {
	duelistArg
	NewName string `arg:""`
}

func (n rosterRename) Run(ctx context.Context, r *rosterCommand) error {
	return postRoster(ctx, r, "/edit", api.Edit{Named: n.named(), Set: keys.Values{engine.NameKey: keys.String(n.NewName)}})
}

type rosterRemove struct{ duelistArg }

func (m rosterRemove) Run(ctx context.Context, r *rosterCommand) error {
	return postRoster(ctx, r, "/remove", m.named())
}

type rosterUndo struct{}

func (rosterUndo) Run(ctx context.Context, r *rosterCommand) error {
	return postRoster(ctx, r, "/undo", api.Quote{})
}

type rosterRestore struct {
	Name string `arg:"" optional:"" help:"The duelist's name."`
	groupFlag
}

func (s rosterRestore) Run(ctx context.Context, r *rosterCommand) error {
	return postRoster(ctx, r, "/restore", api.Refill{Named: api.Named{Name: s.Name}, Group: s.Group})
}

type rosterGrant struct {
	duelistArg
	Boon string `arg:""`
}

func (g rosterGrant) Run(ctx context.Context, r *rosterCommand) error {
	return postRoster(ctx, r, "/boon", api.Grant{Named: g.named(), Boon: g.Boon})
}

type rosterPass struct {
	Time     string   `arg:"" help:"Rounds, turns, hours, days or years: 8 hours, 3t, 1d12h, or 1d6 rounds to roll it."`
	Names    []string `arg:"" optional:"" name:"name" help:"Who it passes for (default: everyone)."`
	Activity string   `short:"a" default:"resting" help:"How it is spent: exerted, active, resting or asleep."`
	EndDuels bool     `help:"End their undecided duels, which otherwise keep time from passing."`
	groupFlag
}

func (p rosterPass) Run(ctx context.Context, r *rosterCommand) error {
	// Without quotes, "8 hours" comes as two arguments.
	if p.Time != strings.TrimRightFunc(p.Time, unicode.IsDigit) && len(p.Names) > 0 {
		p.Time, p.Names = p.Time+" "+p.Names[0], p.Names[1:]
	}
	return postRoster(ctx, r, "/pass", api.Pass{Time: p.Time, Activity: engine.Activity(p.Activity), Names: p.Names, Group: p.Group, EndDuels: p.EndDuels})
}

// changeEffects rewrites a duelist's effects, unless the roster changes meanwhile.
func (r *rosterCommand) changeEffects(ctx context.Context, name string, change func([]engine.Effect) ([]engine.Effect, error)) error {
	return r.changeRoster(func(c *api.Client) (api.Changed, error) {
		found, err := api.Get[api.Found](ctx, c, duelistPath, url.Values{"name": {name}})
		if err != nil {
			return api.Changed{}, err
		}
		effects, err := change(append([]engine.Effect{}, found.Effects...))
		if err != nil {
			return api.Changed{}, err
		}
		named := api.Named{Quote: api.Quote{Revision: &found.Revision}, Name: name}
		return api.Post[api.Changed](ctx, c, "/api/roster/edit", api.Edit{Named: named, Effects: &effects})
	})
}

type rosterEffect struct {
	duelistArg
	Effect  string   `arg:"" help:"The effect's name."`
	Changes []string `arg:"" optional:"" name:"key=change" help:"What it adds to a number while it lasts."`
	For     string   `placeholder:"TIME" help:"How long it lasts (default: until it is lifted)."`
	Note    string   `help:"A reminder of what it does."`
	Bars    bool     `help:"The duelist cannot duel or recover while it lasts."`
}

func (e rosterEffect) Run(ctx context.Context, r *rosterCommand) error {
	changes, err := parseSettings(e.Changes)
	effect := engine.Effect{Name: e.Effect, Note: e.Note, Bars: e.Bars}
	if err == nil {
		effect.Change, err = roster.ReadChanges(changes)
	}
	var duration roster.Duration
	if e.For != "" && err == nil {
		duration, err = roster.RollDuration(e.For)
	}
	if err != nil {
		return err
	}
	return r.changeEffects(ctx, e.Name, func(effects []engine.Effect) ([]engine.Effect, error) {
		printLines(duration.Rolls)
		effect.Rounds = duration.Rounds
		return append(effects, effect), nil
	})
}

type rosterLift struct {
	duelistArg
	Effect string `arg:"" help:"The effect's name. Every effect of that name is lifted."`
}

func (l rosterLift) Run(ctx context.Context, r *rosterCommand) error {
	return r.changeEffects(ctx, l.Name, func(effects []engine.Effect) ([]engine.Effect, error) {
		var names []string
		for _, effect := range effects {
			names = append(names, effect.Name)
		}
		name, found := keys.Match(l.Effect, names)
		switch {
		case len(names) == 0:
			return nil, badInput{fmt.Errorf("%s has no effects", keys.Quote(l.Name))}
		case !found:
			return nil, keys.Errorf("effect", "%s is unknown; %s", keys.Quote(l.Effect), keys.Suggest(l.Effect, names))
		}
		return slices.DeleteFunc(effects, func(e engine.Effect) bool { return e.Name == name }), nil
	})
}

type rosterKeys struct{}

func (rosterKeys) Run() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, key := range roster.Keys() {
		fmt.Fprintf(table, "%s\t%s\n", key.Name, key.Accepts())
	}
	return table.Flush()
}
