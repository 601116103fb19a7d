// Package files resolves the paths that users specify, opens inputs, and writes
// output files without leaving them incomplete. It ensures that the output, the
// inputs and the cache are different files.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
)

// This file resolves paths in the same way as the operating system. Package
// filepath removes "link/.." lexically, whereas the system follows the link
// first. Nothing in this file opens a file, because closing it would release
// any locks that SQLite holds on it.

const separator = string(filepath.Separator)

// Resolve returns an absolute path that contains no ".." elements. A leading ~/
// means the home directory. The file need not exist, but every directory that
// is followed by ".." must.
func Resolve(path string) (string, error) {
	path, err := expandHome(path)
	if err != nil {
		return "", err
	}
	var end string
	if dir, name := filepath.Split(path); dir != "" && (name == "" || name == ".") {
		end = separator // Preserve the fact that the path must be a directory.
	}
	if runtime.GOOS == "windows" { // Windows itself removes ".." lexically.
		path, err := filepath.Abs(path)
		return path + end, err
	}
	if !filepath.IsAbs(path) {
		dir, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = dir + separator + path
	}
	if up := strings.LastIndex(path+"/", "/../"); up >= 0 {
		up += len("/..")
		dir, err := filepath.EvalSymlinks(path[:up])
		if err != nil {
			return "", &fs.PathError{Op: "find", Path: path, Err: stripPath(err)}
		}
		path = dir + path[up:]
	}
	return filepath.Clean(path) + end, nil
}

// expandHome replaces the ~ of a leading ~/ with the home directory.
func expandHome(path string) (string, error) {
	if len(path) < 2 || path[0] != '~' || !os.IsPathSeparator(path[1]) {
		return path, nil
	}
	home, err := os.UserHomeDir()
	return home + path[1:], err
}

// followLinks follows every symbolic link in a resolved path. The final target
// need not exist. It stops at a path that refers to an open file descriptor.
func followLinks(path string) (string, error) {
	const maxLinks = 255
	for range maxLinks {
		dir, name := filepath.Split(path)
		if actual, err := filepath.EvalSymlinks(dir); err == nil && name != "" {
			path = filepath.Join(actual, name)
		}
		link, notLink := os.Readlink(path)
		if notLink != nil || isDescriptor(path) {
			return path, nil //nolint:nilerr // The error only means that path is not a link.
		}
		if !filepath.IsAbs(link) {
			link = filepath.Dir(path) + separator + link
		}
		var err error
		if path, err = Resolve(link); err != nil {
			return "", err
		}
	}
	return "", errors.New("too many levels of symbolic links")
}

// sameFile reports whether two resolved paths refer to the same regular file,
// or would do so if the file were created.
func sameFile(a, b string) bool {
	if info, err := os.Stat(a); err == nil {
		return refersTo(b, info)
	}
	a, errA := followLinks(a)
	b, errB := followLinks(b)
	return errA == nil && errB == nil && a == b
}

// refersTo reports whether a resolved path refers to the given regular file.
func refersTo(path string, file fs.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && isRegular(info.Mode()) && os.SameFile(info, file)
}

// isRegular reports whether mode describes a regular file. It ignores
// ModeIrregular, which Windows sets for files in a directory that is synced to
// cloud storage.
func isRegular(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }

// stripPath removes the path from a file system error, so that the message can
// use the name that the user specified instead.
func stripPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if pathErr, ok := errors.AsType[*os.LinkError](err); ok {
		return pathErr.Err
	}
	return err
}

// ExpandGlobs replaces each wildcard pattern in names with the files that match
// it. It does so only on Windows, where the shell leaves this to the program.
func ExpandGlobs(names []string) []string {
	if runtime.GOOS != "windows" {
		return names
	}
	return expandGlobs(names)
}

func expandGlobs(names []string) (files []string) {
	for _, name := range names {
		pattern, err := expandHome(name)
		matches, _ := filepath.Glob(globPattern(pattern))
		if err != nil || matches == nil || !strings.ContainsAny(name, "*?") {
			matches = []string{name}
		}
		files = append(files, matches...)
	}
	return files
}

// globPattern converts a Windows wildcard pattern to the syntax of
// [filepath.Glob]: letters match in either case, and brackets are literal. The
// directories before the first wildcard keep their case, because the system
// looks them up.
func globPattern(name string) string {
	wildcard := max(strings.IndexAny(name, "*?"), 0)
	dir, _ := filepath.Split(name[:wildcard])
	var pattern strings.Builder
	pattern.WriteString(strings.ReplaceAll(dir, "[", "[[]"))
	for _, c := range name[len(dir):] {
		switch lower, upper := unicode.ToLower(c), unicode.ToUpper(c); {
		case lower != upper:
			fmt.Fprintf(&pattern, "[%c%c]", lower, upper)
		case c == '[':
			pattern.WriteString("[[]")
		default:
			pattern.WriteRune(c)
		}
	}
	return pattern.String()
}

// Exists reports whether name, a path as the user specified it, is a regular file.
func Exists(name string) bool {
	path, _ := Resolve(name)
	info, err := os.Stat(path)
	return err == nil && isRegular(info.Mode())
}
