package store

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Hash identifies an array of scores in the cache. It is the SHA-256 hash of the
// array's canonical text, such as [1,5,2], in which the scores are written in decimal
// without spaces, plus signs or leading zeros.
type Hash [sha256.Size]byte

// HashScores returns the hash under which an array of scores is stored.
func HashScores(scores []int64) Hash {
	var buffer [1024]byte
	digest, text := sha256.New(), append(buffer[:0], '[')
	for i, score := range scores { // Hash the text in pieces, because it can be gigabytes long.
		text = appendScore(text, i, score)
		if len(text) > len(buffer)-len(",-9223372036854775808]") {
			digest.Write(text)
			text = text[:0]
		}
	}
	digest.Write(append(text, ']'))
	return Hash(digest.Sum(text[:0]))
}

// String returns the hash in lower-case hexadecimal.
func (h Hash) String() string {
	return hex.EncodeToString(h[:])
}

// MarshalText implements [encoding.TextMarshaler]. It encodes the hash as 64 lower-case
// hexadecimal digits, so a Hash appears in JSON as a string.
func (h Hash) MarshalText() ([]byte, error) {
	return hex.AppendEncode(nil, h[:]), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler]. The text must consist of 64
// hexadecimal digits.
func (h *Hash) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(h)) {
		return fmt.Errorf("hash has %d digits, but must have %d", len(text), hex.EncodedLen(len(h)))
	}
	_, err := hex.Decode(h[:], text)
	return err
}

func appendScore(text []byte, index int, score int64) []byte {
	if index > 0 {
		text = append(text, ',')
	}
	return strconv.AppendInt(text, score, 10)
}

func canonicalText(scores []int64) string {
	text := append(make([]byte, 0, 256), '[')
	for i, score := range scores {
		text = appendScore(text, i, score)
	}
	return string(append(text, ']'))
}

// parseCanonical parses the canonical text of an array. It returns false if text is in
// any other form.
func parseCanonical(text string) (scores []int64, ok bool) {
	rest, ok := strings.CutPrefix(text, "[")
	scores = make([]int64, 0, strings.Count(text, ",")+1)
	for ok {
		var score int64
		score, rest, ok = cutCanonicalInt(rest)
		scores = append(scores, score)
		if ok && rest == "]" {
			return scores, true
		}
		if ok {
			rest, ok = strings.CutPrefix(rest, ",")
		}
	}
	return nil, false
}

// cutCanonicalInt parses the integer at the start of text, which must be written
// as [strconv.FormatInt] writes it. It is several times as fast as finding the end
// of the integer and calling [strconv.ParseInt].
func cutCanonicalInt(text string) (value int64, rest string, ok bool) {
	const maxDigits = 19 // 19 digits cannot overflow a uint64.
	digits, isNegative := strings.CutPrefix(text, "-")
	var magnitude uint64
	n := 0
	for ; n < len(digits) && digits[n]-'0' <= 9; n++ {
		magnitude = 10*magnitude + uint64(digits[n]-'0')
	}
	if n == 0 || n > maxDigits || digits[0] == '0' && (n > 1 || isNegative) {
		return 0, "", false
	}
	if isNegative {
		return -int64(magnitude), digits[n:], magnitude <= -math.MinInt64
	}
	return int64(magnitude), digits[n:], magnitude <= math.MaxInt64
}
