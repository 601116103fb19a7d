package app

import (
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/batch"
	"github.com/winners/winners/cmd/winners/internal/console"
	"github.com/winners/winners/cmd/winners/internal/files"
)

// This file keeps the output, the inputs and the cache apart.

var databaseSuffixes = []string{"", "-wal", "-shm", "-journal"}

// databaseFiles returns the files of the database at a resolved path: itself, and
// those that SQLite keeps beside it.
func databaseFiles(path string) (names []string) {
	target, err := files.Target(path)
	if err != nil {
		return nil
	}
	for _, suffix := range databaseSuffixes {
		names = append(names, target+suffix)
	}
	return names
}

func (c *call) cacheFiles() []string {
	path, err := c.cachePath()
	if err != nil {
		return nil
	}
	return databaseFiles(path)
}

func isAmong(path string, names []string) bool {
	return slices.ContainsFunc(names, func(file string) bool { return files.Same(path, file) })
}

// checkStdout refuses a standard output that the shell has pointed at the cache.
func (c *call) checkStdout() error {
	out, err := os.Stdout.Stat()
	if err != nil || !out.Mode().IsRegular() {
		return nil //nolint:nilerr // The first write will report it.
	}
	if slices.ContainsFunc(c.cacheFiles(), func(file string) bool { return files.LeadsTo(file, out) }) {
		return usagef("standard output would overwrite the cache; send it to another file")
	}
	return nil
}

// A destination is where results go.
type destination struct {
	call        *call
	typed, path string // Both are empty for standard output.
}

// destination reads the --output flag, and refuses the cache's files.
func (c *call) destination() (_ destination, err error) {
	to := destination{call: c, typed: c.value(outputFlag)}
	switch {
	case to.typed == "" && c.has(outputFlag):
		return to, usagef("--output is empty; give a file, or - for standard output")
	case to.typed == "" || to.typed == "-":
		return destination{call: c}, nil
	}
	if to.path, err = files.Resolve(to.typed); err != nil {
		return to, fmt.Errorf("cannot write %s: %w", to.typed, files.Cause(err))
	}
	if err := to.checkCache(); err != nil {
		return to, err
	}
	if belongsToDatabase(to.path) {
		return to, usagef("--output %s would overwrite a SQLite database with text; choose another file, or to copy rows into a cache, use winners merge", to.typed)
	}
	return to, nil
}

// belongsToDatabase reports whether a resolved path is a SQLite database, or a side file of one.
// It opens the file, so it must not be asked about the cache.
func belongsToDatabase(path string) bool {
	const magic = "SQLite format 3\x00"
	target, _ := files.Target(path)
	return slices.ContainsFunc(databaseSuffixes, func(suffix string) bool {
		database, isNamedSo := strings.CutSuffix(target, suffix)
		if info, err := os.Stat(database); !isNamedSo || err != nil || !info.Mode().IsRegular() {
			return false
		}
		file, err := os.Open(database)
		if err != nil {
			return false
		}
		defer func() { _ = file.Close() }() // It was only read.
		start, _ := io.ReadAll(io.LimitReader(file, int64(len(magic))))
		return string(start) == magic
	})
}

func (d destination) checkCache() error {
	if isAmong(d.path, d.call.cacheFiles()) {
		return usagef("--output %s would overwrite the cache; choose another file", d.typed)
	}
	return nil
}

// checkInput refuses an input that the results would go into.
func (d destination) checkInput(name string, input fs.FileInfo) error {
	if d.path != "" && files.LeadsTo(d.path, input) {
		return usagef("--output would overwrite the input, %s; choose another file", name)
	}
	out, err := os.Stdout.Stat()
	if d.path == "" && err == nil && out.Mode().IsRegular() && os.SameFile(out, input) {
		return usagef("standard output is the input, %s; send it to another file", name)
	}
	return nil
}

func (d destination) write(write func(io.Writer) error) error {
	if d.path == "" {
		return write(d.call.Stdout)
	}
	if err := d.checkCache(); err != nil { // By now, /dev/fd/3 may have become the cache.
		return err
	}
	return files.WriteFile(d.call.ctx, d.typed, d.path, func(w io.Writer) error {
		if d.plainName() == d.typed {
			return write(w)
		}
		packed := gzip.NewWriter(w)
		if err := write(packed); err != nil {
			return err
		}
		return packed.Close()
	})
}

// plainName returns the file's name without the .gz that has it compressed.
func (d destination) plainName() string {
	if ext := filepath.Ext(d.typed); strings.EqualFold(ext, ".gz") {
		return strings.TrimSuffix(d.typed, ext)
	}
	return d.typed
}

func (d destination) isTerminal() bool {
	if d.path == "" {
		return d.call.Stdout.IsTerminal
	}
	info, err := os.Stat(d.path)
	return err == nil && info.Mode()&fs.ModeCharDevice != 0 // Such as /dev/tty.
}

// findInput finds a file to be read, or for - standard input. It must exist, and be neither
// the cache nor the output.
func (c *call) findInput(typed string) (input batch.Input, err error) {
	var info fs.FileInfo
	input = batch.Input{Name: typed, Size: -1}
	if typed == "-" {
		input.Name = "stdin"
		info, err = os.Stdin.Stat()
	} else if input.Path, err = files.Resolve(typed); err == nil {
		info, err = os.Stat(input.Path)
	}
	switch {
	case err != nil:
		return input, cannotRead(input.Name, err)
	case info.IsDir():
		return input, fmt.Errorf("cannot read %s: it is a folder", input.Name)
	case input.Path != "" && isAmong(input.Path, c.cacheFiles()):
		return input, usagef("%s is the cache, and not a file of questions; winners export writes out its rows", typed)
	case info.Mode().IsRegular():
		input.Size = info.Size()
	case typed == "-" && console.IsTerminal(os.Stdin):
		c.AwaitTyping()
	}
	to, err := c.destination()
	if err != nil {
		return input, err
	}
	return input, to.checkInput(input.Name, info)
}

func cannotRead(name string, err error) error {
	return fmt.Errorf("cannot read %s: %w", name, files.Cause(err))
}
