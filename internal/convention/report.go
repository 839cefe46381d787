package convention

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"duelbox/engine/keys"
	"duelbox/internal/event"
	"duelbox/internal/referee"
)

const (
	// reportEvery is how often a table tells its host of results, and asks for a match.
	reportEvery   = 2 * time.Second
	reportTimeout = 6 * time.Second
	maxReceipt    = 1 << 20 // bytes
	// usualPort is where a box's pages are, unless its config says otherwise.
	usualPort = "8080"
)

// Join makes this box a table of the host at an address, and switches convention mode on.
func (c *Convention) Join(ctx context.Context, address, code string) error {
	address, err := hostAddress(address)
	if err == nil {
		err = c.event.MayJoin()
	}
	if err != nil {
		return err
	}
	code = referee.SpelledCode(code)
	receipt, err := c.send(ctx, address, code, event.Report{Box: c.referee.Store().BoxID()})
	if err == nil {
		err = c.event.Join(ctx, address, code, receipt)
	}
	if err == nil {
		c.Turn(ctx, true)
	}
	return err
}

// hostAddress turns what was typed or pasted into a scheme, a host and a port.
func hostAddress(typed string) (string, error) {
	text := strings.TrimSpace(typed)
	bare := !strings.Contains(text, "://")
	if bare {
		text = "http://" + text
	}
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.User != nil || address.Scheme != "http" && address.Scheme != "https" {
		return "", keys.Errorf("address", "%s will not do; it takes what the host's Event tab shows, such as 192.168.1.20:8080", keys.Quote(typed))
	}
	if bare && address.Port() == "" {
		address.Host = net.JoinHostPort(address.Hostname(), usualPort)
	}
	return address.Scheme + "://" + address.Host, nil
}

// keepReporting reports for as long as this box has a host. Play never waits for it.
func (c *Convention) keepReporting(ctx context.Context) {
	for ctx.Err() == nil {
		now, changed := c.referee.Watch()
		var again <-chan time.Time
		if host, report := c.event.NextReport(); host.Address != "" {
			// A champion's streak must not keep a tournament waiting, so only a duel in play does.
			report.Free = now.Demo.On && (!isVisitors(now.OnBox) || now.OnBox.Record.Over || now.OnBox.Record.ID == 0)
			receipt, fault := c.send(ctx, host.Address, host.Code, report)
			_ = c.event.Reported(ctx, host, report, receipt, fault)
			c.poke()
			again, changed = time.After(reportEvery), nil
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-again:
		}
	}
}

// send makes one report. It follows no redirect, so the code goes only where the organiser said.
func (c *Convention) send(ctx context.Context, address, code string, report event.Report) (receipt event.Receipt, err error) {
	ctx, cancel := context.WithTimeout(ctx, reportTimeout)
	defer cancel()
	body, _ := json.Marshal(report) // nothing in a report can fail
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address+event.ReportPath, bytes.NewReader(body))
	if err != nil {
		return receipt, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + url.PathEscape(code)}, "Content-Type": {"application/json"}}
	response, err := c.Transport.RoundTrip(request)
	if err != nil {
		return receipt, fmt.Errorf("the host at %s does not answer; check the address, and that it has invited phones (%w)", address, err)
	}
	defer response.Body.Close()
	var answer struct {
		event.Receipt
		Error string `json:"error"`
	}
	switch err := json.NewDecoder(io.LimitReader(response.Body, maxReceipt)).Decode(&answer); {
	case err == nil && response.StatusCode == http.StatusOK && answer.Briefing.Host != "":
		return answer.Receipt, nil
	case err == nil && response.StatusCode == http.StatusGone:
		return receipt, event.ErrRemoved
	case answer.Error != "":
		return receipt, errors.New("the host says: " + answer.Error)
	}
	return receipt, fmt.Errorf("what answers at %s is not a Duelbox that can host an event (status %d)", address, response.StatusCode)
}
