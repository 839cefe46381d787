package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"duelbox/internal/appliance/config"
	"duelbox/internal/store"
	"duelbox/internal/web/api"
)

// writeOutput writes a command's output to a file, or to standard output for ""
// or "-". An older file is replaced only by a whole one, and never if it is one
// of Duelbox's own.
func (f dataFlag) writeOutput(name string, write func(io.Writer) error) error {
	if name == "" || name == "-" {
		if info, err := os.Stdout.Stat(); err == nil && f.isOwnFile(info) {
			return ownFileError("standard output")
		}
		return write(os.Stdout)
	}
	target := followLinks(name)
	info, err := os.Stat(name)
	if f.isOwnName(target) || err == nil && f.isOwnFile(info) {
		return ownFileError(name)
	}
	// A device or a pipe is written through, as is /dev/stdout whatever it leads to.
	if stdout, _ := os.Stdout.Stat(); err == nil && (!info.Mode().IsRegular() || os.SameFile(info, stdout)) {
		out, err := os.Create(name)
		if err != nil {
			return badInput{err}
		}
		return errors.Join(write(out), out.Close())
	}
	_ = os.Remove(target + ".part") // one that was left behind might be a link
	out, err := os.OpenFile(target+".part", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return badInput{fmt.Errorf("cannot write %s: %w", name, errors.Unwrap(err))}
	}
	defer os.Remove(out.Name())
	if err := errors.Join(write(out), out.Sync(), out.Close()); err != nil {
		return err
	}
	return os.Rename(out.Name(), target)
}

func ownFileError(name string) error {
	return badInput{fmt.Errorf("%s is one of Duelbox's own files, so nothing was written; choose another name", name)}
}

// followLinks returns the path that a write to name would reach, which need not exist yet.
func followLinks(name string) string {
	const maxLinks = 40 // as in Linux
	for range maxLinks {
		to, err := os.Readlink(name)
		if err != nil {
			break
		}
		// The path is not cleaned, since ".." may follow a link to a folder.
		if folder, _ := filepath.Split(name); !filepath.IsAbs(to) {
			to = folder + to
		}
		name = to
	}
	return name
}

// isStoreName ignores letter case, as some file systems do.
func isStoreName(name string) bool {
	name = strings.ToLower(name)
	return name == store.FileName || name == api.SocketName || strings.HasPrefix(name, store.FileName+".")
}

// isOwnName reports whether a path has a name that the store uses, in this data
// folder or in any other.
func (f dataFlag) isOwnName(path string) bool {
	folder, name := filepath.Split(path)
	here, _ := os.Stat(folder + ".")
	data, _ := os.Stat(f.dir())
	return isStoreName(name) && (os.SameFile(here, data) || store.IsStore(folder+store.FileName) || store.IsStore(folder+store.BackupName))
}

// isOwnFile reports whether a file, under whatever name, is the program, its
// config or part of the saved data.
func (f dataFlag) isOwnFile(file os.FileInfo) bool {
	program, _ := os.Executable()
	own := []string{program, config.InstalledFile, config.Find()}
	entries, _ := os.ReadDir(f.dir())
	for _, entry := range entries {
		if isStoreName(entry.Name()) {
			own = append(own, filepath.Join(f.dir(), entry.Name()))
		}
	}
	return slices.ContainsFunc(own, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, file)
	})
}
