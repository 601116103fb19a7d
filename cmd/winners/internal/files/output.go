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
	name, path string // Both are empty for standard output.
	cache      string // Its resolved path, or empty.
	stdout     io.Writer
}

// A ConflictError reports an input or an output that is a file with another role.
type ConflictError string

func (e ConflictError) Error() string { return string(e) }

func conflictf(format string, args ...any) error { return ConflictError(fmt.Sprintf(format, args...)) }

// NewOutput returns the file that the user named, or for - standard output. It also refuses a
// standard output that the shell has pointed at the cache.
func NewOutput(name, cache string, stdout io.Writer) (o Output, err error) {
	o = Output{cache: cache, stdout: stdout}
	if slices.ContainsFunc(databaseFiles(cache), isStdout) {
		return o, conflictf("standard output would overwrite the cache; redirect it to another file")
	}
	if name == "-" {
		return o, nil
	}
	o.name = name
	if o.path, err = Resolve(name); err != nil {
		return o, writeError(name, err)
	}
	if err := o.checkCache(); err != nil {
		return o, err
	}
	if belongsToDatabase(o.path) {
		return o, conflictf("--output %s would overwrite a SQLite database with text; "+
			"choose another file, or use 'winners merge' to copy rows into a cache", name)
	}
	return o, nil
}

func isStdout(path string) bool {
	out, err := os.Stdout.Stat()
	return err == nil && refersTo(path, out)
}

func (o Output) checkCache() error {
	if containsFile(o.path, databaseFiles(o.cache)) {
		return conflictf("--output %s would overwrite the cache; choose another file", o.name)
	}
	return nil
}

// Write gives write a writer to the output. A file appears whole or not at all.
func (o Output) Write(ctx context.Context, write func(io.Writer) error) error {
	encode := func(w io.Writer) error {
		if !strings.EqualFold(filepath.Ext(o.name), gzipExt) {
			return write(w)
		}
		zw, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // Four times as fast as the default, and about 14% larger.
		if err := write(zw); err != nil {
			return err
		}
		return zw.Close()
	}
	if o.path == "" || isStdout(o.path) {
		return encode(o.stdout)
	}
	if err := o.checkCache(); err != nil { // By now, /dev/fd/3 may have become the cache.
		return err
	}
	return writeFile(ctx, o.name, o.path, encode)
}

const gzipExt = ".gz"

// Ext returns the extension of the file's name, in lower case, or the one before a .gz.
func (o Output) Ext() string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(o.name), gzipExt))
}

// IsFile reports whether the output is other than standard output.
func (o Output) IsFile() bool { return o.path != "" }

// IsDevice reports whether the output is a file such as /dev/tty.
func (o Output) IsDevice() bool {
	info, err := os.Stat(o.path)
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}
