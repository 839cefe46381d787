package terminal

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"

	"duelbox/engine"
)

// The keys that mean the same at every question.
const (
	commandKey = ':'
	helpKey    = '?'
	controlC   = 0x03
	controlD   = 0x04
)

const keyHelp = `Choices are not shown as you type. Press : for a GM's command (such as undo, yield left or set left ` +
	`TRACK N), ? for help, and Ctrl-C to leave.`

// keyboard asks people for each line that the duel needs.
type keyboard struct {
	page   *Page
	in     *bufio.Reader
	editor *term.Terminal
	// explained holds the options whose help has been shown.
	explained map[string]bool
	// listed is set once this step's options have been shown.
	listed bool
	// rollOn is set once the box has been told to stop at no more pauses.
	rollOn bool
}

// oneKey hands the line editor a byte at a time, so that it takes nothing that
// was typed for the next question.
type oneKey struct {
	in *bufio.Reader
	io.Writer
}

func (o oneKey) Read(p []byte) (int, error) { return o.in.Read(p[:1]) }

// Keyboard plays a duel with people at a terminal that is in raw mode, until
// it is over or they leave.
func Keyboard(ctx context.Context, game Game, in io.Reader, page *Page) error {
	k := keyboard{page: page, in: bufio.NewReader(in), explained: map[string]bool{}}
	raw := page.Out
	k.editor = term.NewTerminal(oneKey{k.in, raw}, "")
	if err := k.editor.SetSize(cmp.Or(page.Width, 80), 0); err != nil {
		return err
	}
	page.Out = k.editor // it gives each line the carriage return that raw mode leaves out
	page.line(dim, "", keyHelp)
	shown, err := game.Look(ctx)
	for told := 0; ; {
		view, moved := shown.View, shown.Steps != told
		if shown.Refused != nil {
			k.rollOn = false
			page.line(red, "", shown.Refused.Error())
		}
		if err == nil && moved && (len(view.Events) > 0 || told == 0) {
			page.tell(view)
		}
		told = shown.Steps
		if err != nil || page.err != nil || view.Over {
			return errors.Join(err, page.err)
		}
		k.listed = k.listed && !moved
		var line string
		line, err = k.ask(view)
		if errors.Is(err, io.EOF) {
			// The editor would redraw a half-typed line, secret or not.
			_, err = io.WriteString(raw, "\r\n")
			return err
		} else if err != nil {
			return err
		}
		if line == "" {
			shown, err = game.Look(ctx)
		} else {
			shown, err = game.Say(ctx, line)
		}
	}
}

// ask returns the next line for the duel, or "" to be asked again.
func (k *keyboard) ask(view engine.View) (string, error) {
	if die := view.Die; view.Held {
		return k.answer("The duel waits for "+view.WaitsFor()+". Any key looks again: ", func(string, byte) (string, error) {
			k.skipKey()
			return "", nil
		})
	} else if die != nil && die.Real {
		return k.answer(fmt.Sprintf("%s, roll (%s): ", view.Sides[die.Seat].Name, dieName(die)), func(question string, _ byte) (string, error) {
			face, err := k.typed(question)
			return "roll " + face, err
		})
	} else if die != nil {
		return k.pause()
	}
	seat := engine.Seat(slices.IndexFunc(view.Sides[:], func(s engine.Side) bool { return s.Prompt != nil && !s.Locked }))
	return k.choice(seat, view.Sides[seat].Name, view.Sides[seat].Prompt)
}

// answer shows a question and waits for a key. It handles the keys that mean the
// same at every question. For any other it calls read, with the key still unread.
func (k *keyboard) answer(question string, read func(question string, key byte) (string, error)) (string, error) {
	k.page.print(question)
	next, err := k.in.Peek(1)
	if err != nil || next[0] == controlC || next[0] == controlD {
		return "", io.EOF
	}
	k.page.print("\r\x1b[K")
	switch next[0] {
	case commandKey:
		k.skipKey()
		command, err := k.typed("gm ")
		if command = strings.TrimPrefix(strings.TrimSpace(command), "gm "); command == "" {
			return "", err
		}
		return "gm " + command, err
	case helpKey:
		k.skipKey()
		clear(k.explained)
		k.listed = false
		k.page.line(dim, "", keyHelp)
		return "", nil
	}
	return read(question, next[0])
}

func (k *keyboard) skipKey() { _, _ = k.in.Discard(1) } // it has been peeked, so it is there

func (k *keyboard) typed(question string) (string, error) {
	k.editor.SetPrompt(question)
	defer k.editor.SetPrompt("")
	return allowPaste(k.editor.ReadLine())
}

// allowPaste drops the error with which the editor marks a line that was pasted.
func allowPaste(line string, err error) (string, error) {
	if errors.Is(err, term.ErrPasteIndicator) {
		return line, nil
	}
	return line, err
}

func (k *keyboard) pause() (string, error) {
	const next = "gm next"
	if k.rollOn {
		return next, nil
	}
	return k.answer("Enter rolls; A rolls all the rest: ", func(_ string, key byte) (string, error) {
		k.skipKey()
		if k.rollOn = key == 'a' || key == 'A'; k.rollOn || key == '\r' || key == '\n' || key == ' ' {
			return next, nil
		}
		return "", nil
	})
}

func (k *keyboard) choice(seat engine.Seat, name string, prompt *engine.Prompt) (string, error) {
	options := prompt.Options
	if prompt.Entry != engine.OneButton {
		options = slices.DeleteFunc(slices.Clone(options), func(o engine.Option) bool { return o.Barred })
	}
	if !k.listed {
		k.list(prompt, options)
	}
	question := fmt.Sprintf("%s - %s: ", name, prompt.Title)
	return k.answer(question, func(question string, key byte) (words string, err error) {
		switch {
		case key == '\r': // Enter after a number key, out of habit
			k.skipKey()
		case prompt.Entry == engine.OneButton && key >= '0' && key <= '9':
			k.skipKey()
			words = string(key)
			k.page.print(question + "•\n")
		case prompt.Open || prompt.Entry == engine.Menu:
			words, err = k.typed(question)
		default:
			words, err = allowPaste(k.editor.ReadPassword(question))
		}
		if words = strings.TrimSpace(words); words == "" || err != nil {
			return "", err
		}
		switch n, err := strconv.Atoi(words); {
		case err != nil || prompt.Entry == engine.Code:
		case n < 1 || n > len(options):
		case options[n-1].More != nil:
			k.listed = false
			defer func() { k.listed = false }()
			return k.choice(seat, name, &engine.Prompt{Title: options[n-1].Symbol.Label, Entry: engine.Menu, Options: options[n-1].More})
		default:
			words = options[n-1].Words
		}
		return seat.String() + " " + words, nil
	})
}

// list shows the options by number: with their help the first time, and after
// that three to a row.
func (k *keyboard) list(prompt *engine.Prompt, options []engine.Option) {
	k.listed = true
	if len(options) == 0 {
		k.page.line(dim, "Type ", prompt.Hint)
	}
	brief := !slices.ContainsFunc(options, func(o engine.Option) bool { return !k.explained[o.Words] })
	for i, option := range options {
		label := option.Symbol.Label
		if option.Detail != "" {
			label += " (" + option.Detail + ")"
		}
		label = fmt.Sprintf("%2d %-21s ", i+1, label)
		switch {
		case !brief && option.Help != "":
			k.page.line(dim, label, option.Help)
		case !brief || i%3 == 2 || i == len(options)-1:
			k.page.print(strings.TrimRight(label, " ") + "\n")
		default:
			k.page.print(label)
		}
		k.explained[option.Words] = true
	}
}
