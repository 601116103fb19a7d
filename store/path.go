package store

import (
	"fmt"
	"os"
	"path/filepath"
)

// DefaultPath returns the path of the cache that the winners command uses when it
// is run without --db. Pass it to [Open] to share that cache.
//
// The path is the value of the environment variable WINNERS_DB, with a leading ~/
// replaced by the home directory. If that variable is empty, the path is
// winners/winners.db in [os.UserCacheDir]. The file might not exist yet.
func DefaultPath() (string, error) {
	path := os.Getenv("WINNERS_DB")
	switch {
	case path == "":
		dir, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("cannot find a directory for the cache: %w", err)
		}
		return filepath.Join(dir, "winners", "winners.db"), nil
	case len(path) > 1 && path[0] == '~' && os.IsPathSeparator(path[1]):
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("cannot expand ~ in WINNERS_DB: %w", err)
		}
		return home + path[1:], nil
	}
	return path, nil
}
