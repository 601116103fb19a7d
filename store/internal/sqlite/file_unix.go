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

// canWrite reports whether the effective user can write to path. It prefers Access when
// the real and effective IDs match, because before Linux 5.8, Faccessat is emulated
// from the mode bits and ignores ACLs and read-only mounts.
func canWrite(path string) bool {
	if os.Getuid() == os.Geteuid() && os.Getgid() == os.Getegid() {
		return unix.Access(path, unix.W_OK) == nil
	}
	return unix.Faccessat(unix.AT_FDCWD, path, unix.W_OK, unix.AT_EACCESS) == nil
}

// lockShared acquires the shared lock that every connection to a WAL database holds.
// Close the returned file to release it. While the lock is held, no other connection
// can conclude that it is the last one to close, so none will checkpoint the WAL and
// remove the -wal and -shm files. lockShared returns nil if the database is not in WAL
// mode, because the lock would not help.
func lockShared(ctx context.Context, path string, wait time.Duration) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	// See "File format version numbers" and "The Lock-Byte Page" at sqlite.org/fileformat2.html.
	const versionOffset, versionWAL = 18, 2
	lock := unix.Flock_t{Type: unix.F_RDLCK, Start: 0x40000002, Len: 510}
	var version [1]byte
	// If this is not a database, SQLite reports that later.
	_, _ = file.ReadAt(version[:], versionOffset)
	for deadline := time.Now().Add(wait); version[0] == versionWAL; time.Sleep(lockPoll) {
		switch lockErr := unix.FcntlFlock(file.Fd(), setLock, &lock); {
		case !errors.Is(lockErr, unix.EAGAIN) && !errors.Is(lockErr, unix.EACCES):
			return file, nil // The lock was acquired, or the file system does not support locks.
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
