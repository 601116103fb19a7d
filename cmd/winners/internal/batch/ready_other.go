//go:build !unix

package batch

import (
	"os"
	"time"
)

// becomesReadable always returns false on systems that cannot poll a pipe, so
// the rows from each read are answered immediately.
func becomesReadable(*os.File, time.Duration) bool { return false }
