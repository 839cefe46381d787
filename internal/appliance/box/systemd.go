package box

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/coreos/go-systemd/v22/daemon"
)

// supervised reports whether systemd runs the box as its service.
func supervised() bool { return os.Getenv("NOTIFY_SOCKET") != "" }

// supervise tells systemd that the box is up, and feeds its watchdog for as
// long as alive answers. Without systemd it does nothing.
func supervise(ctx context.Context, alive func(context.Context) error) {
	_, _ = daemon.SdNotify(false, daemon.SdNotifyReady)
	patience, _ := daemon.SdWatchdogEnabled(false)
	if patience == 0 {
		return
	}
	ticker := time.NewTicker(patience / 2)
	defer ticker.Stop()
	for alive(ctx) == nil {
		_, _ = daemon.SdNotify(false, daemon.SdNotifyWatchdog)
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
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
