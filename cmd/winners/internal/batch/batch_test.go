package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/winners/winners/cmd/winners/internal/files"
	"github.com/winners/winners/cmd/winners/internal/output"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A doubler is a job that doubles a column x, and records the size of each chunk.
type doubler struct {
	chunks []int
	shares bool
	asked  func()
	claims *CheckOptions
}

func (d *doubler) run(ctx context.Context, t *testing.T, file string, w io.Writer, keep bool) (Summary, error) {
	path := filepath.Join(t.TempDir(), "rows")
	if err := os.WriteFile(path, []byte(file), 0o644); err != nil {
		t.Fatal(err)
	}
	write := func(e *output.Encoder, a *int64) { e.Int(*a) }
	return Job[int64, int64]{
		Parser: &question.IntegerParser[int64]{
			Fields: []question.IntegerField{{Field: records.Field{Name: "x", First: records.Column{Names: []string{"x"}}}}},
			Build:  func(values []int64) (int64, error) { return values[0], nil },
		},
		Weight: func(int64) (int, bool) { return 0, d.shares },
		Answer: func(_ context.Context, questions []int64) (answers []int64, _ []error, _ error) {
			if d.chunks = append(d.chunks, len(questions)); d.asked != nil {
				d.asked()
			}
			for _, x := range questions {
				answers = append(answers, 2*x)
			}
			return answers, nil, nil
		},
		View: output.View[int64]{Columns: []output.Column[int64]{{Name: "twice", Write: write}}, Defaults: []string{"x", "twice"}}.WithAnswer("twice"),
	}.Run(ctx, []files.Input{{Name: "rows", Path: path, Size: int64(len(file))}}, w, Options{
		Keep: keep, Check: d.claims, Style: output.Style{Format: output.Text}, Log: func(...string) {}, Progress: &Progress{Report: func(_, _ int64) {}},
	})
}

func TestCellsStayWithTheirAnswersAcrossChunks(t *testing.T) {
	var file, want, got strings.Builder
	file.WriteString("id,x\n")
	for i := range 2*chunkRows + 5 {
		if x := i % 1000; x == 0 {
			fmt.Fprintf(&file, "row%d,0\n", i)
			fmt.Fprintf(&want, "row%d 0 \n", i)
		} else {
			fmt.Fprintf(&file, "row%d,%d\n", i, x)
			fmt.Fprintf(&want, "row%d %d %d\n", i, x, 2*x)
		}
	}
	var d doubler
	summary, err := d.run(t.Context(), t, file.String(), &got, true)
	if err != nil || got.String() != want.String() || len(d.chunks) < 3 || summary != (Summary{Answered: 2*chunkRows + 5 - 263, Invalid: 263}) {
		t.Errorf("got %+v in chunks of %v, %v; or the rows differ", summary, d.chunks, err)
	}
}

func TestSubmissionsStayWithTheirRowsAcrossChunks(t *testing.T) {
	const rows = 2*chunkRows + 5
	var file, claims, want, got strings.Builder
	for x := 1; x <= rows; x++ {
		claim := 2 * x
		if x%chunkRows < 2 {
			claim++
			fmt.Fprintf(&want, "%d %d %d\n", x, 2*x, claim)
		}
		fmt.Fprintf(&file, "%d\n", x)
		fmt.Fprintf(&claims, "%d%s", claim, []string{"\n", "\r", "\r\n"}[x%3])
	}
	path := filepath.Join(t.TempDir(), "claims")
	if err := os.WriteFile(path, []byte("\ufeff"+claims.String()+"\n\n7\n\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	d := doubler{claims: &CheckOptions{File: &files.Input{Name: "claims", Path: path}}}
	summary, err := d.run(t.Context(), t, file.String(), &got, true)
	if err != nil || got.String() != want.String() || summary != (Summary{Answered: rows, Differences: 5 + 3}) {
		t.Errorf("got %+v, %v and %.200q", summary, err, got.String())
	}
}

func TestAChunkIsBoundedByItsBytes(t *testing.T) {
	var d doubler
	file := "id,x\n" + strings.Repeat(strings.Repeat("a", chunkWeight/64)+",1\n", 40)
	if _, err := d.run(t.Context(), t, file, io.Discard, true); err != nil || d.chunks[0] > 32 {
		t.Errorf("got chunks of %v, %v", d.chunks, err)
	}
}

func TestQuestionsThatShareWorkStayTogether(t *testing.T) {
	d := doubler{shares: true}
	if _, err := d.run(t.Context(), t, strings.Repeat("1\n", 2*chunkRows), io.Discard, false); err != nil || len(d.chunks) != 1 {
		t.Errorf("got chunks of %v, %v", d.chunks, err)
	}
}

func TestABatchThatLosesItsLastChunkToAnInterruptFails(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	d := doubler{asked: interrupt}
	if _, err := d.run(ctx, t, strings.Repeat("1\n", chunkRows+1), io.Discard, false); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
