package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const (
	cmdlineFile = "cmdline.txt"
	configFile  = "config.txt"
)

// Card is the boot partition of a card with Raspberry Pi OS.
type Card struct {
	Dir string

	cmdline, config string
}

var errNoCard = errors.New("is not a Raspberry Pi's boot partition")

// Open reads the boot partition at dir, and says why if Duelbox cannot be installed from it.
func Open(dir string) (Card, error) {
	c := Card{Dir: dir}
	if dir != "" && dir == filepath.VolumeName(dir) {
		c.Dir += `\` // On Windows, E: alone means the working folder on that drive.
	}
	if info, err := os.Stat(c.Dir); err != nil || !info.IsDir() {
		return c, fmt.Errorf("%s %w: there is no such folder", c.Dir, errNoCard)
	}
	var err error
	if c.config, err = c.read(configFile); err != nil {
		return c, err
	}
	if c.cmdline, err = c.read(cmdlineFile); err != nil {
		return c, err
	}
	path, line := filepath.Join(c.Dir, cmdlineFile), oneLine(c.cmdline)
	has := func(prefix string) bool {
		return slices.ContainsFunc(strings.Fields(line), func(word string) bool { return strings.HasPrefix(word, prefix) })
	}
	switch {
	case !has("root="):
		return c, fmt.Errorf("%s %w: its %s names no root= partition", c.Dir, errNoCard, cmdlineFile)
	case strings.ContainsAny(line, "\r\n"):
		return c, fmt.Errorf("%s has several lines, and a Pi reads only the first; join them with spaces", path)
	case has("overlayroot=tmpfs"), has("boot=overlay"):
		return c, fmt.Errorf("%s switches on the read-only overlay, under which the Pi would forget the install; switch that off in raspi-config first", path)
	case strings.Contains(c.config, "hdmi_safe") && !c.has("initramfs*"):
		// Since version 12 every card has an initramfs, and its config no longer offers hdmi_safe.
		return c, fmt.Errorf("%s has Raspberry Pi OS 11 or older; write version 12 or later with Raspberry Pi Imager", c.Dir)
	}
	return c, nil
}

func (c Card) read(name string) (string, error) {
	text, err := os.ReadFile(filepath.Join(c.Dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s %w: it has no %s. Give the drive called bootfs", c.Dir, errNoCard, name)
	}
	return string(text), err
}

func (c Card) has(pattern string) bool {
	names, _ := fs.Glob(os.DirFS(c.Dir), pattern) // the patterns are well formed
	return names != nil
}

// is32Bit looks for a 32-bit kernel. The lack of a 64-bit one would not tell, since both systems have that.
func (c Card) is32Bit() bool { return c.has("kernel.img") || c.has("kernel7*.img") }

// Drives lists the folders at which this computer may show a card.
func Drives() (dirs []string) {
	if runtime.GOOS == "windows" {
		for letter := 'D'; letter <= 'Z'; letter++ {
			dirs = append(dirs, string(letter)+`:\`)
		}
		return dirs
	}
	for _, pattern := range []string{"/Volumes/*", "/media/*", "/media/*/*", "/run/media/*/*", "/mnt", "/mnt/*"} {
		found, _ := filepath.Glob(pattern) // the patterns are well formed
		dirs = append(dirs, found...)
	}
	return dirs
}

// Find opens the one folder among dirs that is a Pi's boot partition.
func Find(dirs []string) (Card, error) {
	dirs = slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool {
		c := Card{Dir: dir}
		return !c.has(cmdlineFile) || !c.has(configFile)
	})
	switch len(dirs) {
	case 0:
		return Card{}, errors.New("no Raspberry Pi card was found. The Imager ejects a card when it has finished, so take it out and put it back, or name its drive: duelbox install BOOTFS")
	case 1:
		return Open(dirs[0])
	}
	return Card{}, fmt.Errorf("there are several Raspberry Pi cards, so name one: %s", strings.Join(dirs, ", "))
}
