package files

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"
)

// acl lets user 1234 read, in the kernel's form: a version, and then a tag, rights and an id for each entry.
const acl = "\x02\x00\x00\x00" + "\x01\x00\x06\x00\xff\xff\xff\xff" + "\x02\x00\x04\x00\xd2\x04\x00\x00" +
	"\x04\x00\x00\x00\xff\xff\xff\xff" + "\x10\x00\x04\x00\xff\xff\xff\xff" + "\x20\x00\x00\x00\xff\xff\xff\xff"

func TestReplacingAFileNeitherDropsNorAddsAttributes(t *testing.T) {
	for _, c := range []struct{ on, name, value string }{
		{"out.csv", "user.note", "kept"}, {"out.csv", "system.posix_acl_access", acl}, {".", "system.posix_acl_default", acl},
	} {
		t.Run(c.name, func(t *testing.T) {
			folder := t.TempDir()
			path := filepath.Join(folder, "out.csv")
			if err := os.WriteFile(path, []byte("older"), 0o600); err != nil {
				t.Fatal(err)
			}
			if err := unix.Setxattr(filepath.Join(folder, c.on), c.name, []byte(c.value), 0); err != nil {
				t.Skip(err)
			}
			want, _ := attributes(path)
			if err := writeFile(t.Context(), "out", path, writes("new", nil)); err != nil {
				t.Fatal(err)
			}
			wantOnly(t, path, "new")
			if got, err := attributes(path); err != nil || !cmp.Equal(got, want) || c.on != "." && got[c.name] != c.value {
				t.Errorf("the attributes are %q, %v; want %q", got, err, want)
			}
		})
	}
}
