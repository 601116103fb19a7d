package store

// A sortKey orders rows by their table's primary key, with the most significant word
// first. SQLite reads and writes rows fastest in that order.
type sortKey [2]uint64

// A sortItem holds a row's sort key and its index in a slice.
type sortItem struct {
	sortKey sortKey
	index   int
}

// radixSort returns the items sorted by key. The sort is stable, and may overwrite items.
//
// It makes sorting fast enough to use for deduplicating a batch: on a million small
// circles, it takes a tenth of the time of slices.SortFunc (see BenchmarkRadixSort). It
// skips the byte positions at which all keys are equal.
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
			var next [256]int // The output position of the next item with each byte value.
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
