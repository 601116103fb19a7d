// Package files says what a typed path means, opens inputs, and writes a file whole. It keeps
// the output, the inputs and the cache apart.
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

// This file gives a path the meaning that it has to the operating system. Package filepath takes
// "link/.." for text and cancels it, where the system follows the link first. Nothing here opens
// a file: closing it would drop the locks that SQLite holds on it.

const separator = string(filepath.Separator)

// Resolve returns an absolute path with no ".." in it. A leading ~/ is the home
// folder. The file need not exist, but any folder that ".." leaves must.
func Resolve(path string) (string, error) {
	path, err := withHome(path)
	if err != nil {
		return "", err
	}
	var end string
	if folder, name := filepath.Split(path); folder != "" && (name == "" || name == ".") {
		end = separator // Only a folder has such a name.
	}
	if runtime.GOOS == "windows" { // There, the system also takes ".." for text.
		path, err := filepath.Abs(path)
		return path + end, err
	}
	if !filepath.IsAbs(path) {
		folder, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = folder + separator + path
	}
	if up := strings.LastIndex(path+"/", "/../"); up >= 0 {
		up += len("/..")
		folder, err := filepath.EvalSymlinks(path[:up])
		if err != nil {
			return "", &fs.PathError{Op: "find", Path: path, Err: cause(err)}
		}
		path = folder + path[up:]
	}
	return filepath.Clean(path) + end, nil
}

// withHome puts the home folder in place of the ~ of a leading ~/.
func withHome(path string) (string, error) {
	if len(path) < 2 || path[0] != '~' || !os.IsPathSeparator(path[1]) {
		return path, nil
	}
	home, err := os.UserHomeDir()
	return home + path[1:], err
}

// followLinks follows every link in a resolved path, to an open file or one that need not exist yet.
func followLinks(path string) (string, error) {
	const mostLinks = 255
	for range mostLinks {
		folder, name := filepath.Split(path)
		if actual, err := filepath.EvalSymlinks(folder); err == nil && name != "" {
			path = filepath.Join(actual, name)
		}
		link, notLink := os.Readlink(path)
		if notLink != nil || isDescriptor(path) {
			return path, nil //nolint:nilerr // It is the end of the chain.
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

// isSame reports whether two resolved paths lead to one regular file, or would if
// it were made.
func isSame(a, b string) bool {
	if info, err := os.Stat(a); err == nil {
		return leadsTo(b, info)
	}
	a, errA := followLinks(a)
	b, errB := followLinks(b)
	return errA == nil && errB == nil && a == b
}

// leadsTo reports whether a resolved path leads to a given regular file.
func leadsTo(path string, file fs.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && isRegular(info.Mode()) && os.SameFile(info, file)
}

// isRegular reports whether a mode is that of a file with content. Windows calls one irregular if it
// is in a synced folder.
func isRegular(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }

// cause strips the path from an error of the file system, so that a message can
// name the file as the user did.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}

// Expand replaces each pattern among some file names by the files that match it, on Windows,
// where the shells leave that to the program.
func Expand(names []string) []string {
	if runtime.GOOS != "windows" {
		return names
	}
	return expand(names)
}

func expand(names []string) (files []string) {
	for _, name := range names {
		pattern, err := withHome(name)
		matches, _ := filepath.Glob(globPattern(pattern))
		if err != nil || matches == nil || !strings.ContainsAny(name, "*?") {
			matches = []string{name}
		}
		files = append(files, matches...)
	}
	return files
}

// globPattern returns the pattern for [filepath.Glob] that matches what Windows would: letters in either
// case, and a bracket as part of a name. The folders before the first wildcard are left to the system.
func globPattern(name string) string {
	wildcard := max(strings.IndexAny(name, "*?"), 0)
	folder, _ := filepath.Split(name[:wildcard])
	var pattern strings.Builder
	pattern.WriteString(strings.ReplaceAll(folder, "[", "[[]"))
	for _, c := range name[len(folder):] {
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

// Exists reports whether a typed path names a regular file.
func Exists(typed string) bool {
	path, _ := Resolve(typed)
	info, err := os.Stat(path)
	return err == nil && isRegular(info.Mode())
}
