package question

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// SplitNames splits a line of comma-separated names. Double quotes protect a
// name that contains a comma or the word "and". Quotes around any other name
// are kept as part of it.
func SplitNames(line string) (names []string, _ error) {
	const commas = ",，、"
	var wasQuoted bool // Whether the most recent name was quoted.
	for rest, more := line, true; more; {
		rest = number.Trim(rest)
		quoted := 0
		if strings.HasPrefix(rest, `"`) {
			quoted = strings.IndexByte(rest[1:], '"') + 1
		}
		end := strings.IndexAny(rest[quoted:], commas)
		more = end >= 0
		name := rest
		if more {
			name = number.Trim(rest[:quoted+end])
			_, size := utf8.DecodeRuneInString(rest[quoted+end:])
			rest = rest[quoted+end+size:]
		}
		needsQuotes := strings.ContainsAny(name, commas) || hasAnd(name)
		wasQuoted = needsQuotes && quoted > 0 && strings.HasSuffix(name, `"`)
		if wasQuoted {
			name = name[1 : len(name)-1]
		}
		if name == "" {
			return nil, fmt.Errorf("name %d is empty", len(names)+1)
		}
		if len(names) == maxNames {
			return nil, errTooManyNames
		}
		names = append(names, name)
	}
	if len(names) == 1 && names[0] == number.Trim(line) && strings.Contains(names[0], " ") {
		return nil, fmt.Errorf("%s could be one name or several; separate the names with commas", number.Quote(line))
	}
	last := len(names) - 1
	if slices.IndexFunc(names, hasAnd) != last || wasQuoted {
		return names, nil
	}
	return nil, fmt.Errorf(`%s could be one name or two; replace "and" with a comma, or put the name in double quotes`,
		number.Quote(names[last]))
}

func hasAnd(name string) bool { return strings.Contains(" "+strings.ToLower(name), " and ") }

// splitLine splits the only line of a file into names. The line may have been
// saved by a spreadsheet, so semicolons and tabs also separate names, and CSV
// quoting is removed. at is the line number to report in errors.
func splitLine(line string, at int64) ([]string, error) {
	names, err := SplitNames(strings.NewReplacer(";", ",", "\t", ",").Replace(line))
	if err != nil {
		return nil, &records.Error{Line: at, Err: err}
	}
	for i, name := range names {
		if len(name) > 2 && strings.HasPrefix(name, `"`) && strings.HasSuffix(name, `"`) {
			names[i] = strings.ReplaceAll(name[1:len(name)-1], `""`, `"`)
		}
	}
	return names, nil
}

// hasSeveralNames reports whether a line has separators that cannot be part of
// a single name. Both "Fox, Di" and "Fox, Di, Jr." are single names.
func hasSeveralNames(line string) bool {
	if !strings.ContainsFunc(line, isNameSeparator) {
		return false
	}
	commas := strings.Count(line, ",")
	if strings.ContainsAny(line, ";\t") || commas > strings.Count(line, ", ") {
		return true
	}
	if endsLikeJr(line) {
		commas--
	}
	return commas+strings.Count(line, "，")+strings.Count(line, "、") > 1
}

func isNameSeparator(r rune) bool {
	return r == ',' || r == ';' || r == '\t' || r == '，' || r == '、'
}

func endsLikeJr(name string) bool {
	last := name[strings.LastIndex(name, ",")+1:]
	suffixes := []string{"jr", "sr", "ii", "iii", "iv", "phd", "md", "esq"}
	return slices.Contains(suffixes, strings.ReplaceAll(number.Key(last), ".", ""))
}
