package table

import (
	"context"
	"time"

	"duelbox/display"
	"duelbox/hw"
)

// haltPage is how long each page of a fault is shown.
const haltPage = 5 * time.Second

// Halt shows a fault that keeps the box from playing, until ctx ends. It needs
// no button, since the fault may be in the wiring.
func Halt(ctx context.Context, board *hw.Board, fault display.Message) {
	ticker := time.NewTicker(haltPage)
	defer ticker.Stop()
	for turn := 0; ; turn++ {
		fault.Page = turn % display.Pages(fault)
		minutes := int(time.Duration(turn) * haltPage / idleStep)
		frame := display.Draw(fault, display.SideBySide).Shifted(minutes)
		board.Show(hw.Glass{Picture: hw.Picture(frame), Dim: minutes >= dimAfter})
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}
