package files

import (
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/winners/winners/store"
)

// This file identifies the files that belong to a SQLite database.

// databaseFiles returns the path of the database file, followed by the paths of
// SQLite's auxiliary files, such as -wal and -shm. The path must be resolved.
func databaseFiles(path string) []string {
	target, err := followLinksLikeSQLite(path)
	if err != nil || path == "" {
		return nil
	}
	return store.Files(target)
}

// followLinksLikeSQLite follows the symbolic links in a resolved path, except
// on Windows, where SQLite does not follow them.
func followLinksLikeSQLite(path string) (string, error) {
	if runtime.GOOS == "windows" {
		return path, nil
	}
	return followLinks(path)
}

func containsFile(path string, names []string) bool {
	return slices.ContainsFunc(names, func(file string) bool { return sameFile(path, file) })
}

// belongsToDatabase reports whether a resolved path is a SQLite database or one
// of its auxiliary files. It must not be called for the cache, because it opens
// and closes the file, which would release SQLite's locks.
func belongsToDatabase(path string) bool {
	const magic = "SQLite format 3\x00"
	target, _ := followLinks(path)
	suffixes := store.Files("") // An empty name gives just the suffixes: "", "-wal" and so on.
	return slices.ContainsFunc(suffixes, func(suffix string) bool {
		database, hasSuffix := strings.CutSuffix(target, suffix)
		if info, err := os.Stat(database); !hasSuffix || err != nil || !isRegular(info.Mode()) {
			return false
		}
		file, err := os.Open(database)
		if err != nil {
			return false
		}
		defer func() { _ = file.Close() }()
		start, _ := io.ReadAll(io.LimitReader(file, int64(len(magic))))
		return string(start) == magic
	})
}

// MergeSources returns names without the files that a pattern such as dir/*
// matches by accident: the cache's own files, and the auxiliary files of the
// other databases in the list.
func MergeSources(names []string, cache string) []string {
	cacheFiles, auxiliary := databaseFiles(cache), map[string]bool{}
	for _, name := range names {
		path, err := Resolve(name)
		if _, missing := os.Stat(path); err != nil || missing != nil {
			continue
		}
		for i, file := range databaseFiles(path) {
			auxiliary[file] = auxiliary[file] || i > 0
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		path, err := Resolve(name)
		if err == nil {
			path, err = followLinksLikeSQLite(path)
		}
		return err == nil && (auxiliary[path] || containsFile(path, cacheFiles))
	})
}
