package textbook

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
)

// ExplainTable shows how [Table] fills in each cell of its table.
func ExplainTable(ctx context.Context, out io.Writer, a Array) error {
	const intro = "A single score is simply taken. Otherwise the player takes one end, " +
		"and the opponent then has the advantage on the scores that remain:\n\n" +
		"  dp[i][i] = s[i]\n" +
		"  dp[i][j] = max(s[i] - dp[i+1][j], s[j] - dp[i][j-1])\n\n" +
		"Each cell needs the one below it and the one to its left, " +
		"so the rows are filled from the bottom up, and each row from left to right."
	return explainCells(ctx, out, a.Scores, "dp[i][j]", intro, func(i, j int) string { return fmt.Sprintf("dp[%d][%d]", i, j) })
}

// ExplainRow shows how [Row] updates each cell of its one row.
func ExplainRow(ctx context.Context, out io.Writer, a Array) error {
	const intro = "Each row of the full table needs only the row below it, so one row is updated in place. " +
		"Before it is updated, dp[j] still holds the value for s[i+1] to s[j], " +
		"and dp[j-1] already holds the value for s[i] to s[j-1]:\n\n" +
		"  dp[i] = s[i]\n" +
		"  dp[j] = max(s[i] - dp[j], s[j] - dp[j-1])\n\n" +
		"There is one pass for each i, from the last score to the first."
	return explainCells(ctx, out, a.Scores, "After pass i, dp[j]", intro, func(_, j int) string { return fmt.Sprintf("dp[%d]", j) })
}

// explainCells prints the arithmetic of each cell, in the order in which both
// methods compute them. cell returns the name of the cell for the scores from i
// to j, which are numbered from 1.
func explainCells(ctx context.Context, out io.Writer, scores []int64, subject, intro string, cell func(i, j int) string) error {
	best, err := Margins(ctx, scores)
	if err != nil {
		return err
	}
	w, n := bufio.NewWriter(out), len(scores)
	printf := newPrintFunc(w)
	printf("The scores are %s. Call them s[1] to s[%d].", formatScores(scores), n)
	printf("\n%s is the margin (own total minus the opponent's) of the player who moves next "+
		"when only s[i] to s[j] remain, if both play optimally. %s", subject, intro)
	for i := n - 1; i >= 0; i-- {
		if err := ctx.Err(); err != nil {
			return err
		}
		printf("\ni = %d:\n  %s = %d", i+1, cell(i+1, i+1), best[i][i])
		for j := i + 1; j < n; j++ {
			printf("  %s = max(%d - %s, %d - %s) = %d",
				cell(i+1, j+1), scores[i], subtrahend(best[i+1][j]), scores[j], subtrahend(best[i][j-1]), best[i][j])
		}
	}
	margin := best[0][n-1]
	printf("\nThe margin of the whole game is %s = %d.\nThe first player %s.", cell(1, n), margin, describeOutcome(totals(scores, margin)))
	return w.Flush()
}

// subtrahend formats a number that follows a minus sign.
func subtrahend(value int64) string {
	if value < 0 {
		return fmt.Sprintf("(%d)", value)
	}
	return strconv.FormatInt(value, 10)
}
