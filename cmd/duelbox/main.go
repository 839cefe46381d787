// Duelbox referees duels of the mind at a role-playing table.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"duelbox/engine/keys"
	"duelbox/internal/files/textfile"
)

// commands is the command line. A command's Run method may take a
// context.Context, which ends at an interrupt.
type commands struct {
	Run        runCommand        `cmd:"" default:"withargs" help:"Run the box: on a Pi's header, or else in a browser."`
	Play       playCommand       `cmd:"" help:"Play a duel in the terminal or a pipe. Nothing is stored."`
	Duel       duelCommand       `cmd:"" help:"Open, list and play the box's stored duels."`
	Tournament tournamentCommand `cmd:"" help:"Start a knockout or a league, show it, and enter results."`
	Odds       oddsCommand       `cmd:"" help:"Work out each side's chances."`
	Roster     rosterCommand     `cmd:"" help:"List and change the saved duelists."`
	Encounter  encounterCommand  `cmd:"" help:"Prepare fights, and start them."`
	House      houseCommand      `cmd:"" help:"List and change the campaign's house rules."`
	Export     exportCommand     `cmd:"" help:"Write past duels as text, CSV or JSON."`
	Backup     backupCommand     `cmd:"" help:"Write the roster, duels and settings to one file."`
	Restore    restoreCommand    `cmd:"" help:"Put a backup in place of the saved data, which is kept."`
	Doctor     doctorCommand     `cmd:"" help:"Check the board, the buses, the data folder and the config."`
	Install    installCommand    `cmd:"" help:"Prepare a Pi's SD card, so that it installs or upgrades Duelbox when it starts."`
	Setup      setupCommand      `cmd:"" help:"Switch on the Pi's buses, and on request a Wi-Fi hotspot."`
	Wiring     wiringCommand     `cmd:"" help:"Draw the header for the current config."`
	Cards      cardsCommand      `cmd:"" help:"Write a printable PDF of labels, reference cards and hoods."`
	Version    versionCommand    `cmd:"" help:"Print the version."`
}

// Exit statuses.
const (
	exitFailure  = 1
	exitBadInput = 2
)

// badInput marks an error that the user's input caused. Faults in a file or a
// key need no marking.
type badInput struct{ error }

func (e badInput) Unwrap() error { return e.error }

func main() {
	// Past this, Go collects garbage sooner, which keeps the largest roster and restore under 400 MB.
	debug.SetMemoryLimit(160 << 20)
	if err := execute(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "duelbox:", err)
		os.Exit(exitStatus(err))
	}
}

func execute(args []string) error {
	parser := kong.Must(&commands{}, kong.Name("duelbox"),
		kong.Description("Duelbox referees duels of the mind at a role-playing table."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}))
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	command, err := parser.Parse(args)
	if err != nil {
		return badInput{fmt.Errorf("%w (see duelbox --help)", err)}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second interrupt kills a command that is slow to stop.
	context.AfterFunc(ctx, stop)
	command.BindTo(ctx, (*context.Context)(nil))
	return command.Run()
}

func exitStatus(err error) int {
	if errors.As(err, new(badInput)) || errors.As(err, new(*textfile.Error)) || errors.As(err, new(*keys.Error)) {
		return exitBadInput
	}
	return exitFailure
}

// version is set by the package build.
var version string

type versionCommand struct{}

func (versionCommand) Run() error {
	name := version
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	_, err := fmt.Printf("duelbox %s (%s, %s/%s)\n", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
