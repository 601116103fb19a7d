package batch

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// A keptColumn is an input column that can be copied to the output.
type keptColumn struct {
	name  string
	field string // The name of the field in this column, if any.
}

// inputColumns returns the columns of a record. A column without a name is
// named after its field, or after its position if it has no field.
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

// A columnIndex looks up the columns of a record, skipping those that are already used.
type columnIndex struct {
	used  []bool
	byKey map[columnKey][]int
}

// A columnKey identifies a column for one kind of comparison.
type columnKey struct {
	kind int
	text string
}

// keys returns the keys that can match c, from the best to the worst: the exact
// name, the name ignoring case, and the field.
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

// find returns the index of the first unused column that matches wanted, or -1.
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

// keptColumns maps the input columns that are being printed to the cells of a
// record. The mapping is recomputed by bind when the record's columns change.
type keptColumns struct {
	columns []keptColumn
	cells   []int // For each column, the index of its cell in the bound record, or -1.

	others []int // The indexes of the bound record's cells that are not printed.

	header *records.Header
	width  int
}

// isBound reports whether the current mapping applies to r.
func (k *keptColumns) isBound(r *records.Record) bool {
	return r.Header == k.header && (r.Names != nil || len(r.Cells) == k.width)
}

// checkNoneDropped returns an error if r has a value in a column that is not printed.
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
		// Most columns are in the same position, so search only for the others.
		if i >= len(present) || used[i] || present[i] != column {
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
