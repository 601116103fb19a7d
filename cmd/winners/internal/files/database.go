package files

import (
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/winners/winners/store"
)

// This file tells which files belong to a SQLite database.

// databaseFiles returns the files of the database at a resolved path: itself, and
// those that SQLite keeps beside it.
func databaseFiles(path string) []string {
	target, err := followLinksLikeSQLite(path)
	if err != nil || path == "" {
		return nil
	}
	return store.Files(target)
}

// followLinksLikeSQLite follows the links in a resolved path, but none on Windows.
func followLinksLikeSQLite(path string) (string, error) {
	if runtime.GOOS == "windows" {
		return path, nil
	}
	return followLinks(path)
}

func containsFile(path string, names []string) bool {
	return slices.ContainsFunc(names, func(file string) bool { return sameFile(path, file) })
}

// belongsToDatabase reports whether a resolved path is a SQLite database, or a side file of one.
// It opens the file, so it must not be asked about the cache.
func belongsToDatabase(path string) bool {
	const magic = "SQLite format 3\x00"
	target, _ := followLinks(path)
	suffixes := store.Files("") // With no name before them: "", "-wal" and so on.
	return slices.ContainsFunc(suffixes, func(suffix string) bool {
		database, hasSuffix := strings.CutSuffix(target, suffix)
		if info, err := os.Stat(database); !hasSuffix || err != nil || !isRegular(info.Mode()) {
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

// MergeSources returns the names of some databases, less what a pattern such as dir/* picks up along
// with them: the files of the cache, and the side files of the others.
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
