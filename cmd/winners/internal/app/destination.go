package app

import (
	"io"
	"os"
	"path/filepath"

	"github.com/winners/winners/cmd/winners/internal/output"
)

// A destination is where results go.
type destination struct {
	call *call
	path string // Empty for standard output.
}

// destination reads the --output flag, and refuses the cache's files.
func (c *call) destination() (destination, error) {
	to := destination{call: c, path: c.flags.String("output")}
	switch {
	case to.path == "" && c.flags.IsSet("output"):
		return to, usagef("--output is empty; give a file, or - for standard output")
	case to.path == "" || to.path == "-":
		return destination{call: c}, nil
	}
	if cache, err := c.cachePath(); err == nil {
		cache = output.FollowLinks(cache)
		for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
			if sameFile(to.path, cache+suffix) {
				return to, usagef("--output %s would overwrite the cache; choose another file", to.path)
			}
		}
	}
	return to, nil
}

// sameFile reports whether path leads to the file at the absolute path other,
// which need not exist yet.
func sameFile(path, other string) bool {
	if info, err := os.Stat(other); err == nil {
		return isFile(path, info)
	}
	path, err := filepath.Abs(path)
	return err == nil && output.FollowLinks(path) == other
}

func isFile(path string, other os.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && os.SameFile(info, other)
}

func (d destination) write(write func(io.Writer) error) error {
	if d.path == "" {
		return write(d.call.stdout)
	}
	return output.WriteFile(d.call.ctx, d.path, write)
}
