package textbook

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
)

func explained[T any](t *testing.T, explain func(context.Context, io.Writer, T) error, game T) string {
	t.Helper()
	var text strings.Builder
	if err := explain(t.Context(), &text, game); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestExplanationsFit80Columns(t *testing.T) {
	large := Array{Scores: []int64{1e17, -2e17, 3e17, 4e17, -5e17, 6e17}}
	names := strings.Fields(strings.Repeat("Bartholomew 欧阳小明 ", 8))
	circle := Circle{N: 16, FirstSeat: 1, Names: names, Step: func(_, _ int64) int64 { return 1e18 + 9 }}
	circle.Label = func(seat int64) string { return names[seat-1] }
	for _, text := range []string{
		explained(t, ExplainPredict, large),
		explained(t, ExplainTable, large),
		explained(t, ExplainRow, large),
		explained(t, ExplainJosephus, circle),
		explained(t, ExplainRecurrence, circle),
	} {
		for line := range strings.Lines(text) {
			if uniseg.StringWidth(line) > 80 {
				t.Errorf("this line is too long: %s", line)
			}
		}
	}
}

func TestWrapBreaksOnlyPastTheLastColumn(t *testing.T) {
	fits := "  " + strings.Repeat("é", 76) + " x"
	for line, want := range map[string]string{fits: fits, fits + " y": fits + "\n    y"} {
		if got := wrap(line); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheTableAndTheRowAreExplainedCellByCell(t *testing.T) {
	game := Array{Scores: []int64{1, -5, 2}}
	const table = `
i = 3:
  dp[3][3] = 2

i = 2:
  dp[2][2] = -5
  dp[2][3] = max(-5 - 2, 2 - (-5)) = 7

i = 1:
  dp[1][1] = 1
  dp[1][2] = max(1 - (-5), -5 - 1) = 6
  dp[1][3] = max(1 - 7, 2 - 6) = -4

The margin of the whole game is dp[1][3] = -4.
The first player loses -3 to 1.
`
	if got := explained(t, ExplainTable, game); !strings.HasSuffix(got, table) {
		t.Errorf("the table is explained as:\n%s", got)
	}
	const row = "  dp[1] = 1\n  dp[2] = max(1 - (-5), -5 - 1) = 6\n  dp[3] = max(1 - 7, 2 - 6) = -4\n"
	if got := explained(t, ExplainRow, game); !strings.Contains(got, row) {
		t.Errorf("the row is explained as:\n%s", got)
	}
}
