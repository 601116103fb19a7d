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

// An Output is the destination for results: a file or standard output. It is
// never the same file as the cache or an input.
type Output struct {
	name, path string // Both are empty for standard output.
	cache      string // The resolved path of the cache, or empty.
	stdout     io.Writer
}

// A ConflictError reports that one file is used for two purposes, such as an
// output that would overwrite an input or the cache.
type ConflictError string

func (e ConflictError) Error() string { return string(e) }

func conflictf(format string, args ...any) error { return ConflictError(fmt.Sprintf(format, args...)) }

// NewOutput returns the output with the given name, where "-" means standard
// output. It returns an error if the file is the cache or another SQLite
// database, or if standard output is redirected to the cache.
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

// Write calls write with a writer for the output, compressing the data if the
// name ends in .gz. A regular file is replaced only if write succeeds.
func (o Output) Write(ctx context.Context, write func(io.Writer) error) error {
	encode := func(w io.Writer) error {
		if !strings.EqualFold(filepath.Ext(o.name), gzipExt) {
			return write(w)
		}
		// BestSpeed is four times as fast as the default level, and its output is
		// about 14% larger.
		zw, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
		if err := write(zw); err != nil {
			return err
		}
		return zw.Close()
	}
	if o.path == "" || isStdout(o.path) {
		return encode(o.stdout)
	}
	// Check again, because a path such as /dev/fd/3 may refer to the cache now that
	// it is open.
	if err := o.checkCache(); err != nil {
		return err
	}
	return writeFile(ctx, o.name, o.path, encode)
}

const gzipExt = ".gz"

// Ext returns the extension of the file name in lower case, ignoring a final .gz.
func (o Output) Ext() string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(o.name), gzipExt))
}

// IsFile reports whether the output is a named file rather than standard output.
func (o Output) IsFile() bool { return o.path != "" }

// IsDevice reports whether the output is a character device, such as /dev/tty.
func (o Output) IsDevice() bool {
	info, err := os.Stat(o.path)
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}
