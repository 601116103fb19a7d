//go:build unix && !linux && !darwin

package sqlite

import "golang.org/x/sys/unix"

const setLock = unix.F_SETLK
