package box

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/coreos/go-systemd/v22/daemon"

	"duelbox/internal/appliance/disk"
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

func powerOff() error {
	ctx, cancel := context.WithTimeout(context.Background(), powerOffPatience)
	defer cancel()
	if output, err := exec.CommandContext(ctx, "systemctl", "poweroff").CombinedOutput(); err != nil {
		return fmt.Errorf("systemctl poweroff: %w: %s", err, output)
	}
	return nil
}
