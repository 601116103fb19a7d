package files

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// passesFor gives a draft the owner, mode and extended attributes of the older file at path. It
// reports whether renaming it over that would change nothing but the content.
func passesFor(draft *os.File, path string, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	if !ok || stat.Nlink > 1 || draft.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		return false
	}
	_ = draft.Chmod(old.Mode().Perm()) // Not every file system has permissions.
	want, errOld := attributes(path)
	for name, value := range want {
		_ = unix.Setxattr(draft.Name(), name, []byte(value), 0) // A failure shows below.
	}
	got, errDraft := attributes(draft.Name())
	return errOld == nil && errDraft == nil && maps.Equal(got, want)
}

// attributes returns the extended attributes of a file. Its ACL is one of them.
func attributes(path string) (map[string]string, error) {
	all, buffer := map[string]string{}, make([]byte, 64<<10) // Linux allows no longer list or value.
	size, err := unix.Listxattr(path, buffer)
	if errors.Is(err, errors.ErrUnsupported) {
		return all, nil
	} else if err != nil {
		return nil, err
	}
	for name := range strings.FieldsFuncSeq(string(buffer[:size]), func(r rune) bool { return r == 0 }) {
		if size, err = unix.Getxattr(path, name, buffer); err != nil {
			return nil, err
		}
		all[name] = string(buffer[:size])
	}
	return all, nil
}
