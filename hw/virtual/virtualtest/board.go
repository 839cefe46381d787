// Package virtualtest lets a test plug pads and TVs into a virtual board.
package virtualtest

import (
	"duelbox/hw"
	"duelbox/hw/virtual"
)

// Board is a virtual board with sockets for pads and TVs.
type Board struct {
	*virtual.Board
	useTVs bool
	pads   *socket[*Pad]
	tvs    *socket[*TV]
}

// New returns a board wired as cfg says, with nothing plugged in.
func New(cfg hw.Config) *Board {
	return &Board{virtual.New(cfg), cfg.TV, newSocket[*Pad](), newSocket[*TV]()}
}

// Ports returns the virtual board's ports, and those of the sockets.
func (b *Board) Ports() hw.Ports {
	ports := b.Board.Ports()
	ports.Pads = padPort{b.pads}
	if b.useTVs {
		ports.TVs = tvPort{b.tvs}
	}
	return ports
}
