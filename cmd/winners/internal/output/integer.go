package output

import "strconv"

// appendInt is equivalent to strconv.AppendInt in base 10. Most cells have at
// most four digits. strconv copies those through its own buffer, and appending
// them directly takes less than half the time (see BenchmarkAppendInt).
func appendInt(text []byte, value int64) []byte {
	if value < 0 || value > 9999 {
		return strconv.AppendInt(text, value, 10)
	}
	high, low := byte(uint32(value)/100), byte(uint32(value)%100)
	switch {
	case value >= 1000:
		return append(text, '0'+high/10, '0'+high%10, '0'+low/10, '0'+low%10)
	case value >= 100:
		return append(text, '0'+high, '0'+low/10, '0'+low%10)
	case value >= 10:
		return append(text, '0'+low/10, '0'+low%10)
	default:
		return append(text, '0'+low)
	}
}
