package install

import (
	"regexp"
	"slices"
	"strings"

	"duelbox/internal/appliance/config"
)

// systemd-run-generator(8) describes these arguments of the kernel. It runs each `systemd.run=` in
// turn, in place of a normal start.
const (
	run = " systemd.run="
	// The script fails only if it cannot remove these arguments. A restart would then run it again for
	// ever, so it starts the system itself instead.
	lastArgument = " systemd.run_failure_action=none"
)

var (
	sharedArguments = []string{"systemd.run_success_action=reboot", "systemd.unit=kernel-command-line.target"}
	// ownArguments matches what withScript adds. install.sh has the same pattern, to remove them.
	ownArguments = regexp.MustCompile(run + `[^ ]*/` + scriptFile + `.*` + lastArgument)
)

// oneLine undoes what an editor may have added around the command line.
func oneLine(text string) string { return strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF")) }

// withScript returns the text of cmdline.txt with the arguments that run the script. They go before
// those of the Imager's script, which ends by removing every such argument: a power cut after that
// would otherwise lose the install.
func withScript(text string) string {
	line := ownArguments.ReplaceAllString(oneLine(text), "")
	dir := config.BootDir
	// On seeing this path, Raspberry Pi OS replaces every /boot/ in the line with /boot/firmware/.
	if strings.Contains(line, run+"/boot/firstrun.sh") {
		dir = "/boot"
	}
	own := run + dir + "/" + scriptFile
	for _, argument := range sharedArguments {
		if !slices.Contains(strings.Fields(line), argument) {
			own += " " + argument
		}
	}
	at := strings.Index(line, run)
	if at < 0 {
		at = len(line)
	}
	return line[:at] + own + lastArgument + line[at:] + "\n"
}
