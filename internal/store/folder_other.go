//go:build !unix

package store

import "os"

// tryLock leaves locking to bbolt, where a folder cannot be locked.
func tryLock(*os.File, bool) bool { return true }

func release(handle *os.File) { _ = handle.Close() }

// Share does nothing where a new file takes its folder's permissions.
func Share(string) {}

func syncFolder(string) error { return nil }
