//go:build unix

package sqlite

import (
	"context"
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const vfsWithoutLocks = "unix-none"

// canWrite asks for the effective user, as opening the file will. Before Linux 5.8, Faccessat only
// guesses from the mode, and misses ACLs and read-only mounts; so Access is preferred where it serves.
func canWrite(path string) bool {
	if os.Getuid() == os.Geteuid() && os.Getgid() == os.Getegid() {
		return unix.Access(path, unix.W_OK) == nil
	}
	return unix.Faccessat(unix.AT_FDCWD, path, unix.W_OK, unix.AT_EACCESS) == nil
}

// lockShared takes the lock that every connection to a file in WAL mode holds, until the result
// is closed. While it is held, no connection that closes takes itself for the last, so none folds
// the -wal file into the database or removes the side files. It returns nil where no lock would help.
func lockShared(ctx context.Context, path string, wait time.Duration) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	// See "File format version numbers" and "The Lock-Byte Page" at sqlite.org/fileformat2.html.
	const versionOffset, versionWAL = 18, 2
	lock := unix.Flock_t{Type: unix.F_RDLCK, Start: 0x40000002, Len: 510}
	var version [1]byte
	_, _ = file.ReadAt(version[:], versionOffset) // SQLite will report a file that is not its own.
	for deadline := time.Now().Add(wait); version[0] == versionWAL; time.Sleep(lockPoll) {
		switch lockErr := unix.FcntlFlock(file.Fd(), setLock, &lock); {
		case !errors.Is(lockErr, unix.EAGAIN) && !errors.Is(lockErr, unix.EACCES):
			return file, nil // It is locked, or on a file system that has no locks.
		case ctx.Err() != nil:
			err = lockWaitError(ctx, path)
		case time.Now().After(deadline):
			err = &fileError{path, ErrLocked, ""}
		default:
			continue
		}
		break
	}
	_ = file.Close()
	return nil, err
}

// hasHardLinks reports whether a file has more than one hard link.
func hasHardLinks(path string) bool {
	var stat unix.Stat_t
	return unix.Stat(path, &stat) == nil && stat.Nlink > 1
}
