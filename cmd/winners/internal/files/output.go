package files

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An Output is where results go. It is never the cache, and no input may be it.
type Output struct {
	typed, path string // Both are empty for standard output.
	cache       string // Its resolved path, or empty.
	stdout      io.Writer
}

// A ClashError reports an input or an output that is a file with another role.
type ClashError string

func (e ClashError) Error() string { return string(e) }

func clashf(format string, args ...any) error { return ClashError(fmt.Sprintf(format, args...)) }

// NewOutput returns the file that the user named, or for - standard output. It also refuses a
// standard output that the shell has pointed at the cache.
func NewOutput(typed, cache string, stdout io.Writer) (o Output, err error) {
	o = Output{cache: cache, stdout: stdout}
	if slices.ContainsFunc(databaseFiles(cache), isStdout) {
		return o, clashf("standard output would overwrite the cache; redirect it to another file")
	}
	if typed == "-" {
		return o, nil
	}
	o.typed = typed
	if o.path, err = Resolve(typed); err != nil {
		return o, named(typed, err)
	}
	if err := o.checkCache(); err != nil {
		return o, err
	}
	if belongsToDatabase(o.path) {
		return o, clashf("--output %s would overwrite a SQLite database with text; "+
			"choose another file, or use 'winners merge' to copy rows into a cache", typed)
	}
	return o, nil
}

func isStdout(path string) bool {
	out, err := os.Stdout.Stat()
	return err == nil && leadsTo(path, out)
}

func (o Output) checkCache() error {
	if isAmong(o.path, databaseFiles(o.cache)) {
		return clashf("--output %s would overwrite the cache; choose another file", o.typed)
	}
	return nil
}

// Write gives write a writer to the output. A file appears whole or not at all.
func (o Output) Write(ctx context.Context, write func(io.Writer) error) error {
	pack := func(w io.Writer) error {
		if !strings.EqualFold(filepath.Ext(o.typed), gzipEnding) {
			return write(w)
		}
		packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // Four times as fast as the default, and about 14% larger.
		if err := write(packed); err != nil {
			return err
		}
		return packed.Close()
	}
	if o.path == "" || isStdout(o.path) {
		return pack(o.stdout)
	}
	if err := o.checkCache(); err != nil { // By now, /dev/fd/3 may have become the cache.
		return err
	}
	return writeFile(ctx, o.typed, o.path, pack)
}

const gzipEnding = ".gz"

// Ending returns the extension of the file's name, in lower case, or the one before a .gz.
func (o Output) Ending() string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(o.typed), gzipEnding))
}

// IsFile reports whether the output is other than standard output.
func (o Output) IsFile() bool { return o.path != "" }

// IsDevice reports whether the output is a file such as /dev/tty.
func (o Output) IsDevice() bool {
	info, err := os.Stat(o.path)
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}
