package number

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestValidNumbers(t *testing.T) {
	for want, spellings := range map[int64][]string{
		0:  {"0", "-0", "0.000", "0e999999999", "0^5", "0E+20"},
		5:  {"5", "+5", "05", "5.0", "5.00", "5.", "５", " 5\u00a0", "50e-1", "5E+00", "0.5e1", "2^2+1"},
		-5: {"-5", "−5", "－５", "-5.0", "-2^2-1"},
		1e6: {
			"1e6", "1E6", "10^6", "10**6", "1_000_000", "1,000,000", "1.000.000", "1'000'000",
			"1\u00a0000\u00a0000", "1\u202f000\u202f000", "1,000,000.00", "1.0E+06", "1000000.000",
		},
		1000:             {"1,000", "1_000"},
		1500:             {"1.5E+03", "1.500e3"},
		1e9 + 7:          {"1e9+7", "10^9+7", "1e+9+7"},
		1e11 - 1:         {"9.9999999999E+10"},
		1e12:             {"1e12", "1.000000000000E+12"},
		1<<53 + 1:        {"9007199254740993", "9.007199254740993e15"},
		math.MaxInt64:    {"2^63-1", "9223372036854775807", "9,223,372,036,854,775,807"},
		-math.MaxInt64:   {"-2^63+1"},
		1:                {"1^999999999999999999999", "7^0"},
		1234567890123456: {"0000000001234567890123456"},
	} {
		for _, text := range spellings {
			if got, err := ParseInt("n", text); got != want || err != nil {
				t.Errorf("Int(%q) = %d, %v; want %d", text, got, err, want)
			}
		}
	}
}

func TestInvalidNumbers(t *testing.T) {
	for cause, spellings := range map[string][]string{
		"whole number": {
			"2.5", ".5", "1e-3", "NaN", "n/a", "#REF!", "2026-03-01", "1-500", "5+2", "1,00", "5,0", "1 000", "1_0",
			"1,000_000", "0,000", "--5", "-", ".", "e5", "1e", "2^", "^2", "2^-1", "2.5^2", "0^0", "2^3^2", "2*3",
			"1e3+1+1", "1e3x", "0x10", "1,000e3", "5\xff", "٥", strings.Repeat("x", 1e5),
		},
		"is empty":     {"", " "},
		"1 or 1000":    {"1.000"},
		"1.5 or 1500":  {"1.500"},
		"spreadsheet":  {"1.23457E+17", "1E+12", "1e+11", "1.5E+20"},
		"limit of 2^6": {"2^63", "9223372036854775808", "1e19", "9^999999999", "1e999999999", strings.Repeat("7", 1e5)},
	} {
		for _, text := range spellings {
			_, err := ParseInt("n", text)
			if err == nil || !strings.Contains(err.Error(), cause) || len(err.Error()) > 200 {
				t.Errorf("Int(%s) gives %v; want a short error with %q", Quote(text), err, cause)
			}
		}
	}
}

func TestWhatACommaMeansDependsOnTheFile(t *testing.T) {
	const refused = -1
	for text, want := range map[string][3]int64{ // Standard, Tabbed, semicolons.
		"5,0":       {refused, 5, 5},
		"5,5":       {refused, refused, refused},
		"1,000":     {1000, 1000, refused},
		"1,000,000": {1e6, 1e6, 1e6},
		"1.000,00":  {refused, 1000, 1000},
		"1234,000":  {refused, 1234, 1234},
		"1,5E+03":   {refused, 1500, 1500},
	} {
		for how, want := range want {
			got, err := parseInt(text, Notation(how))
			if err != nil {
				got = refused
			}
			if got != want {
				t.Errorf("%q in notation %d is %d (%v), want %d", text, how, got, err, want)
			}
		}
	}
}

func TestAPointInJSONMarksOnlyDecimals(t *testing.T) {
	_, fraction := JSON.ParseInt("n", "1.500")
	_, rounded := JSON.ParseInt("n", "1.23457e+18")
	if got, err := JSON.ParseInt("n", "5.000"); got != 5 || err != nil || fraction == nil || rounded == nil {
		t.Errorf("5.000 is %d, %v; or a fraction or a rounded number was read", got, err)
	}
}

func TestTheLimitOfBigNumbers(t *testing.T) {
	for _, text := range []string{"1e1000", "10^1000", "1" + strings.Repeat("0", 1000)} {
		if got, err := ParseBig("n", text); err != nil || got.Cmp(powerOfTen(1000)) != 0 {
			t.Errorf("%s is not read as 10^1000: %v", Quote(text), err)
		}
	}
	for _, text := range []string{"1e1000+1", "1e1001", "2^3322", "3^4000"} {
		if _, err := ParseBig("n", text); !errors.Is(err, errBigRange) {
			t.Errorf("%q gives %v, want the limit", text, err)
		}
	}
}

func TestEveryInt64ReadsBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		want := int64(r.Uint64()) >> r.IntN(64)
		if got, err := parseInt(strconv.FormatInt(want, 10), Standard); got != want || err != nil {
			t.Fatalf("%d is read as %d, %v", want, got, err)
		}
	}
}

// FuzzNumber checks the fast path against the full parser, and the full parser
// against math/big on the forms that both read.
func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"5", "-05", "5.0", "1.5E+03", "2^63-1", "1,000", "1.000", "４１", "1e-3", "9^999999999"} {
		f.Add(seed, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, mode uint8) {
		how := Notation(mode % 4)
		small, smallErr := parseInt(text, how)
		large, largeErr := parseBig(text, how)
		if fits := largeErr == nil && large.IsInt64(); fits != (smallErr == nil) || fits && large.Int64() != small {
			t.Fatalf("%q is %d, %v by the fast path, but %v, %v in full", text, small, smallErr, large, largeErr)
		}
		if largeErr != nil || large.Sign() == 0 || strings.Trim(text, "0123456789+-.eE") != "" {
			return
		}
		if exact, ok := new(big.Rat).SetString(text); ok && exact.Cmp(new(big.Rat).SetInt(large)) != 0 {
			t.Fatalf("%q is read as %v, but is %v", text, large, exact)
		}
	})
}
