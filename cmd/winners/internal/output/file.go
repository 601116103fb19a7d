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
)

// WriteFile gives write a writer to the file at path. The file appears whole or
// not at all: if write fails or ctx ends, an older one stays as it was. Devices
// and pipes, which cannot be replaced, are written directly.
func WriteFile(ctx context.Context, path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return named(path, err)
	case !old.Mode().IsRegular() || isDescriptor(path):
		return writeDirectly(path, write)
	case old.Mode().Perm()&0o222 == 0:
		return named(path, fs.ErrPermission)
	}

	target := FollowLinks(path)
	draftPath := filepath.Join(filepath.Dir(target), fmt.Sprintf(".winners-%016x.tmp", rand.Uint64()))
	draft, err := os.OpenFile(draftPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return named(path, err)
	}
	// Once the draft is closed and renamed, both of these fail harmlessly.
	discard := func() { _, _ = draft.Close(), os.Remove(draftPath) }
	defer discard()
	defer context.AfterFunc(ctx, discard)() // Even if write never returns.

	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // Not every file system has permissions.
	}
	if err := write(namedWriter{path, draft}); err != nil {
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
	return named(path, err)
}

// isDescriptor reports whether path stands for a file that is already open.
func isDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/")
}

func writeDirectly(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return named(path, err)
	}
	err = write(namedWriter{path, file})
	if closeErr := file.Close(); err == nil {
		err = named(path, closeErr)
	}
	return err
}

// FollowLinks returns the file that path leads to, which need not exist yet.
func FollowLinks(path string) string {
	for range 255 {
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(folder, filepath.Base(path))
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			link = filepath.Join(filepath.Dir(path), link)
		}
		path = link
	}
	return path
}

// named words an error by the path that the user gave, not by the draft's.
func named(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

type namedWriter struct {
	path string
	w    io.Writer
}

func (n namedWriter) Write(p []byte) (int, error) {
	written, err := n.w.Write(p)
	return written, named(n.path, err)
}
