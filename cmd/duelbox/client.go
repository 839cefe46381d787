package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strings"

	"duelbox/engine/keys"
	"duelbox/internal/appliance/config"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/web/api"
)

// withBox does some work through the API, whether or not a box is running.
func (f dataFlag) withBox(access api.Access, work func(*api.Client) error) error {
	client := api.NewClient(f.dir(), access)
	err := work(client)
	if errors.Is(err, fs.ErrPermission) {
		err = fmt.Errorf("%w; %s", err, config.AccessAdvice)
	}
	if notice := client.Notice(); notice != "" {
		fmt.Fprintln(os.Stderr, "duelbox:", notice)
	}
	if problem, ok := errors.AsType[*api.Problem](err); ok && problem.Status < http.StatusInternalServerError {
		err = badInput{err}
	}
	return errors.Join(err, client.Close())
}

// download writes an answer to a file, or to standard output for "" or "-".
func (f dataFlag) download(ctx context.Context, path string, query url.Values, name string) error {
	return f.writeOutput(name, func(out io.Writer) error {
		return f.withBox(api.Read, func(c *api.Client) error { return c.Download(ctx, path, query, out) })
	})
}

// get makes one request that only reads.
func get[Out any](ctx context.Context, f dataFlag, path string, query url.Values) (answer Out, err error) {
	err = f.withBox(api.Read, func(c *api.Client) error {
		answer, err = api.Get[Out](ctx, c, path, query)
		return err
	})
	return answer, err
}

// ask makes one request that changes something, and returns its answer.
func ask[Out, In any](ctx context.Context, f dataFlag, path string, request In) (answer Out, err error) {
	err = f.withBox(api.Write, func(c *api.Client) error {
		answer, err = api.Post[Out](ctx, c, path, request)
		return err
	})
	return answer, err
}

// post is ask for a request that has no answer.
func post[In any](ctx context.Context, f dataFlag, path string, request In) error {
	_, err := ask[api.Nothing](ctx, f, path, request)
	return err
}

// inFile points the box's refusal at a duel file's line, if it blames a key that begins with prefix.
func inFile(err error, file *duelfile.File, prefix string) error {
	if problem, ok := errors.AsType[*api.Problem](err); ok && problem.Path != "" {
		if key, found := strings.CutPrefix(problem.Path, prefix); found {
			return file.Locate(keys.Errorf(key, "%s", problem.Cause))
		}
	}
	return err
}
