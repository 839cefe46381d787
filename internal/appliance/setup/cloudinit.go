package setup

import (
	"errors"
	"io/fs"
	"os"
)

const (
	cloudConfig = "/etc/cloud/cloud.cfg"
	cloudDropIn = "/etc/systemd/system/cloud-final.service.d/duelbox.conf"
)

// cloud-final is cloud-init's last stage, and systemd runs these lines only if it has succeeded.
const cloudOff = `# Written by duelbox setup. cloud-init delays every boot, so it is switched off once it has applied
# the Imager's settings and they are on the card.
[Service]
ExecStartPost=sync
ExecStartPost=touch /etc/cloud/cloud-init.disabled
`

// QuickStart plans to switch off cloud-init, which Raspberry Pi OS 13 runs before any other service,
// after the next time that it has run to its end.
func (p *Plan) QuickStart() error {
	if _, err := os.Stat(p.at(cloudConfig)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return p.Write(cloudDropIn, cloudOff, 0o644)
}
