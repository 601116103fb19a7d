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
	path, err := expandHome(path)
	if err != nil {
		return "", err
	}
	var end string
	if dir, name := filepath.Split(path); dir != "" && (name == "" || name == ".") {
		end = separator // Only a folder has such a name.
	}
	if runtime.GOOS == "windows" { // There, the system also takes ".." for text.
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

// expandHome puts the home folder in place of the ~ of a leading ~/.
func expandHome(path string) (string, error) {
	if len(path) < 2 || path[0] != '~' || !os.IsPathSeparator(path[1]) {
		return path, nil
	}
	home, err := os.UserHomeDir()
	return home + path[1:], err
}

// followLinks follows every link in a resolved path, to an open file or one that need not exist yet.
func followLinks(path string) (string, error) {
	const maxLinks = 255
	for range maxLinks {
		dir, name := filepath.Split(path)
		if actual, err := filepath.EvalSymlinks(dir); err == nil && name != "" {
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

// sameFile reports whether two resolved paths lead to one regular file, or would if
// it were made.
func sameFile(a, b string) bool {
	if info, err := os.Stat(a); err == nil {
		return refersTo(b, info)
	}
	a, errA := followLinks(a)
	b, errB := followLinks(b)
	return errA == nil && errB == nil && a == b
}

// refersTo reports whether a resolved path leads to a given regular file.
func refersTo(path string, file fs.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && isRegular(info.Mode()) && os.SameFile(info, file)
}

// isRegular reports whether a mode is that of a file with content. Windows calls one irregular if it
// is in a synced folder.
func isRegular(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }

// stripPath strips the path from an error of the file system, so that a message can
// name the file as the user did.
func stripPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if pathErr, ok := errors.AsType[*os.LinkError](err); ok {
		return pathErr.Err
	}
	return err
}

// ExpandGlobs replaces each pattern among some file names by the files that match it, on Windows,
// where the shells leave that to the program.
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

// globPattern returns the pattern for [filepath.Glob] that matches what Windows would: letters in either
// case, and a bracket as part of a name. The folders before the first wildcard are left to the system.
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

// Exists reports whether a typed path names a regular file.
func Exists(name string) bool {
	path, _ := Resolve(name)
	info, err := os.Stat(path)
	return err == nil && isRegular(info.Mode())
}
