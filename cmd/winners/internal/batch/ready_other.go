//go:build !unix

package batch

import (
	"os"
	"time"
)

// becomesReadable cannot tell here, so what each read of a pipe brings is answered alone.
func becomesReadable(*os.File, time.Duration) bool { return false }
