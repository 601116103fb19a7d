package files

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

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/winners/winners/cmd/winners/internal/signals"
)

// writeFile gives write a writer to the file at a resolved path, which errors call
// name. The file appears whole or not at all: if write fails or ctx ends, an older
// one stays as it was. That keeps its owner, mode, attributes and hard links. Devices and
// pipes, which cannot be replaced, are written directly.
func writeFile(ctx context.Context, name, path string, write func(io.Writer) error) error {
	path, err := followLinks(path)
	if err != nil {
		return writeError(name, err)
	}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return writeError(name, err)
	case !isRegular(old.Mode()) || isDescriptor(path):
		return writeDirectly(name, path, write)
	case old.Mode().Perm()&0o222 == 0:
		return writeError(name, fs.ErrPermission)
	default:
		// Renaming over a file needs only its folder's permission, so ask for its own.
		if err := writeDirectly(name, path, func(io.Writer) error { return nil }); err != nil {
			return err
		}
	}

	temp, err := createTemp(filepath.Dir(path))
	canRename := err == nil && (old == nil || copyMetadata(temp, path, old))
	if err != nil && old != nil {
		temp, err = createTemp(os.TempDir())
	}
	if err != nil {
		return writeError(name, err)
	}
	// Once the draft is closed and renamed, both of these fail harmlessly.
	discard := func() { _, _ = temp.Close(), os.Remove(temp.Name()) }
	defer discard()
	defer context.AfterFunc(ctx, discard)() // Even if write never returns.

	if !canRename {
		_ = temp.Chmod(0o600)
	}
	if err := write(namedWriter{name, temp}); err != nil {
		return err
	}
	if err := temp.Sync(); err != nil {
		return writeError(name, err)
	}
	if err := temp.Close(); err != nil {
		return writeError(name, err)
	}
	if err := ctx.Err(); err != nil {
		return writeError(name, err)
	}
	if canRename {
		if err := os.Rename(temp.Name(), path); err == nil || old == nil { // It fails on a bind mount.
			return writeError(name, err)
		}
	}
	return writeError(name, overwrite(ctx, path, temp.Name()))
}

func createTemp(dir string) (*os.File, error) {
	name := fmt.Sprintf(".winners-%016x.tmp", rand.Uint64())
	return os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// overwrite copies a draft into a file. Another writer waits for its lock, and a signal for its end.
// The part past the file's end goes first, so that a full disk is met while the file can still be
// put back as it was.
func overwrite(ctx context.Context, path, tempPath string) error {
	temp, err := os.Open(tempPath)
	if err != nil {
		return err
	}
	defer func() { _ = temp.Close() }() // It was only read.
	file, err := lockedfile.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // Sync has reported any failure.
	defer signals.DelayExit()()

	oldSize, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	newSize, err := temp.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	copyPart := func(from, to int64) error {
		_, err := io.Copy(io.NewOffsetWriter(file, from), io.NewSectionReader(temp, from, to-from))
		return err
	}
	shared := min(oldSize, newSize)
	if err := copyPart(shared, newSize); err != nil {
		_ = file.Truncate(oldSize)
		return err
	}
	if err := copyPart(0, shared); err != nil {
		return err
	}
	if err := file.Truncate(newSize); err != nil {
		return err
	}
	return file.Sync()
}

// isDescriptor reports whether path stands for a file that is already open.
func isDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/")
}

func writeDirectly(name, path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return writeError(name, err)
	}
	if err := write(namedWriter{name, file}); err != nil {
		_ = file.Close()
		return err
	}
	return writeError(name, file.Close())
}

// writeError words an error by the path that the user gave, not by the draft's.
func writeError(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", name, stripPath(err))
}

type namedWriter struct {
	name string
	w    io.Writer
}

func (n namedWriter) Write(p []byte) (int, error) {
	written, err := n.w.Write(p)
	return written, writeError(n.name, err)
}
