package store

// A sortKey places a row in the order of its table's key, the most significant word
// first. SQLite reads and writes fastest in that order.
type sortKey [2]uint64

// A sortItem is the rank of the row at an index.
type sortItem struct {
	sortKey sortKey
	index   int
}

// radixSort returns the items in order, and keeps the order of equals. It may
// overwrite items.
//
// This radix sort is what lets a batch be deduplicated by sorting: on a million
// small circles it takes a tenth of the time of slices.SortFunc (see
// BenchmarkRadixSort). It skips the bytes that all the ranks share.
func radixSort(items []sortItem) []sortItem {
	var varying sortKey
	for _, item := range items {
		varying[0] |= item.sortKey[0] ^ items[0].sortKey[0]
		varying[1] |= item.sortKey[1] ^ items[0].sortKey[1]
	}
	spare := make([]sortItem, len(items))
	for word := len(varying) - 1; word >= 0; word-- {
		for shift := 0; shift < 64; shift += 8 {
			if byte(varying[word]>>shift) == 0 {
				continue
			}
			var next [256]int // Where the next item with each byte goes.
			for i := range items {
				next[byte(items[i].sortKey[word]>>shift)]++
			}
			start := 0
			for b, count := range next {
				next[b], start = start, start+count
			}
			for i := range items {
				b := byte(items[i].sortKey[word] >> shift)
				spare[next[b]] = items[i]
				next[b]++
			}
			items, spare = spare, items
		}
	}
	return items
}
