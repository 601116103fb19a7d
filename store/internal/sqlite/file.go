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

// A File is what the file system says about a cache before SQLite opens it.
// Inspecting never opens it: on POSIX systems, closing any descriptor of it
// would drop every lock that the process holds on it.
type File struct {
	path     string      // Absolute.
	target   string      // Where its links lead.
	info     fs.FileInfo // Nil if the file is missing.
	writable bool        // The file, and the folder where its -wal file goes.

	hasWAL, hasSHM bool
	walBytes       int64 // If above 0, rows may be in the -wal file alone.
	hasJournal     bool
}

// The endings of the files that SQLite keeps beside a database.
const (
	walSuffix     = "-wal"
	shmSuffix     = "-shm"
	journalSuffix = "-journal"
)

// Files returns the files of the database at a path that is no link: itself, and then those that may stand beside it.
func Files(path string) []string {
	return []string{path, path + walSuffix, path + shmSuffix, path + journalSuffix}
}

// absolutePath returns a path that no longer depends on the working folder. Unlike
// filepath.Abs it leaves ".." to the system, which first follows the link before it.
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

// namesDirectory reports whether a path ends in a way that no file's path can.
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

// createMu keeps one goroutine from closing a new file that another has begun to use.
var createMu sync.Mutex

// create makes an empty file, which is a valid database, and its folders. Left to SQLite, the
// file would have mode 0644 even where the umask lets a group write.
func create(path string) error {
	createMu.Lock()
	defer createMu.Unlock()
	dir, _ := filepath.Split(path) // Dir would cancel a "..".
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot create %s: %w", path, err)
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err == nil { // SQLite will report a failure.
			_ = file.Close()
		}
	}
	return nil
}

// Inspect looks at the file at an absolute path.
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
	if info.Mode().Type()&^fs.ModeIrregular != 0 { // Windows calls a file irregular if it is in a synced folder.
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

// followLinks returns the path beside which SQLite keeps a database's side files. On Windows it follows no
// link, and [filepath.EvalSymlinks] would fail below a junction.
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
	}
	return nil
}

// Path returns the absolute path.
func (f File) Path() string { return f.path }

// Bytes returns the size on disk, with the write-ahead log.
func (f File) Bytes() int64 {
	if f.info == nil {
		return 0
	}
	return f.info.Size() + f.walBytes
}

// Includes reports whether other is this file, or one that SQLite keeps beside it.
func (f File) Includes(other fs.FileInfo) bool {
	return slices.ContainsFunc(Files(f.target), func(name string) bool {
		info, err := os.Stat(name)
		return err == nil && os.SameFile(info, other)
	})
}

// isSelfContained reports whether the file alone holds the whole database: no write is
// under way, and none was left unfinished.
func (f File) isSelfContained() bool {
	return f.info != nil && f.walBytes == 0 && !f.hasJournal
}

// endsMidPage reports whether the file was cut inside a page, which SQLite would
// read as zeros. While a write is unfinished such a size is harmless, and SQLite
// recovers from it.
func (f File) endsMidPage(pageSize int64) bool {
	return f.isSelfContained() && f.info.Size()%pageSize != 0 && !f.HasChanged()
}

// HasChanged reports whether the file has been made, written to, replaced or
// removed since it was inspected.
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

// unwritableWALFiles returns the side files of the database at path that exist, and that this
// user cannot write.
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

// fileURL returns the SQLite URI of an absolute path whose parts are joined by
// separator. A bare path would not do: SQLite reads ?, # and % in it as syntax.
func fileURL(path string, separator rune, query string) string {
	if separator == '\\' {
		path = strings.NewReplacer(`\\?\UNC\`, "//", `\\?\`, "", `\`, "/").Replace(path)
	}
	if !strings.HasPrefix(path, "/") { // It starts with a drive letter.
		path = "/" + path
	}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: query}).String()
}
