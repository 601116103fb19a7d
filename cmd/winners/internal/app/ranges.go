package app

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/solve"
	"github.com/winners/winners/store"
)

// This file parses ranges, and the flags that select rows of the cache.

var (
	nRangeFlag = rowsGroup.StringFlag("n", "number of players, as a `RANGE` such as 1..500 or 41")
	kRangeFlag = rowsGroup.StringFlag("k", "step, as a `RANGE` (every k-th player is eliminated)")
	maxFlag    = rowsGroup.StringFlag("max", "select n and k up to `N`, unless -n or -k is given")
	rangeFlags = flags{nRangeFlag, kRangeFlag, maxFlag}

	hashFlag   = rowsGroup.StringFlag("hash", "select arrays whose hash starts with `HEX` (at least 8 digits)")
	lengthFlag = rowsGroup.StringFlag("length", "select arrays whose length is in `RANGE`")
	arrayFlags = flags{hashFlag, lengthFlag}
)

const selectorHelp = "Use the flags in the Rows section to select rows. A row must match every flag\n" +
	"that applies to it. A RANGE is A..B, a single number, or A.. for no upper bound."

// parseRange parses a single positive number, or a range A..B with 1 ≤ A ≤ B.
// Errors refer to the value as name.
func parseRange(name, text string) (solve.Range, error) {
	return parseBounds(name, text, number.ParsePositive)
}

// parseSignedRange parses a single number, or a range A..B with A ≤ B. The
// numbers may be zero or negative.
func parseSignedRange(name, text string) (solve.Range, error) {
	return parseBounds(name, text, number.ParseInt)
}

func parseBounds(name, text string, parse func(name, text string) (int64, error)) (r solve.Range, err error) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		r.From, err = parse(name, text)
		if at := strings.IndexAny(text, "-:"); !number.IsNumeric(text) && at > 0 && number.IsNumeric(text[:at]) && number.IsNumeric(text[at+1:]) {
			err = fmt.Errorf("invalid value %s for %s: write the range as %s",
				number.Quote(text), name, number.Quote(text[:at]+".."+text[at+1:]))
		}
		return solve.Range{From: r.From, To: r.From}, err
	}
	if strings.HasPrefix(to, ".") {
		return r, fmt.Errorf("invalid range %s for %s: use two dots, as in 1..500", number.Quote(text), name)
	}
	if number.Trim(from) == "" || number.Trim(to) == "" {
		return r, fmt.Errorf("invalid range %s for %s: both ends are required, as in 1..500", number.Quote(text), name)
	}
	if r.From, err = parse("the start of "+name, from); err != nil {
		return r, err
	}
	if r.To, err = parse("the end of "+name, to); err == nil && r.From > r.To {
		err = fmt.Errorf("invalid range %s for %s: the start must not be greater than the end", number.Quote(text), name)
	}
	return r, err
}

// isOpenRange reports whether text has the form "A..", with no upper bound.
func isOpenRange(text string) bool { return strings.HasSuffix(number.Trim(text), "..") }

// parseOpenRange parses a single positive number, a range A..B, or an open
// range "A..", which ends at 2^63-1.
func parseOpenRange(name, text string) (solve.Range, error) {
	from, isOpen := strings.CutSuffix(number.Trim(text), "..")
	if !isOpen {
		return parseRange(name, text)
	}
	start, err := number.ParsePositive("the start of "+name, from)
	return solve.Range{From: start, To: math.MaxInt64}, err
}

// rangesFromFlags parses -n, -k and --max. An omitted range is from 1 to --max,
// or to [game.DefaultMax] if that is also omitted.
func rangesFromFlags(inv *cmdline.Invocation) game.Circles {
	fallback := solve.Range{From: 1, To: cmdline.ParseFlag(inv, maxFlag, game.DefaultMax, number.ParsePositive)}
	return game.Circles{
		N: cmdline.ParseFlag(inv, nRangeFlag, fallback, parseRange),
		K: cmdline.ParseFlag(inv, kRangeFlag, fallback, parseRange),
	}
}

// noSelectors is the selection that results if no flag selects rows. The Store
// rejects it, so callers must use its methods for whole tables instead.
var noSelectors store.Selection

func selectionFromFlags(inv *cmdline.Invocation) store.Selection {
	var fallback solve.Range
	if inv.Has(maxFlag) {
		fallback = solve.Range{From: 1, To: cmdline.ParseFlag(inv, maxFlag, 0, number.ParsePositive)}
	}
	return store.Selection{
		N:      cmdline.ParseFlag(inv, nRangeFlag, fallback, parseOpenRange),
		K:      cmdline.ParseFlag(inv, kRangeFlag, fallback, parseOpenRange),
		Hash:   cmdline.ParseFlag(inv, hashFlag, "", parseHash),
		Length: cmdline.ParseFlag(inv, lengthFlag, solve.Range{}, parseOpenRange),
	}
}

func parseHash(name, text string) (string, error) {
	digits := number.Trim(text)
	if (store.Selection{Hash: digits}).Check() != nil {
		return "", fmt.Errorf("invalid value %s for %s: must be 8 to 64 hexadecimal digits", number.Quote(text), name)
	}
	return digits, nil
}

// countRows returns the number of selected rows. If sel is noSelectors, it
// returns the total number of rows in the given tables.
func countRows(ctx context.Context, s *store.Store, sel store.Selection, tables ...store.Table) (rows int64, _ error) {
	if sel != noSelectors {
		return s.Count(ctx, sel)
	}
	stats, err := s.Stats(ctx)
	for _, table := range tables {
		rows += map[store.Table]int64{store.JosephusTable: stats.JosephusRows, store.PredictTable: stats.PredictRows}[table]
	}
	return rows, err
}
