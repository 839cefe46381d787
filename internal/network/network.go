// Package network decides where the pages listen, and what address a phone is given.
// By default only this computer can reach the pages, until the GM invites phones.
package network

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"sync"
	"syscall"
	"time"

	"duelbox/internal/live"
	"duelbox/internal/store"
)

// retryEvery is how often an address that this computer does not have yet is tried again.
const retryEvery = time.Second

// ErrFixed refuses to switch phones off where the config lets them in.
var ErrFixed = errors.New("the config's listen key opens the pages to the network; change it there")

// Config is what the config file says of the network.
type Config struct {
	// Listen is a host and port. If it is a loopback address, inviting phones listens on every address instead.
	Listen string
	// PublicURL is the address of a tunnel or proxy, or "".
	PublicURL string
}

// Network is the pages' listener. Its methods may be called from any goroutine.
type Network struct {
	config   Config
	st       *store.Store
	log      *slog.Logger
	accepted chan net.Conn
	life     context.Context
	end      context.CancelFunc
	// address is the config's, with the port that was really bound.
	address live.Value[*net.TCPAddr]
	invited live.Value[bool]

	mu sync.Mutex
	// hangUp closes the present socket, and the connections that phones have made to it.
	hangUp func()
}

// Listen starts listening, and lets phones in if they were invited before. An
// address that the network has not yet given this computer is waited for.
func Listen(config Config, st *store.Store, log *slog.Logger) (*Network, error) {
	address, err := net.ResolveTCPAddr("tcp", config.Listen)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the pages on %s: %w", config.Listen, err)
	}
	n := &Network{config: config, st: st, log: log, accepted: make(chan net.Conn), hangUp: func() {}}
	n.life, n.end = context.WithCancel(context.Background())
	n.address.Set(address, 0)
	n.invited.Set(false, 0)
	if err := n.bind(false); errors.Is(err, syscall.EADDRNOTAVAIL) {
		log.Warn("the pages are waiting for this computer to get their address", "listen", config.Listen)
		go n.keepTrying()
		return n, nil
	} else if err != nil {
		n.end()
		return nil, err
	}
	if st.Settings().Phones && n.IsLoopback() {
		if err := n.rebind(true); err != nil {
			log.Warn("phones cannot be let in", "err", err)
		}
	}
	return n, nil
}

// keepTrying binds once a second until it succeeds, as it will when the network gives this computer its address.
func (n *Network) keepTrying() {
	for n.life.Err() == nil {
		time.Sleep(retryEvery)
		n.mu.Lock()
		err := n.bind(n.isInvited())
		n.mu.Unlock()
		if err == nil {
			return
		}
	}
}

// bind listens in place of the present socket: on the config's address, or for phones on every address.
func (n *Network) bind(phones bool) error {
	n.hangUp()
	own := *n.tcpAddress()
	address := own.String()
	if phones {
		address = ":" + strconv.Itoa(own.Port)
	}
	socket, err := net.Listen("tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return fmt.Errorf("%s is in use, most likely by another duelbox or its service (systemctl status duelbox); stop that, or give another port with --listen", address)
	} else if err != nil {
		return fmt.Errorf("cannot serve the pages on %s: %w", address, err)
	}
	own.Port = socket.Addr().(*net.TCPAddr).Port
	n.address.Set(&own, 0)
	open, cancel := context.WithCancel(n.life)
	context.AfterFunc(open, func() { _ = socket.Close() })
	n.hangUp = func() {
		cancel()
		_ = socket.Close() // at once, since the next socket needs the port
	}
	go n.accept(open, socket)
	return nil
}

func (n *Network) accept(open context.Context, socket net.Listener) {
	for open.Err() == nil {
		conn, err := socket.Accept()
		if err != nil {
			time.Sleep(50 * time.Millisecond) // the socket has closed, or file descriptors have run out for now
			continue
		}
		if !conn.RemoteAddr().(*net.TCPAddr).IP.IsLoopback() {
			tcp := conn
			conn = &guest{tcp, context.AfterFunc(open, func() { _ = tcp.Close() })}
		}
		select {
		case n.accepted <- conn:
		case <-n.life.Done():
			_ = conn.Close()
		}
	}
}

// guest is a connection from another computer, which ends when phones are switched off.
type guest struct {
	net.Conn
	forget func() bool
}

func (g *guest) Close() error {
	g.forget()
	return g.Conn.Close()
}

// Accept returns the next connection, from whichever socket is open.
func (n *Network) Accept() (net.Conn, error) {
	select {
	case conn := <-n.accepted:
		return conn, nil
	case <-n.life.Done():
		return nil, net.ErrClosed
	}
}

// Close stops listening.
func (n *Network) Close() error {
	n.end()
	n.mu.Lock()
	defer n.mu.Unlock()
	n.hangUp()
	return nil
}

// Addr is the config's address, whether or not phones are invited.
func (n *Network) Addr() net.Addr { return n.tcpAddress() }

func (n *Network) tcpAddress() *net.TCPAddr {
	address, _ := n.address.Get()
	return address
}

// IsLoopback reports whether the config keeps the pages to this computer.
func (n *Network) IsLoopback() bool { return n.tcpAddress().IP.IsLoopback() }

func (n *Network) isInvited() bool {
	invited, _ := n.invited.Get()
	return invited
}

// Invite opens the pages to the local network or closes them to it, and remembers which.
func (n *Network) Invite(on bool) error {
	if !n.IsLoopback() && on {
		return nil
	} else if !n.IsLoopback() {
		return ErrFixed
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if on != n.isInvited() {
		if err := n.rebind(on); err != nil {
			return err
		}
	}
	_ = n.st.UpdateSettings(func(s *store.Settings) { s.Phones = on }) // the screen says when the box is not saving
	return nil
}

// rebind lets phones in or shuts them out. If that fails, it goes back to listening as before.
func (n *Network) rebind(phones bool) error {
	err := n.bind(phones)
	if err == nil {
		n.invited.Set(phones, 0)
	} else if n.bind(n.isInvited()) != nil {
		go n.keepTrying()
	}
	return err
}

// Status says how the pages are reached now.
func (n *Network) Status() Status { return statusOf(n.config, n.tcpAddress(), n.isInvited()) }
