package game

import "github.com/winners/winners/store"

// A Cache is the Store as a game asks it, and a count of how that has gone.
type Cache struct {
	Store        *store.Store
	Hits, Misses int64
}

func (c *Cache) count(isHit bool) {
	if isHit {
		c.Hits++
	} else {
		c.Misses++
	}
}
