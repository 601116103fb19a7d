package store

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
)

// A Hash is the key of an array: the SHA-256 of its canonical text, such as
// [1,5,2], in decimal with no spaces, plus signs or leading zeros.
type Hash [sha256.Size]byte

// HashScores returns the key under which an array is stored.
func HashScores(scores []int64) Hash {
	var buffer [1024]byte
	digest, text := sha256.New(), append(buffer[:0], '[')
	for i, score := range scores { // A piece at a time: the text may run to gigabytes.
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

// MarshalText writes the hash as [Hash.String] does, so that JSON holds it as a
// string.
func (h Hash) MarshalText() ([]byte, error) {
	return hex.AppendEncode(nil, h[:]), nil
}

// UnmarshalText reads what [Hash.MarshalText] writes.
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

// parseCanonical returns the scores whose canonical text is text, if any has.
func parseCanonical(text string) (scores []int64, ok bool) {
	list, isOpened := strings.CutPrefix(text, "[")
	list, isClosed := strings.CutSuffix(list, "]")
	scores = make([]int64, 0, strings.Count(list, ",")+1)
	for word := range strings.SplitSeq(list, ",") {
		score, err := strconv.ParseInt(word, 10, 64)
		if err != nil || word != "0" && strings.TrimPrefix(word, "-")[0] <= '0' { // A plus sign, or a leading zero.
			return nil, false
		}
		scores = append(scores, score)
	}
	return scores, isOpened && isClosed
}
