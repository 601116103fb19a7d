package batch

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A keptColumn is a column of the input.
type keptColumn struct {
	name  string
	field string // The field that it holds, if any.
}

// inputColumns returns the columns of a record. One with no name is called by its field,
// or else by its position.
func inputColumns(r *records.Record) []keptColumn {
	width := len(r.Names)
	if r.Names == nil && r.Err == nil {
		width = len(r.Cells)
	}
	for _, span := range r.Spans {
		width = max(width, span.From+1)
	}
	columns := make([]keptColumn, width)
	for i := range columns {
		c := &columns[i]
		if span := r.SpanAt(i); span != nil && span.To == span.From+1 && span.Name != question.SubmissionField {
			c.field = span.Name
		}
		if i < len(r.Names) && number.Trim(r.Names[i]) != "" {
			c.name = r.Names[i]
		} else {
			c.name = cmp.Or(c.field, fmt.Sprintf("column_%d", i+1))
		}
	}
	return columns
}

// A columnIndex finds the columns of a record, each at most once.
type columnIndex struct {
	used  []bool
	byKey map[columnKey][]int
}

// A columnKey is one way in which two columns may be the same.
type columnKey struct {
	kind int
	text string
}

// keys returns the closest first: the very name, that name in another case, and the field.
func (c keptColumn) keys() []columnKey {
	keys := []columnKey{{0, c.name}, {1, number.Key(c.name)}, {2, c.field}}
	if c.field == "" {
		return keys[:2]
	}
	return keys
}

func indexColumns(columns []keptColumn, used []bool) columnIndex {
	index := columnIndex{used, map[columnKey][]int{}}
	for i, column := range columns {
		for _, key := range column.keys() {
			index.byKey[key] = append(index.byKey[key], i)
		}
	}
	return index
}

// find returns the place of the first column that stands for wanted and is not yet used, or -1.
func (x columnIndex) find(wanted keptColumn) int {
	for _, key := range wanted.keys() {
		for indexes := x.byKey[key]; len(indexes) > 0; indexes = indexes[1:] {
			if !x.used[indexes[0]] {
				x.byKey[key] = indexes
				return indexes[0]
			}
		}
		delete(x.byKey, key)
	}
	return -1
}

// keptColumns find the kept columns among the cells of each record.
type keptColumns struct {
	columns []keptColumn
	cells   []int // For each of them, its index in the last record followed, or -1.

	others []int // The cells of that record that are none of them.

	header *records.Header
	width  int
}

// isBound reports whether a record has the same columns as the last.
func (k *keptColumns) isBound(r *records.Record) bool {
	return r.Header == k.header && (r.Names != nil || len(r.Cells) == k.width)
}

// checkNoneDropped returns the error of a record that has a value in a column which is not kept, or nil.
func (k *keptColumns) checkNoneDropped(r *records.Record) error {
	k.bind(r)
	for _, i := range k.others {
		if text, _ := r.Cell(i); text != "" {
			return fmt.Errorf("cannot keep the column %s, because the first row does not have it; "+
				"list the columns to print with --columns, or use --format jsonl",
				number.Quote(inputColumns(r)[i].name))
		}
	}
	return nil
}

func (k *keptColumns) bind(r *records.Record) {
	if k.columns == nil || k.isBound(r) {
		return
	}
	k.header, k.width, k.cells, k.others = r.Header, len(r.Cells), k.cells[:0], nil
	present := inputColumns(r)
	used := make([]bool, len(present))
	index := sync.OnceValue(func() columnIndex { return indexColumns(present, used) })
	for i, column := range k.columns {
		if i >= len(present) || used[i] || present[i] != column { // Most are where they were.
			i = index().find(column)
		}
		k.cells = append(k.cells, i)
		if i >= 0 {
			used[i] = true
		}
	}
	for i := range present {
		if !used[i] {
			k.others = append(k.others, i)
		}
	}
}
