package console

import (
	"testing"
	"time"
)

func TestProgressLine(t *testing.T) {
	for rows, want := range map[[2]int64]string{
		{1, 2}:    "job 50% [===============               ] 1m1s",
		{2, 2}:    "job 99% [============================= ] 1m1s",
		{0, 0}:    `- job 1m1s`,
		{1234, 0}: `- job 1,234 1m1s`,
	} {
		p := &Progress{label: "job"}
		p.Set(rows[0], rows[1])
		if got := p.line(61 * time.Second); got != want {
			t.Errorf("%d of %d is drawn as %q, want %q", rows[0], rows[1], got, want)
		}
	}
}
