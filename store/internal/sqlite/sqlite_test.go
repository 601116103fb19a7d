package sqlite

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

func TestFileURL(t *testing.T) {
	for _, c := range []struct {
		path      string
		separator rune
		want      string
	}{
		{`/srv/a b/100%?#.db`, '/', "file:///srv/a%20b/100%25%3F%23.db?mode=ro"},
		{`/srv/a\b.db`, '/', "file:///srv/a%5Cb.db?mode=ro"},
		{`C:\Users\A B\winners.db`, '\\', "file:///C:/Users/A%20B/winners.db?mode=ro"},
		{`\\?\C:\long\w.db`, '\\', "file:///C:/long/w.db?mode=ro"},
		{`\\server\share\w.db`, '\\', "file:////server/share/w.db?mode=ro"},
		{`\\?\UNC\server\share\w.db`, '\\', "file:////server/share/w.db?mode=ro"},
	} {
		if got := fileURL(c.path, c.separator, "mode=ro"); got != c.want {
			t.Errorf("%s becomes %s, want %s", c.path, got, c.want)
		}
	}
}

func TestAFileReadWithoutLocksMustNotChange(t *testing.T) {
	path := filepath.Join(t.TempDir(), "empty.db")
	if err := create(path); err != nil {
		t.Fatal(err)
	}
	f, _ := Inspect(path)
	db := opener{File: f}.connect(immutable)
	defer func() { _ = db.close() }()
	err := db.Read(t.Context(), func(*Conn) error { return os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)) })
	if !errors.Is(err, errChanged) || !db.isOutOfDate() {
		t.Errorf("got %v", err)
	}
}

func TestPageCacheSizeIsRestoredAfterCancellation(t *testing.T) {
	path := filepath.Join(t.TempDir(), "empty.db")
	if err := create(path); err != nil {
		t.Fatal(err)
	}
	f, _ := Inspect(path)
	db := opener{File: f}.connect(readWrite)
	defer func() { _ = db.close() }()
	err := db.Read(t.Context(), func(conn *Conn) error {
		kibibytes := func() (size int) {
			if err := conn.GetContext(t.Context(), &size, "PRAGMA cache_size"); err != nil {
				t.Error(err)
			}
			return -size
		}
		ctx, cancel := context.WithCancel(t.Context())
		before := kibibytes()
		restore := conn.UseSmallPageCache(ctx)
		during := kibibytes()
		cancel()
		restore()
		if after := kibibytes(); during >= before || after != before {
			t.Errorf("it has %d KiB, then %d, then %d", before, during, after)
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}

func TestNewPageSkipsLockBytePage(t *testing.T) {
	const pageSize, lockPage = 4096, 262145 // It starts at byte 2^30.
	w := PageWriter{Pages: &Pages{header: make([]byte, pageSize)}, count: lockPage - 2}
	if got := [2]uint32{w.NewPage(), w.NewPage()}; got != [2]uint32{lockPage - 1, lockPage + 1} {
		t.Errorf("got the pages %v", got)
	}
}

func TestASymlinkIsASecondNameOnlyIfItIsNotResolved(t *testing.T) {
	path, link := filepath.Join(t.TempDir(), "cache.db"), filepath.Join(t.TempDir(), "link.db")
	if err := create(path); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(path, link); err != nil || !isSymlink(link) {
		t.Skip("this user cannot create symbolic links")
	}
	f, err := Inspect(link)
	if err != nil {
		t.Fatal(err)
	}
	if err := f.checkSingleName(); errors.Is(err, ErrReadOnly) != (runtime.GOOS == "windows") {
		t.Errorf("on %s: got %v", runtime.GOOS, err)
	}
	f.target = link // This is what Inspect returns on Windows.
	if err := f.checkSingleName(); !errors.Is(err, ErrReadOnly) {
		t.Errorf("with an unresolved link: got %v", err)
	}
}
