package sqlite

import "golang.org/x/sys/unix"

// setLock is the fcntl command for a lock that belongs to one open file description, so
// that closing another descriptor does not release it.
const setLock = unix.F_OFD_SETLK
