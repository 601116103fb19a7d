package store

// A rank places a row in the order of its table's key, the most significant word
// first. SQLite reads and writes fastest in that order.
type rank [2]uint64

// A ranked is the rank of the row at an index.
type ranked struct {
	rank  rank
	index int
}

// sortByRank returns the items in order, and keeps the order of equals. It may
// overwrite items.
//
// This radix sort is what lets a batch be deduplicated by sorting: on a million
// small circles it takes a tenth of the time of slices.SortFunc (see
// BenchmarkSortByRank). It skips the bytes that all the ranks share.
func sortByRank(items []ranked) []ranked {
	var varying rank
	for _, item := range items {
		varying[0] |= item.rank[0] ^ items[0].rank[0]
		varying[1] |= item.rank[1] ^ items[0].rank[1]
	}
	spare := make([]ranked, len(items))
	for word := len(varying) - 1; word >= 0; word-- {
		for shift := 0; shift < 64; shift += 8 {
			if byte(varying[word]>>shift) == 0 {
				continue
			}
			var next [256]int // Where the next item with each byte goes.
			for i := range items {
				next[byte(items[i].rank[word]>>shift)]++
			}
			start := 0
			for b, count := range next {
				next[b], start = start, start+count
			}
			for i := range items {
				b := byte(items[i].rank[word] >> shift)
				spare[next[b]] = items[i]
				next[b]++
			}
			items, spare = spare, items
		}
	}
	return items
}
