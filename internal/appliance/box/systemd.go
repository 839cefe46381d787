package box

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/coreos/go-systemd/v22/daemon"

	"duelbox/display"
	"duelbox/internal/appliance/disk"
	"duelbox/internal/appliance/setup"
)

// supervised reports whether systemd runs the box as its service.
func supervised() bool { return os.Getenv("NOTIFY_SOCKET") != "" }

// supervise tells systemd that the box is up, and feeds its watchdog for as
// long as alive answers. Without systemd it does nothing.
func supervise(ctx context.Context, alive func(context.Context) error) {
	_, _ = daemon.SdNotify(false, daemon.SdNotifyReady)
	if patience, _ := daemon.SdWatchdogEnabled(false); patience > 0 {
		feed := func() { _, _ = daemon.SdNotify(false, daemon.SdNotifyWatchdog) }
		watch(ctx, patience, alive, disk.Waiting, feed)
	}
}

// watch calls feed each time that alive answers, and also while the answer is
// late because the box is waiting for its card. A cheap card can take many
// seconds over one write, and a restart would only wait for it again.
func watch(ctx context.Context, patience time.Duration, alive func(context.Context) error, waiting func() bool, feed func()) {
	answers, overdue := make(chan error, 1), patience/10
	ask := time.NewTimer(0)
	var late <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-ask.C:
			go func() { answers <- alive(ctx) }()
			late = time.After(overdue)
		case <-late:
			if waiting() {
				feed()
			}
			late = time.After(overdue)
		case err := <-answers:
			if err != nil {
				return
			}
			feed()
			ask.Reset(patience / 2)
			late = nil
		}
	}
}

// powerOffPatience is shorter than the watchdog's, since the loop waits for it.
const powerOffPatience = 4 * time.Second

// powerOff reports a refusal that comes in time. On a slow Pi, logind and polkit
// may take longer than that to start, and the request then goes on by itself.
func (b *box) powerOff() error {
	result := make(chan error, 1)
	go func() {
		output, err := exec.Command("systemctl", "poweroff").CombinedOutput()
		if err != nil {
			b.Log.Error("systemctl poweroff", "err", err, "output", string(output))
		}
		result <- err
	}()
	select {
	case err := <-result:
		return err
	case <-time.After(powerOffPatience):
		return nil
	}
}

// hotspot returns the Wi-Fi network that `duelbox setup` has made, if any. The
// unit has systemd pass its profile on as a credential.
func hotspot() display.WiFi {
	dir := os.Getenv("CREDENTIALS_DIRECTORY")
	if dir == "" {
		return display.WiFi{}
	}
	profile, _ := os.ReadFile(filepath.Join(dir, "hotspot")) // without it there is nothing to show
	h := setup.HotspotIn(string(profile))
	return display.WiFi{Name: h.Name, Password: h.Password}
}
