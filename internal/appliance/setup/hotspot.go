package setup

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"duelbox/internal/appliance/config"
)

// HotspotHost is the Pi's own address on its hotspot.
const HotspotHost = "10.42.0.1"

const (
	profileDir  = "/etc/NetworkManager/system-connections"
	profilePath = profileDir + "/duelbox-hotspot.nmconnection"
)

// profile is a NetworkManager keyfile for WPA2 on 2.4 GHz, which every Pi with Wi-Fi and every
// phone has. Protected management frames are off (pmf=1), since older Pis' radios lack them.
const profile = `# Written by duelbox setup, for the country %s.
[connection]
id=duelbox-hotspot
type=wifi
autoconnect=true
autoconnect-priority=100

[wifi]
mode=ap
band=bg
ssid=%s

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk=%s

[ipv4]
method=shared
address1=` + HotspotHost + `/24

[ipv6]
method=disabled
`

// Hotspot is a Wi-Fi network for the GM's phone. An empty Name or Password is the one that the
// hotspot has now, or else "Duelbox" and a random one.
type Hotspot struct{ Country, Name, Password string }

// The forms of the settings. A keyfile would need escapes for anything that they leave out. They are
// compiled when used, since few runs of the program need them.
const (
	countrySyntax  = `^[A-Za-z]{2}$`
	nameSyntax     = `^(\w([\w '.-]{0,30}\w)?)?$`
	passwordSyntax = `^([!-\[\]-~][ -\[\]-~]{6,61}[!-\[\]-~])?$`
)

// Check says what is wrong with the settings, if anything.
func (h Hotspot) Check() error {
	switch {
	case !regexp.MustCompile(countrySyntax).MatchString(h.Country):
		return errors.New("a hotspot needs --country with your country's two letters, such as GB or US, which decide the legal channels")
	case !regexp.MustCompile(nameSyntax).MatchString(h.Name):
		return errors.New("--name takes up to 32 unaccented letters, digits, spaces and _ ' . -, and starts and ends with a letter or digit")
	case !regexp.MustCompile(passwordSyntax).MatchString(h.Password):
		return errors.New("--password takes 8 to 63 ASCII characters, with no backslash, and no space at either end")
	}
	return nil
}

// Hotspot plans a hotspot, which h.Check has passed, and returns it with its name and password. It
// starts at the next boot, so that a login over Wi-Fi is not cut off in the middle.
func (p *Plan) Hotspot(h Hotspot) (Hotspot, error) {
	if _, err := os.Stat(p.at(profileDir)); err != nil {
		return h, fmt.Errorf("a hotspot needs NetworkManager: %w", err)
	}
	old, err := p.Read(profilePath)
	if err != nil {
		return h, err
	}
	h.Country = strings.ToUpper(h.Country)
	now := HotspotIn(old)
	h.Name = cmp.Or(h.Name, now.Name, "Duelbox")
	h.Password = cmp.Or(h.Password, now.Password, strings.ToLower(rand.Text()[:12]))
	text := fmt.Sprintf(profile, h.Country, h.Name, h.Password)
	if text != old {
		p.commands = append(p.commands, []string{"raspi-config", "nonint", "do_wifi_country", h.Country})
	}
	return h, p.Write(profilePath, text, 0o600)
}

// HotspotIn returns the name and password in the text of a hotspot's profile. Both are "" for any
// other text.
func HotspotIn(keyfile string) Hotspot {
	return Hotspot{Name: keyIn(keyfile, "ssid"), Password: keyIn(keyfile, "psk")}
}

func keyIn(keyfile, key string) string {
	_, rest, _ := strings.Cut(keyfile, "\n"+key+"=")
	value, _, _ := strings.Cut(rest, "\n")
	return value
}

// NoHotspot plans to remove the hotspot.
func (p *Plan) NoHotspot() error { return p.Write(profilePath, "", 0) }

// The config's line for listen, and the comment that stands for it in the installed config.
const (
	listenLine    = `(?im)^[ \t]*["']?listen["']?[ \t]*=[^\r\n]*`
	listenComment = `(?m)^#listen = [^\r\n]*`
)

// OpenPages plans to change the config at path ("" for none yet), whose pages are at listen, so
// that a phone on the hotspot reaches them. It returns the address for the phone.
func (p *Plan) OpenPages(path, listen string) (string, error) {
	host, port, err := net.SplitHostPort(listen)
	address := net.JoinHostPort(HotspotHost, port)
	if err != nil || host == "" || host == HotspotHost || net.ParseIP(host).IsUnspecified() {
		return address, err
	}
	path = cmp.Or(path, config.InstalledFile)
	old, err := p.Read(path)
	if err != nil {
		return "", err
	}
	line := fmt.Sprintf(`listen = ":%s"`, port)
	if !utf8.ValidString(old) {
		return "", fmt.Errorf("%s is not saved as UTF-8, so put %s in it yourself", path, line)
	}
	text := strings.TrimPrefix(old, "\uFEFF")
	at := regexp.MustCompile(listenLine).FindStringIndex(text)
	if at == nil {
		at = regexp.MustCompile(listenComment).FindStringIndex(text)
	}
	if at == nil {
		at, line = []int{0, 0}, line+newlineOf(text)
	}
	p.Amend(path, old, text[:at[0]]+line+text[at[1]:])
	return address, nil
}
