// Package box puts a running box together: the board, the store, the table,
// the pages and the commands' socket.
package box

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"runtime"
	"runtime/debug"
	"sync"

	"duelbox/display"
	"duelbox/hw"
	"duelbox/hw/virtual"
	"duelbox/internal/appliance/config"
	"duelbox/internal/appliance/disk"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/records"
	"duelbox/internal/store"
	"duelbox/internal/table"
	"duelbox/internal/web"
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
	if err := b.openBoard(); errors.Is(err, hw.ErrPinHeld) {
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
	st, err := store.Open(opts.Data)
	if err != nil {
		return b.stop(ctx, "Cannot start", err)
	}
	defer st.Close()
	listener, err := listen(b.config.Listen)
	if err := b.endure("No pages", err); err != nil {
		return err
	}
	board := hw.NewBoard(b.ports, b.config.Hardware, b.Log)
	defer board.Close()
	tab, err := b.setTable(b.tableOptions(board, st, listener), file)
	if err != nil {
		return err
	}
	return b.serve(ctx, tab, st, listener)
}

// tune fits the runtime to a Pi Zero.
func tune() {
	// Go lets a goroutine keep its processor for 10 ms. With some to spare, a
	// press waits only for the kernel, even while one core works out odds.
	runtime.GOMAXPROCS(max(runtime.NumCPU(), 4))
	// The heap is so small that collecting sooner costs little.
	debug.SetGCPercent(50)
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

func (b *box) tableOptions(board *hw.Board, st *store.Store, listener net.Listener) table.Options {
	opts := table.Options{
		Board: board, Hardware: b.config.Hardware, Layout: display.Layout(b.config.Layout), Store: st, Log: b.Log,
		Seed: b.Seed, Convention: b.config.Convention,
	}
	if notice := st.Notice(); notice != "" {
		b.notice("Saved data", errors.New(notice))
	}
	if disk.Check(b.Data) == disk.Overlay {
		b.notice("Not saving", errors.New("the read-only overlay is on, so saves vanish at the next start"))
		opts.Warning = "not saving"
	}
	if listener != nil {
		opts.Address = func() string { return reachable(listener) }
	}
	if b.virtual == nil {
		opts.PowerOff = powerOff
	}
	return opts
}

// setTable starts with the duel file that was named, or else with a new one on
// the boot partition.
func (b *box) setTable(opts table.Options, file *duelfile.File) (*table.Table, error) {
	with := func(file *duelfile.File, once bool) (*table.Table, error) {
		opts := opts
		opts.Duel, opts.Once, opts.Notices = &file.Setup, once, b.notices
		tab, err := table.New(opts)
		return tab, file.Locate(err)
	}
	if file != nil {
		return with(file, false)
	}
	if path := config.BootDuel(); path != "" {
		var tab *table.Table
		file, err := duelfile.Load(path)
		if err == nil {
			tab, err = with(file, true)
		}
		if err == nil {
			return tab, nil
		}
		b.notice("Duel file fault", err)
	}
	opts.Notices = b.notices
	return table.New(opts)
}

func (b *box) serve(ctx context.Context, tab *table.Table, st *store.Store, listener net.Listener) error {
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { supervise(ctx, tab.Ping) })
	running.Go(func() {
		if err := records.Serve(ctx, b.Data, st); err != nil {
			b.Log.Warn("commands cannot reach the running box", "err", err)
		}
	})
	if listener != nil {
		b.announce(listener)
		running.Go(func() {
			if err := web.Serve(ctx, listener, web.Box{Table: tab, Store: st, Virtual: b.virtual, Log: b.Log}); err != nil {
				b.Log.Error("the pages have stopped", "err", err)
			}
		})
	}
	tab.Run(ctx)
	return nil
}

func (b *box) announce(listener net.Listener) {
	local, shared := "http://"+local(listener), "http://"+cmp.Or(reachable(listener), local(listener))
	if b.virtual != nil {
		fmt.Fprintf(b.Out, "Open the box:  %s/\n", local)
	}
	fmt.Fprintf(b.Out, "GM's page:     %s/gm\nAudience page: %s/audience\n", shared, shared)
}
