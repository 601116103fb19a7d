package files

import (
	"errors"
	"maps"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// copyAttributes gives a draft the extended attributes of the file at path, and reports whether
// the two now have the same.
func copyAttributes(temp *os.File, path string) bool {
	want, errOld := attributes(path)
	for name, value := range want {
		_ = unix.Setxattr(temp.Name(), name, []byte(value), 0) // A failure shows below.
	}
	got, errTemp := attributes(temp.Name())
	return errOld == nil && errTemp == nil && maps.Equal(got, want)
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
