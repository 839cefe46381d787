// Package box puts a running box together: the board, the store, the
// referee and its clients, the pages and the commands' socket.
package box

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"duelbox/display"
	"duelbox/hw"
	"duelbox/hw/virtual"
	"duelbox/internal/appliance/config"
	"duelbox/internal/appliance/disk"
	"duelbox/internal/convention"
	"duelbox/internal/event"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/network"
	"duelbox/internal/referee"
	"duelbox/internal/store"
	"duelbox/internal/table"
	"duelbox/internal/web"
	"duelbox/internal/web/api"
)

// Board says which board to run on.
type Board string

// The boards.
const (
	Auto    Board = "auto"
	Pi      Board = "pi"
	Virtual Board = "virtual"
)

// Options is the command line of `duelbox run`. Duel, Config and Listen may be empty.
type Options struct {
	Board                      Board
	Duel, Config, Data, Listen string
	Seed                       *uint64
	// Out is told where the pages are.
	Out io.Writer
	Log *slog.Logger
}

// box is a box being switched on.
type box struct {
	Options
	config  config.Config
	ports   hw.Ports
	virtual *virtual.Board
	// notices are faults that an unattended box shows and then plays on.
	notices []display.Message
}

// Run runs the box until ctx ends.
func Run(ctx context.Context, opts Options) error {
	tune()
	b := &box{Options: opts}
	var configFault error
	b.config, configFault = config.Load(opts.Config)
	if opts.Listen != "" {
		if err := b.config.ListenOn(opts.Listen); err != nil {
			return err
		}
	}
	err := b.openBoard()
	if devices := b.ports.Devices; devices != nil {
		// A fault may end the box before there is a board, and the console must still get its screen back.
		b.ports.Devices = nil
		defer devices.Close()
	}
	if errors.Is(err, hw.ErrPinHeld) {
		return b.stop(ctx, "Wiring fault", cmp.Or(configFault, err))
	} else if err != nil {
		return cmp.Or(configFault, err)
	}
	if err := b.endure("Config fault", configFault); err != nil {
		return err
	}
	var file *duelfile.File
	if opts.Duel != "" {
		var err error
		if file, err = duelfile.Load(opts.Duel); err != nil {
			return b.stop(ctx, "Duel file fault", err)
		}
	}
	st, err := store.Open(opts.Data, b.upgrading())
	if err != nil {
		return b.stop(ctx, "Cannot start", err)
	}
	defer st.Close()
	listener, err := network.Listen(b.config.Network(), st, b.Log)
	if err := b.endure("No pages", err); err != nil {
		return err
	}
	if listener != nil {
		defer listener.Close()
	}
	board := hw.NewBoard(b.ports, b.config.Hardware, b.Log)
	defer board.Close()
	return b.serve(ctx, board, referee.New(referee.Options{Store: st, Log: b.Log, Seed: b.Seed}), file, listener)
}

// tune fits the runtime to a Pi Zero.
func tune() {
	// Go lets a goroutine keep its processor for 10 ms. With some to spare, a
	// press waits only for the kernel, even while one core works out odds.
	runtime.GOMAXPROCS(max(runtime.NumCPU(), 4))
}

func (b *box) openBoard() (err error) {
	if b.Board != Virtual {
		if b.ports, err = hw.OpenPi(b.config.Hardware); b.Board == Pi || !errors.Is(err, hw.ErrNoHeader) {
			return err
		}
	}
	b.virtual = virtual.New(b.config.Hardware)
	b.ports = b.virtual.Ports()
	return nil
}

