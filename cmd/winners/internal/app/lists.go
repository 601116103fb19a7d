package app

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// This file reads a LIST: items with commas between, or @FILE.

const maxNames = 10_000_000

// A listKind says how the items of a list are read.
type listKind[T any] struct {
	// separators end an item in a file. Of them, only a comma can leave an empty one.
	separators string
	most       int
	parse      func(name, item string) (T, error)
	// doubt, if set, says how the first line of a file, which has so many of its items, may be misread.
	doubt func(items []T, inFirstLine int) string
}

var (
	stepList = listKind[int64]{", \t\r\n", number.MaxList, parseStep, nil}
	cardList = listKind[int64]{stepList.separators, number.MaxList, parseStep, doubtCards}
	nameList = listKind[string]{"\r\n", maxNames, func(name, item string) (string, error) {
		if item == "" {
			return "", fmt.Errorf("%s is empty", name)
		}
		return item, nil
	}, doubtNames}
)

func doubtCards(cards []int64, inFirstLine int) string {
	if inFirstLine == 1 && cards[0] == int64(len(cards)-1) {
		return fmt.Sprintf("is %d, the number of the other cards, and is read as one more; if it is their count, remove it", cards[0])
	}
	return ""
}

func doubtNames(names []string, _ int) string {
	heading, _, hasComma := strings.Cut(names[0], ",")
	switch key := strings.Trim(number.Key(heading), `":`); {
	case key == "name", key == "names":
		return fmt.Sprintf("is %s, and is read as a player; if it is a heading, remove it", number.Quote(names[0]))
	case len(names) == 1 && hasComma:
		return "has commas, and is read as one name; put each name on a line of its own"
	}
	return ""
}

// parseStep reads a step that may count either way.
func parseStep(name, text string) (int64, error) {
	step, err := number.Int(name, text)
	if err == nil && (step == 0 || step == math.MinInt64) {
		err = fmt.Errorf("%s is %d; a step must be from 1 to 2^63-1, or minus that", name, step)
	}
	return step, err
}

// readList reads the list that a flag gives, if it was given.
func readList[T any](l *cmdline.Line, e env, f cmdline.Value, kind listKind[T]) (items []T) {
	if path, isFile := strings.CutPrefix(l.Text(f), "@"); isFile {
		return readFile(l, e, path, func(name string, file io.Reader) ([]T, error) {
			items, first, err := kind.read(f, file)
			if err == nil && kind.doubt != nil && kind.doubt(items, first.items) != "" {
				e.Warnf("%s: line %d %s", name, first.line, kind.doubt(items, first.items))
			}
			return items, err
		})
	}
	for text := range strings.SplitSeq(l.Text(f), ",") {
		if l.Has(f) && l.OK() {
			item, err := kind.item(f, len(items), text)
			items = append(items, item)
			l.Refuse(err)
		}
	}
	return items
}

// item parses the item that follows so many others.
func (k listKind[T]) item(f cmdline.Value, before int, text string) (item T, _ error) {
	if before == k.most {
		return item, fmt.Errorf("%s has more than the limit of %s items", f, humanize.Comma(int64(k.most)))
	}
	item, err := k.parse("", number.Trim(text))
	if err != nil { // Only now is the item's name worth making.
		_, err = k.parse(fmt.Sprintf("item %d of %s", before+1, f), number.Trim(text))
	}
	return item, err
}

// A firstLine is the first line of a file that has items, and how many.
type firstLine struct {
	line  int64
	items int
}

func (k listKind[T]) read(f cmdline.Value, file io.Reader) (items []T, first firstLine, _ error) {
	text, err := records.Text(file)
	if err != nil {
		return nil, first, err
	}
	pieces := bufio.NewScanner(text)
	pieces.Buffer(make([]byte, 1<<16), 1<<16)
	pieces.Split(func(data []byte, atEOF bool) (int, []byte, error) { // Each piece ends with its separator.
		end := bytes.IndexAny(data, k.separators) + 1
		if end == 0 && (!atEOF || len(data) == 0) {
			return 0, nil, nil
		}
		end = cmp.Or(end, len(data))
		return end, data[:end], nil
	})
	const blockItems = 1 << 16
	var blocks [][]T // One growing slice would peak at four times the list's size.
	line, afterItem := int64(1), false
	for before := ""; pieces.Scan(); before = pieces.Text() {
		item, hasComma := pieces.Text(), false
		if strings.Contains(k.separators, ",") {
			item, hasComma = strings.CutSuffix(item, ",")
		}
		if isBlank := number.Trim(item) == ""; !isBlank || hasComma && !afterItem {
			value, err := k.item(f, len(blocks)*blockItems+len(items), item)
			if err != nil {
				return nil, first, &records.Error{Line: line, Err: err}
			}
			if len(items) == blockItems {
				blocks, items = append(blocks, items), make([]T, 0, blockItems)
			}
			items, afterItem = append(items, value), true
			if first.line == 0 || first.line == line {
				first = firstLine{line, first.items + 1}
			}
		}
		afterItem = afterItem && !hasComma
		if strings.HasSuffix(item, "\r") || strings.HasSuffix(item, "\n") && !strings.HasSuffix(before, "\r") {
			line++
		}
	}
	switch {
	case errors.Is(pieces.Err(), bufio.ErrTooLong):
		return nil, first, records.Errorf(line, "an item of %s is longer than the limit of 64 KiB", f)
	case pieces.Err() == nil && items == nil:
		return nil, first, records.Errorf(0, "there are no items for %s", f)
	}
	return slices.Concat(append(blocks, items)...), first, pieces.Err()
}
