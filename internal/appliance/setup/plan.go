// Package setup prepares a Pi for the box: its buses in the boot config, a quick start, and on request
// a Wi-Fi hotspot. It works out a Plan, which can be shown before it is applied.
package setup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Plan is the changes still to be made. A second plan, after the first is applied, is empty.
type Plan struct {
	// Root is put before every path. It is "" on the Pi itself.
	Root string

	commands [][]string
	edits    []edit
}

// edit gives a file new text, or removes it if that is "".
type edit struct {
	path     string
	old, new string
	mode     fs.FileMode
	// backup is where the old text is kept, or "" for a file that only setup writes.
	backup string
	// summary is shown in place of the text, if it is not "".
	summary string
}

// Empty reports whether there is nothing to do.
func (p *Plan) Empty() bool { return len(p.edits) == 0 && len(p.commands) == 0 }

func (p *Plan) at(path string) string { return filepath.Join(p.Root, path) }

// Read returns "" for a file that does not exist.
func (p *Plan) Read(path string) (string, error) {
	text, err := os.ReadFile(p.at(path))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return string(text), err
}

// Write plans the text of a file that is Duelbox's own, or its removal if the text is "".
func (p *Plan) Write(path, text string, mode fs.FileMode) error { return p.Copy(path, text, mode, "") }

// Copy is like Write, but the plan shows a summary in place of the text.
func (p *Plan) Copy(path, text string, mode fs.FileMode, summary string) error {
	old, err := p.Read(path)
	if err == nil && old != text {
		p.edits = append(p.edits, edit{path: p.at(path), old: old, new: text, mode: mode, summary: summary})
	}
	return err
}

// Amend plans a change to a file that is not Duelbox's own. The old text is kept in a new backup file.
func (p *Plan) Amend(path, old, text string) {
	if old == text {
		return
	}
	e := edit{path: p.at(path), old: old, new: text, mode: 0o644}
	for n := 1; old != "" && e.backup == ""; n++ {
		name := fmt.Sprintf("%s.backup-%d", e.path, n)
		if _, err := os.Lstat(name); err != nil {
			e.backup = name
		}
	}
	p.edits = append(p.edits, e)
}

// String shows the commands, and the lines that each file loses and gains.
func (p *Plan) String() string {
	var b strings.Builder
	for _, command := range p.commands {
		fmt.Fprintf(&b, "Run: %s\n\n", strings.Join(command, " "))
	}
	for _, e := range p.edits {
		switch {
		case e.new == "":
			fmt.Fprintf(&b, "Remove %s\n\n", e.path)
			continue
		case e.summary != "":
			fmt.Fprintf(&b, "Write %s: %s\n\n", e.path, e.summary)
			continue
		case e.backup != "":
			fmt.Fprintf(&b, "Change %s (the old one is kept as %s):\n", e.path, filepath.Base(e.backup))
		default:
			fmt.Fprintf(&b, "Write %s:\n", e.path)
		}
		removed, added := changedLines(e.old, e.new)
		for _, line := range removed {
			fmt.Fprintln(&b, strings.TrimSpace("- "+line))
		}
		for _, line := range added {
			fmt.Fprintln(&b, strings.TrimSpace("+ "+line))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// changedLines trims the lines that two texts share at either end.
func changedLines(before, after string) (removed, added []string) {
	removed, added = slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	same := func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }
	for len(removed) > 0 && len(added) > 0 && same(removed[0], added[0]) {
		removed, added = removed[1:], added[1:]
	}
	for len(removed) > 0 && len(added) > 0 && same(removed[len(removed)-1], added[len(added)-1]) {
		removed, added = removed[:len(removed)-1], added[:len(added)-1]
	}
	return removed, added
}

// Apply makes the changes. The commands go first, so that if one fails no file has changed and the
// next plan has them again.
func (p *Plan) Apply(ctx context.Context) error {
	for _, command := range p.commands {
		if out, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w: %s", strings.Join(command, " "), err, out)
		}
	}
	for _, e := range p.edits {
		if err := e.apply(); err != nil {
			return err
		}
	}
	return nil
}

func (e edit) apply() error {
	if e.new == "" {
		return os.Remove(e.path)
	}
	if e.backup != "" {
		if err := replace(e.backup, e.old, e.mode); err != nil {
			return err
		}
	}
	return replace(e.path, e.new, e.mode)
}

// replace never leaves half a file, since a Pi with half a boot config may not start.
func replace(path, text string, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	f, err := os.OpenFile(path+".tmp", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	if err = errors.Join(err, f.Sync(), f.Close()); err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	if err := os.Rename(f.Name(), path); err != nil {
		return err
	}
	// The new name reaches the card only when its folder is flushed. Windows cannot do that, and
	// does not delay writes to a card.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
	return nil
}
