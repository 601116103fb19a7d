package output

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/paths"
)

// WriteFile gives write a writer to the file at a resolved path, which errors call
// name. The file appears whole or not at all: if write fails or ctx ends, an older
// one stays as it was. Devices and pipes, which cannot be replaced, are written
// directly.
func WriteFile(ctx context.Context, name, path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return named(name, err)
	case !old.Mode().IsRegular() || isDescriptor(path):
		return writeDirectly(name, path, write)
	case old.Mode().Perm()&0o222 == 0:
		return named(name, fs.ErrPermission)
	default:
		// Renaming over a file needs only its folder's permission, so ask for its own.
		if err := writeDirectly(name, path, func(io.Writer) error { return nil }); err != nil {
			return err
		}
	}

	target, err := paths.Target(path)
	if err != nil {
		return named(name, err)
	}
	draftPath := filepath.Join(filepath.Dir(target), fmt.Sprintf(".winners-%016x.tmp", rand.Uint64()))
	draft, err := os.OpenFile(draftPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return named(name, err)
	}
	// Once the draft is closed and renamed, both of these fail harmlessly.
	discard := func() { _, _ = draft.Close(), os.Remove(draftPath) }
	defer discard()
	defer context.AfterFunc(ctx, discard)() // Even if write never returns.

	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // Not every file system has permissions.
	}
	if err := write(namedWriter{name, draft}); err != nil {
		return err
	}
	if err = draft.Sync(); err == nil {
		err = draft.Close()
	}
	if err == nil {
		err = ctx.Err()
	}
	if err == nil {
		err = os.Rename(draftPath, target)
	}
	return named(name, err)
}

// isDescriptor reports whether path stands for a file that is already open.
func isDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/")
}

func writeDirectly(name, path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return named(name, err)
	}
	err = write(namedWriter{name, file})
	if closeErr := file.Close(); err == nil {
		err = named(name, closeErr)
	}
	return err
}

// named words an error by the path that the user gave, not by the draft's.
func named(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", name, paths.Cause(err))
}

type namedWriter struct {
	name string
	w    io.Writer
}

func (n namedWriter) Write(p []byte) (int, error) {
	written, err := n.w.Write(p)
	return written, named(n.name, err)
}
