package store

import (
	"bytes"
	"database/sql/driver"
	"fmt"

	"github.com/winners/winners/solve"
	"github.com/winners/winners/store/internal/pages"
)

// A filter selects the rows of a table by inclusive bounds on its first two
// columns: n and k, or hash and length. The SQL condition, the check of each
// returned row and the range of pages to read are all derived from these bounds.
type filter struct {
	minKey, maxKey driver.Value // Both are int64, or both are []byte.
	second         solve.Range
	all            bool // Whether the filter selects every row.
}

// where returns the filter as an SQL condition on a table, and its arguments.
func (f filter) where(ts *tableSchema) (condition string, args []any) {
	if f.all {
		return "1", nil // Not TRUE, which could be the name of a column that a user added.
	}
	// The plus sign stops SQLite from using an index that a user added.
	condition = fmt.Sprintf("%s BETWEEN ? AND ? AND +%s BETWEEN ? AND ?", ts.columns[0], ts.columns[1])
	return condition, []any{f.minKey, f.maxKey, f.second.From, f.second.To}
}

// matches reports whether the filter selects a row.
func matches[R any](f filter, t storage[R], row *R) bool {
	if f.all {
		return true
	}
	key, second := t.leadingColumns(row)
	if second < f.second.From || second > f.second.To {
		return false
	}
	if n, isInteger := key.(int64); isInteger {
		return f.minKey.(int64) <= n && n <= f.maxKey.(int64)
	}
	return bytes.Compare(f.minKey.([]byte), key.([]byte)) <= 0 && bytes.Compare(key.([]byte), f.maxKey.([]byte)) <= 0
}

// span returns the bounds on the first column, which determine the pages to check.
func (f filter) span() pages.Span {
	if low, isInteger := f.minKey.(int64); isInteger {
		return pages.Span{Min: pages.Integer(low), Max: pages.Integer(f.maxKey.(int64))}
	}
	return pages.Span{Min: f.minKey.([]byte), Max: f.maxKey.([]byte)}
}

// box returns the bounds of a filter whose key is an integer.
func (f filter) box() pages.Box {
	return pages.Box{Min: [2]int64{f.minKey.(int64), f.second.From}, Max: [2]int64{f.maxKey.(int64), f.second.To}}
}