func (b *box) tableOptions(board *hw.Board, r *referee.Referee, listener *network.Network) table.Options {
	opts := table.Options{
		Board: board, Hardware: b.config.Hardware, Layout: b.config.Layout, Referee: r, Log: b.Log,
	}
	if notice := r.Store().Notice(); notice != "" {
		b.notice("Saved data", errors.New(notice))
	}
	if disk.Check(b.Data) == disk.Overlay {
		b.notice("Not saving", errors.New("the read-only overlay is on, so saves vanish at the next start"))
		opts.Warning = "not saving"
	}
	if listener != nil {
		opts.Network = listener
	}
	if b.virtual == nil {
		opts.PowerOff, opts.WiFi = b.powerOff, hotspot()
	}
	// The installer leaves this file for a box that has never run.
	request := filepath.Join(b.Data, "self-test")
	if _, err := os.Stat(request); err == nil {
		opts.AfterSelfTest = func() {
			if err := os.Remove(request); err != nil {
				b.Log.Warn("the self-test will run again at the next start", "err", err)
			}
		}
	}
	opts.Notices = b.notices
	return opts
}

// firstDuel starts the duel file that was named, or else a new one on the boot
// partition, and reports whether there was one.
func (b *box) firstDuel(ctx context.Context, r *referee.Referee, file *duelfile.File) (bool, error) {
	open := func(file *duelfile.File) error {
		_, err := r.Open(ctx, referee.Opening{Setup: file.Setup, Reuse: true})
		return file.Locate(err)
	}
	if file != nil {
		return true, open(file)
	}
	path := config.BootDuel()
	if path == "" {
		return false, nil
	}
	file, err := duelfile.Load(path)
	if err == nil {
		// The file stays on the partition, and starts its duel only once.
		text, _ := json.Marshal(file.Setup.Clone()) // nothing in a set-up can fail
		digest := fmt.Sprintf("%x", sha256.Sum256(text))
		if digest == r.Store().Settings().BootDuel {
			return false, nil
		}
		if err = open(file); err == nil {
			return true, r.ChangeSettings(ctx, func(s *store.Settings) { s.BootDuel = digest })
		}
	}
	b.notice("Duel file fault", err)
	return false, nil
}

func (b *box) serve(ctx context.Context, board *hw.Board, r *referee.Referee, file *duelfile.File, listener *network.Network) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	running.Go(func() { r.Run(ctx) })
	started, err := b.firstDuel(ctx, r, file)
	if err != nil {
		return err
	}
	records := event.New(r)
	demo := convention.New(r, records)
	demo.Begin(ctx, !started && (b.config.Convention || r.Store().Settings().Convention))
	running.Go(func() { demo.Run(ctx) })
	opts := b.tableOptions(board, r, listener)
	opts.Convention = demo
	tab, commands := table.New(opts), api.Box{Referee: r, Network: listener, Convention: demo, Event: records}
	running.Go(func() {
		supervise(ctx, func(ctx context.Context) error { return errors.Join(r.Ping(ctx), tab.Ping(ctx)) })
	})
	running.Go(func() {
		if err := api.Serve(ctx, b.Data, commands); err != nil {
			b.Log.Warn("commands cannot reach the running box", "err", err)
		}
	})
	if listener != nil {
		b.announce(listener.Status(), r.Token())
		running.Go(func() {
			if err := web.Serve(ctx, listener, web.Box{Box: commands, Legend: tab.Legend, Virtual: b.virtual, Press: demo.Tap, PublicURL: b.config.PublicURL, Log: b.Log}); err != nil {
				b.Log.Error("the pages have stopped", "err", err)
			}
		})
	}
	tab.Run(ctx)
	return nil
}

func (b *box) announce(pages network.Status, code string) {
	box, gm := pages.Local+"/", pages.Base()+"/gm"
	if pages.Public {
		// No browser is trusted for being on this computer, so none could ask the box for the code.
		box, gm = box+"#"+code, pages.SignInURL(code)
	}
	if b.virtual != nil {
		fmt.Fprintf(b.Out, "Open the box:  %s\n", box)
	}
	fmt.Fprintf(b.Out, "GM's page:     %s\nAudience page: %s/audience\n", gm, pages.Base())
}
