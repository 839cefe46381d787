package config

import (
	"os"
	"path/filepath"
)

// Where an installed box keeps its files.
const (
	InstalledFile = "/etc/duelbox/config.toml"
	InstalledData = "/var/lib/duelbox"
	// BootDir is the card's boot partition, which any computer can write to.
	BootDir = "/boot/firmware"
)

// AccessAdvice says how a user gets at the data folder of an installed box.
const AccessAdvice = "run this with sudo, or run `sudo adduser $USER duelbox` and log in again"

// Find returns the path of the config in force, or "" if there is none. One on the boot partition
// wins over the installed one.
func Find() string {
	return firstFile([]string{OnCard(BootDir), InstalledFile})
}

// OnCard returns the path of the config on the boot partition at dir, or "" if there is none.
func OnCard(dir string) string { return firstFile(onBoot(dir, "duelbox.toml")) }

// BootDuel returns the path of the duel file on the boot partition, or "" if there is none.
func BootDuel() string { return firstFile(onBoot(BootDir, "duel.toml")) }

// onBoot returns the paths that a file may have. Notepad and TextEdit add .txt to a name, and then hide it.
func onBoot(dir, name string) []string {
	path := filepath.Join(dir, name)
	return []string{path, path + ".txt"}
}

func firstFile(paths []string) string {
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

// DataDir returns the installed data folder if it exists, and otherwise the user's own, which may
// not exist yet. For a user with no home folder, that is in the working folder.
func DataDir() string {
	if _, err := os.Stat(InstalledData); err == nil {
		return InstalledData
	}
	home, err := os.UserConfigDir()
	if err != nil {
		return "duelbox-data"
	}
	return filepath.Join(home, "duelbox")
}
