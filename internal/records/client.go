package records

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

	"duelbox/internal/store"
)

// Access is what a command needs of the store.
type Access bool

// The kinds of access. Reading makes and changes no file.
const (
	Read  Access = false
	Write Access = true
)

// Client calls Handler: in the running box, or if there is none, in this process.
// A request that Handler refuses fails with a *Problem.
type Client struct {
	transport *http.Transport
	// st and server are nil when a box is running.
	st     *store.Store
	server *http.Server
}

// Connect reaches the records in a data folder.
func Connect(ctx context.Context, dir string, access Access) (*Client, error) {
	c, err := connect(ctx, dir, access)
	if errors.Is(err, store.ErrBusy) {
		// A box that was starting is listening by now.
		return connect(ctx, dir, access)
	}
	return c, err
}

func connect(ctx context.Context, dir string, access Access) (*Client, error) {
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return atSocket(dir, func(path string) (net.Conn, error) { return new(net.Dialer).DialContext(ctx, "unix", path) })
	}
	c := &Client{transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}}
	conn, err := dial(ctx, "", "")
	if err == nil {
		return c, conn.Close()
	}
	if errors.Is(err, fs.ErrPermission) {
		return nil, fmt.Errorf("%s: %w", dir, fs.ErrPermission)
	}
	open := store.OpenToRead
	if access == Write {
		open = store.Open
	}
	if c.st, err = open(dir); err != nil {
		return nil, err
	}
	if err := c.st.Failure(); err != nil {
		_ = c.st.Close()
		return nil, err
	}
	c.server = newServer(c.st)
	c.transport.DialContext = func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		go func() { _ = c.server.Serve(&pipeListener{conn: far}) }() // it ends once it has accepted
		return near, nil
	}
	return c, nil
}

// pipeListener accepts one connection, which is made already.
type pipeListener struct {
	conn     net.Conn
	accepted bool
}

func (l *pipeListener) Accept() (net.Conn, error) {
	if l.accepted {
		return nil, net.ErrClosed
	}
	l.accepted = true
	return l.conn, nil
}

func (l *pipeListener) Close() error   { return nil }
func (l *pipeListener) Addr() net.Addr { return l.conn.LocalAddr() }

// Notice tells of damage that this process found, or is "". A running box
// tells of its own.
func (c *Client) Notice() string {
	if c.st == nil {
		return ""
	}
	return c.st.Notice()
}

// Close returns store.ErrNotSaved if a change could not be written.
func (c *Client) Close() error {
	if c.st == nil {
		return nil
	}
	return errors.Join(c.server.Close(), c.st.Close())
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

// Change posts a change to the roster.
func Change[T Edit | Named | Grant | Pass](ctx context.Context, c *Client, path string, request T) (Changed, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return Changed{}, err
	}
	return Upload[Changed](ctx, c, path, nil, bytes.NewReader(body))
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
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return fmt.Errorf("the box did not answer: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return read(response.Body)
	}
	problem := &Problem{Message: response.Status, Status: response.StatusCode}
	_ = json.NewDecoder(response.Body).Decode(problem) // the status will do
	return problem
}
