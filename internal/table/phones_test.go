package table_test

import (
	"maps"
	"strings"
	"testing"
	"testing/synctest"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/internal/network"
	"duelbox/internal/referee"
	"duelbox/internal/table/tabletest"
)

// wifi is a network on which the box has an address.
type wifi struct{ on bool }

func (w *wifi) Invite(on bool) error {
	w.on = on
	return nil
}

func (w *wifi) Status() network.Status {
	if !w.on {
		return network.Status{Local: "http://127.0.0.1:8080"}
	}
	return network.Status{Invited: true, Shared: "http://192.0.2.7:8080"}
}

func TestTheMenuInvitesPhonesAndShowsASeatsLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		phones := &wifi{}
		box := tabletest.Start(t, func(_ *tabletest.Box, o *tabletest.Options) { o.Network = phones })
		gm(t, box, "Invite phones")
		equal(t, "invited before the answer", phones.on, false)
		box.Press(hw.OK)
		equal(t, "address", showing[display.Menu](t, box).Title, "192.0.2.7:8080")
		pick(t, box, "Right seat")
		token, _ := strings.CutPrefix(showing[display.Access](t, box).URL, "http://192.0.2.7:8080/seat#")
		link, _ := box.Referee.Now().Link(token)
		equal(t, "link", link, referee.ToBox(engine.Right))

		box.Press(hw.Back)
		pick(t, box, "New seat links")
		box.Press(hw.OK)
		equal(t, "links left", len(maps.Collect(box.Referee.Now().Links())), 0)
		pick(t, box, "Switch phones off")
		equal(t, "invited", phones.on, false)
	})
}
