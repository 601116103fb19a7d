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

// writeFile calls write to produce the contents of the file at a resolved path.
// Errors refer to the file as name.
//
// The data goes to a temporary file first, so if write fails or ctx is done, an
// existing file is left unchanged. An existing file keeps its owner, mode,
// extended attributes and hard links. Devices and pipes cannot be replaced, so
// they are written directly.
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
		// Renaming over a file requires write permission only for its directory, so
		// check separately that the file itself is writable.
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
	// After the temporary file has been closed and renamed, both calls fail harmlessly.
	discard := func() { _, _ = temp.Close(), os.Remove(temp.Name()) }
	defer discard()
	defer context.AfterFunc(ctx, discard)() // Clean up even if write never returns.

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
		// Renaming over a bind mount fails. In that case, fall back to copying.
		if err := os.Rename(temp.Name(), path); err == nil || old == nil {
			return writeError(name, err)
		}
	}
	return writeError(name, overwrite(ctx, path, temp.Name()))
}

func createTemp(dir string) (*os.File, error) {
	name := fmt.Sprintf(".winners-%016x.tmp", rand.Uint64())
	return os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// overwrite copies the file at tempPath into the existing file at path. It
// locks the file against other writers, and delays any exit caused by a signal
// until the copy is complete.
//
// The data beyond the file's current end is written first. If the disk is full,
// that step fails while the file can still be restored by truncating it.
func overwrite(ctx context.Context, path, tempPath string) error {
	temp, err := os.Open(tempPath)
	if err != nil {
		return err
	}
	defer func() { _ = temp.Close() }()
	file, err := lockedfile.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // Sync reports any write error.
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

// isDescriptor reports whether path refers to an open file descriptor, as
// /dev/stdout does.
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

// writeError returns an error that refers to the file by the name that the user
// specified, rather than by the temporary file's name. It returns nil if err is
// nil.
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
