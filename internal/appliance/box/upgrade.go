package box

import (
	"fmt"
	"time"

	"github.com/coreos/go-systemd/v22/daemon"

	"duelbox/display"
	"duelbox/hw"
)

// upgradePatience is how much longer systemd is asked to wait, each time that progress is shown.
const upgradePatience = 2 * time.Minute

// upgrading returns a function that shows how far the migration of older saved
// data has got. That can take minutes on a Pi Zero.
func (b *box) upgrading() func(done, total int) {
	var shown time.Time
	oled := hw.NewOLED(b.ports.OLED, b.config.Hardware.OLED)
	return func(done, total int) {
		if time.Since(shown) < time.Second {
			return
		}
		shown = time.Now()
		text := fmt.Sprintf("Bringing saved duels up to date: %d of %d.", done, total)
		b.Log.Info(text)
		progress := display.Message{Title: "Upgrading", Text: text}
		show(oled, progress, 0)
		b.showOnTV(progress, 0)
		_, _ = daemon.SdNotify(false, fmt.Sprintf("STATUS=%s\nEXTEND_TIMEOUT_USEC=%d", text, upgradePatience.Microseconds()))
	}
}
