package sqlite

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// A File holds the file system's metadata for a database and its -wal, -shm and
// -journal files. It is collected without opening the database, because on POSIX
// systems closing any descriptor for a file releases all of the process's locks on it.
type File struct {
	path     string      // Absolute.
	target   string      // The path with symbolic links resolved.
	info     fs.FileInfo // Nil if the file is missing.
	writable bool        // Whether both the file and its directory are writable.

	hasWAL, hasSHM bool
	walBytes       int64 // If positive, some rows may exist only in the -wal file.
	hasJournal     bool
}

// Suffixes of the auxiliary files that SQLite creates next to a database.
const (
	walSuffix     = "-wal"
	shmSuffix     = "-shm"
	journalSuffix = "-journal"
)

// Files returns path, followed by the paths of the auxiliary files that SQLite may
// create for it. The path must not be a symbolic link.
func Files(path string) []string {
	return []string{path, path + walSuffix, path + shmSuffix, path + journalSuffix}
}

// absolutePath makes path absolute. Unlike [filepath.Abs], it does not simplify ".." elements,
// because the operating system first follows any symbolic link that precedes them.
func absolutePath(path string) (string, error) {
	if runtime.GOOS == "windows" {
		abs, err := filepath.Abs(path)
		if namesDirectory(path) { // Abs drops the trailing separator.
			abs += string(filepath.Separator)
		}
		return abs, err
	}
	if filepath.IsAbs(path) {
		return path, nil
	}
	dir, err := os.Getwd()
	return dir + "/" + path, err
}

// namesDirectory reports whether path ends with a separator or a "." element, and so
// can only refer to a directory.
func namesDirectory(path string) bool {
	_, name := filepath.Split(path)
	return name == "" || name == "."
}

// checkLength returns an error if a path is too long for SQLite, which would only
// report that it cannot open the file.
func checkLength(path string) error {
	limit := 512 - len(journalSuffix)
	if runtime.GOOS == "windows" {
		limit = 1040 - len(journalSuffix)
	}
	if len(path) > limit {
		return &fileError{path, fmt.Errorf("the path is too long for SQLite (%d bytes; the limit is %d)", len(path), limit), ""}
	}
	return nil
}

// createMu prevents one goroutine from using a new file until the goroutine that
// created it has closed its descriptor. Closing it later would release SQLite's locks.
var createMu sync.Mutex

// create creates an empty file, which is a valid database, and its parent directories. If
// SQLite created the file, it would use mode 0644 even when the umask allows group writes.
func create(path string) error {
	createMu.Lock()
	defer createMu.Unlock()
	dir, _ := filepath.Split(path) // filepath.Dir would simplify "..".
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot create %s: %w", path, err)
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		// If this fails, SQLite reports the error when it opens the file.
		if file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err == nil {
			_ = file.Close()
		}
	}
	return nil
}

// Inspect returns the metadata for the database at path, which must be absolute. A
// missing file is not an error.
func Inspect(path string) (File, error) {
	if namesDirectory(path) {
		return File{}, &fileError{path, ErrForeign, "the path names a directory"}
	}
	createMu.Lock()
	info, err := os.Stat(path)
	createMu.Unlock()
	if errors.Is(err, fs.ErrNotExist) {
		return File{path: path, writable: true}, nil
	}
	if err != nil {
		return File{}, err
	}
	// Windows reports files in a synced directory as irregular.
	if info.Mode().Type()&^fs.ModeIrregular != 0 {
		return File{}, &fileError{path, ErrForeign, "it is a directory or a device"}
	}
	target, err := followLinks(path)
	if err != nil {
		return File{}, err
	}
	f := File{path: path, target: target, info: info, writable: canWrite(target) && canWrite(filepath.Dir(target))}
	if wal, err := os.Stat(target + walSuffix); err == nil {
		f.hasWAL, f.walBytes = true, wal.Size()
	}
	_, err = os.Stat(target + shmSuffix)
	f.hasSHM = err == nil
	if journal, err := os.Stat(target + journalSuffix); err == nil {
		f.hasJournal = journal.Size() > 0
	}
	return f, nil
}

// followLinks returns the path from which SQLite derives the names of a database's
// auxiliary files. On Windows, SQLite does not follow links, and
// [filepath.EvalSymlinks] would fail for a path below a junction.
func followLinks(path string) (string, error) {
	if runtime.GOOS == "windows" {
		return path, nil
	}
	return filepath.EvalSymlinks(path)
}

// checkSingleName returns ErrReadOnly if the file can also be opened under
// another name. SQLite keeps a separate -wal file for each name, so writers that
// use different names overwrite each other's pages.
func (f File) checkSingleName() error {
	const risk = ", and writing to it under two names would corrupt it; "
	switch {
	case hasHardLinks(f.path):
		return &fileError{f.path, ErrReadOnly, "it has more than one hard link" + risk + "copy the file instead of linking it"}
	case isMountPoint(f.path):
		return &fileError{f.path, ErrReadOnly, "the file is mounted on its own" + risk + "mount its directory instead, or copy the file"}
	case isSymlink(f.target): // SQLite resolves links everywhere except on Windows.
		return &fileError{f.path, ErrReadOnly, "it is a symbolic link" + risk + "use the path of the file that it points to"}
	}
	return nil
}

func isSymlink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// Path returns the absolute path.
func (f File) Path() string { return f.path }

// Bytes returns the size on disk, including the -wal file.
func (f File) Bytes() int64 {
	if f.info == nil {
		return 0
	}
	return f.info.Size() + f.walBytes
}

// Includes reports whether other is this database or one of its auxiliary files.
func (f File) Includes(other fs.FileInfo) bool {
	return slices.ContainsFunc(Files(f.target), func(name string) bool {
		info, err := os.Stat(name)
		return err == nil && os.SameFile(info, other)
	})
}

// isSelfContained reports whether the main file contains the entire database, because
// no write is in progress or was left unfinished.
func (f File) isSelfContained() bool {
	return f.info != nil && f.walBytes == 0 && !f.hasJournal
}

// endsMidPage reports whether the file was truncated in the middle of a page. SQLite
// would read the missing part as zeros. Such a size is harmless if there is an
// unfinished write, because SQLite recovers from it.
func (f File) endsMidPage(pageSize int64) bool {
	return f.isSelfContained() && f.info.Size()%pageSize != 0 && !f.HasChanged()
}

// HasChanged reports whether the file has been created, modified, replaced or removed
// since it was inspected.
func (f File) HasChanged() bool {
	now, _ := Inspect(f.path)
	return !isUnmodified(now.info, f.info) || now.walBytes != f.walBytes || now.hasJournal != f.hasJournal
}

func isUnmodified(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// unwritableWALFiles returns the paths of the database's -wal and -shm files that exist
// but that this user cannot write.
func unwritableWALFiles(path string) (names []string) {
	f, _ := Inspect(path)
	if f.hasWAL && !canWrite(f.target+walSuffix) {
		names = append(names, f.target+walSuffix)
	}
	if f.hasSHM && !canWrite(f.target+shmSuffix) {
		names = append(names, f.target+shmSuffix)
	}
	return names
}

// fileURL returns the SQLite URI for an absolute path that uses the given separator.
// The path must be escaped, because ?, # and % have special meanings in a URI.
func fileURL(path string, separator rune, query string) string {
	if separator == '\\' {
		path = strings.NewReplacer(`\\?\UNC\`, "//", `\\?\`, "", `\`, "/").Replace(path)
	}
	if !strings.HasPrefix(path, "/") { // It starts with a drive letter.
		path = "/" + path
	}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: query}).String()
}
