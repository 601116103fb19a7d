package files

import (
	"errors"
	"maps"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// copyAttributes copies the extended attributes of the file at path to temp,
// and reports whether the two files now have the same attributes.
func copyAttributes(temp *os.File, path string) bool {
	want, errOld := attributes(path)
	for name, value := range want {
		_ = unix.Setxattr(temp.Name(), name, []byte(value), 0) // The comparison below detects failures.
	}
	got, errTemp := attributes(temp.Name())
	return errOld == nil && errTemp == nil && maps.Equal(got, want)
}

// attributes returns the extended attributes of a file, which include its ACL.
func attributes(path string) (map[string]string, error) {
	all, buffer := map[string]string{}, make([]byte, 64<<10) // Linux's limit for a list or a value.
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
