package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"syscall"
	"time"

	"duelbox/internal/store"
)

// Access is what a command needs of the store.
type Access int

// The kinds of access.
const (
	// Read makes and changes no file.
	Read Access = iota
	Write
	// Share is Write for a command that may run for a long time. Other commands can use its referee meanwhile.
	Share
)

// Client calls Handler: in the running box, or if there is none, with a referee
// of its own. A request that Handler refuses fails with a *Problem.
type Client struct {
	dir       string
	access    Access
	transport *http.Transport
	// own is nil as long as another process has the store.
	own *ownReferee
}

// NewClient returns a client for a data folder. It touches nothing until its first request.
func NewClient(dir string, access Access) *Client {
	c := &Client{dir: dir, access: access}
	c.transport = &http.Transport{DisableKeepAlives: true, DialContext: c.awaitTurn}
	return c
}

// How often to try for a store that another process has. Each try takes a second.
const (
	mostIdleTries = 4
	mostTries     = 120
)

// awaitTurn dials until it reaches a box or gets the store. While another process has the
// store, it keeps trying as long as files in the folder are changing, and a few tries longer.
func (c *Client) awaitTurn(ctx context.Context, _, _ string) (net.Conn, error) {
	var written time.Time
	for tries, idle := 1, 0; ; tries++ {
		conn, err := c.dial(ctx)
		if !errors.Is(err, store.ErrBusy) {
			return conn, err
		}
		if idle++; lastWrite(c.dir) != written {
			written, idle = lastWrite(c.dir), 1
		}
		if idle == mostIdleTries || tries == mostTries || ctx.Err() != nil {
			return nil, err
		}
	}
}

// lastWrite returns when a file in a folder last changed.
func lastWrite(dir string) (last time.Time) {
	entries, _ := os.ReadDir(dir) // what cannot be read shows no progress
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}

func (c *Client) dial(ctx context.Context) (net.Conn, error) {
	if c.own == nil {
		conn, err := dialSocket(ctx, c.dir)
		if err == nil {
			return conn, nil
		}
		if errors.Is(err, fs.ErrPermission) {
			return nil, fmt.Errorf("%s: %w", c.dir, fs.ErrPermission)
		}
		if c.own, err = startReferee(c.dir, c.access); err != nil {
			return nil, err
		}
	}
	return c.own.connect(), nil
}

// IsOwnReferee reports whether the client has had to run a referee itself.
func (c *Client) IsOwnReferee() bool { return c.own != nil }

// IsRunning reports whether a box is running in a data folder.
func IsRunning(ctx context.Context, dir string) bool {
	c := NewClient(dir, Read)
	c.transport.DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) { return dialSocket(ctx, dir) }
	box, err := Get[bool](ctx, c, "/api/gm/running", nil)
	return err == nil && box
}

// Notice describes any damage that this process found in the store. It is "" if a
// running box has the store, since the box reports that itself.
func (c *Client) Notice() string {
	if c.own == nil {
		return ""
	}
	return c.own.st.Notice()
}

// Close returns store.ErrNotSaved if a change could not be written.
func (c *Client) Close() error {
	if c.own == nil {
		return nil
	}
	return c.own.close()
}

// Download copies the answer to a GET.
func (c *Client) Download(ctx context.Context, path string, query url.Values, w io.Writer) error {
	return c.call(ctx, http.MethodGet, path, query, nil, func(body io.Reader) error {
		_, err := io.Copy(w, body)
		return err
	})
}

// Get returns the answer to a GET.
func Get[T any](ctx context.Context, c *Client, path string, query url.Values) (T, error) {
	return ask[T](ctx, c, http.MethodGet, path, query, nil)
}

// Upload posts a file, and returns the answer.
func Upload[T any](ctx context.Context, c *Client, path string, query url.Values, file io.Reader) (T, error) {
	return ask[T](ctx, c, http.MethodPost, path, query, file)
}

// Post posts a request as JSON, and returns the answer.
func Post[Out, In any](ctx context.Context, c *Client, path string, request In) (Out, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return *new(Out), err
	}
	return Upload[Out](ctx, c, path, nil, bytes.NewReader(body))
}

func ask[T any](ctx context.Context, c *Client, method, path string, query url.Values, body io.Reader) (T, error) {
	var result T
	err := c.call(ctx, method, path, query, body, func(body io.Reader) error { return json.NewDecoder(body).Decode(&result) })
	return result, err
}

func (c *Client) call(ctx context.Context, method, path string, query url.Values, body io.Reader, read func(io.Reader) error) error {
	// The host is never looked up: the transport has only one place to go.
	address := url.URL{Scheme: "http", Host: "duelbox", Path: path, RawQuery: query.Encode()}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), body)
	if err != nil {
		return err
	}
	response, err := c.send(request)
	if errors.Is(err, io.EOF) || errors.As(err, new(*net.OpError)) {
		return fmt.Errorf("the box did not answer: %w", err)
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		return read(response.Body)
	case http.StatusNoContent:
		return nil
	}
	problem := &Problem{Message: response.Status, Status: response.StatusCode}
	_ = json.NewDecoder(response.Body).Decode(problem) // the status will do
	return problem
}

// send makes a request, and repeats it if the server closed the connection without reading it.
// That happens when the server is another command's referee, and that command ends.
func (c *Client) send(request *http.Request) (*http.Response, error) {
	for tries := 1; ; tries++ {
		response, err := c.transport.RoundTrip(request)
		unread := errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE)
		if !unread || request.Body != nil && request.GetBody == nil || tries == mostTries {
			return response, err
		}
		if request = request.Clone(request.Context()); request.Body != nil {
			request.Body, _ = request.GetBody() // it is in memory
		}
	}
}
