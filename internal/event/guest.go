package event

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// maxReported is how many results go in one report.
const maxReported = 100

// contact is what a table knows from its latest report to its host.
type contact struct {
	at      time.Time
	leaders []duel.Leader
	// fault is why the last report failed, and refused why the host last turned a result down.
	fault, refused string
}

// isGuest reports whether this box is a table of another.
func (e *Event) isGuest() bool { return e.host.Address != "" }

// changeAsHost is change for work that only a host may do.
func (e *Event) changeAsHost(ctx context.Context, work func() error) error {
	return e.change(ctx, func() error {
		if e.isGuest() {
			return fmt.Errorf("this box is a table of the event at %s; do that there, or leave the event", e.host.Address)
		}
		return work()
	})
}

// MayJoin returns an error if this box cannot join a host. A box with tables cannot, which also keeps
// it from joining itself.
func (e *Event) MayJoin() error {
	defer e.lock()()
	if len(e.liveTables()) > 0 {
		return errors.New("this box hosts tables of its own; remove those first")
	}
	return nil
}

// Join makes this box a table of a host that has answered its first report.
func (e *Event) Join(ctx context.Context, address, code string, receipt Receipt) error {
	return e.change(ctx, func() error {
		e.beginFirstDay()
		return e.takeBriefing(store.Host{Address: address, Code: code}, receipt)
	})
}

// Leave ends this box's time as a table. Results that it has not sent are kept, in case it joins the
// same host again.
func (e *Event) Leave(ctx context.Context) error {
	return e.change(ctx, func() error {
		e.host.Address, e.host.Code, e.host.Briefing.Call, e.contact = "", "", nil, contact{}
		e.put(store.Hosts.Put(store.Only, e.host))
		return nil
	})
}

// takeBriefing saves a host's answer. When the host has begun a new day, this box begins one too.
func (e *Event) takeBriefing(host store.Host, receipt Receipt) error {
	host.Briefing = receipt.Briefing
	was := e.host.Briefing
	if !e.isGuest() || !reflect.DeepEqual(host.Briefing.Setup, was.Setup) {
		if _, err := checkSetup(host.Briefing.Setup); err != nil {
			return fmt.Errorf("this box cannot play the host's rules, so one of the two needs an upgrade: %w", err)
		}
	}
	if (host.Briefing.Host != was.Host || host.Briefing.Day != was.Day) && len(e.results) > 0 && e.results[len(e.results)-1].Day == e.day {
		e.newDay()
	}
	if item := store.Hosts.Put(store.Only, host); !bytes.Equal(item.Value, store.Hosts.Put(store.Only, e.host).Value) {
		e.host = host
		e.put(item)
	}
	if !slices.Equal(e.contact.leaders, receipt.Leaders) {
		e.board = nil
	}
	e.contact.at, e.contact.leaders, e.contact.fault = time.Now(), receipt.Leaders, ""
	return nil
}

// unsent returns the results that the host has not acknowledged, oldest first, with the host's days.
func (e *Event) unsent() (results []store.Result) {
	var places []int
	for id, unsent := range e.outbox {
		if place, known := e.known[id]; known && unsent.Host == e.host.Briefing.Host {
			places = append(places, place)
		}
	}
	slices.Sort(places)
	for _, place := range places {
		result := e.results[place]
		result.Day = e.outbox[result.ID].Day
		results = append(results, result)
	}
	return results
}

// NextReport returns what to tell the host. If this box has joined none, the host has no address.
func (e *Event) NextReport() (store.Host, Report) {
	defer e.lock()()
	unsent := e.unsent()
	return e.host, Report{Box: e.st.BoxID(), Results: unsent[:min(len(unsent), maxReported)]}
}

// Reported takes the host's answer to a report, or why there was none.
func (e *Event) Reported(ctx context.Context, to store.Host, report Report, receipt Receipt, fault error) error {
	return e.change(ctx, func() error {
		if to.Address != e.host.Address || to.Code != e.host.Code {
			return nil
		}
		if fault == nil {
			for _, result := range report.Results {
				delete(e.outbox, result.ID)
				e.put(store.Outbox.Remove(result.ID))
			}
			if len(receipt.Refused) > 0 {
				e.contact.refused = strings.Join(receipt.Refused, "; ")
			}
			fault = e.takeBriefing(to, receipt)
		}
		if errors.Is(fault, ErrRemoved) && e.host.Briefing.Call != nil {
			e.host.Briefing.Call = nil
			e.put(store.Hosts.Put(store.Only, e.host))
		}
		if fault != nil {
			e.contact.fault = fault.Error()
		}
		return nil
	})
}
