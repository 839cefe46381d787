//go:build !linux

package store

import bolt "go.etcd.io/bbolt"

// dropPages does nothing on a laptop, which has memory to spare.
func dropPages(*bolt.Tx) {}
