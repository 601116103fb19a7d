package question

import (
	"fmt"
	"slices"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// Any text can be a name, so a list of known words cannot reliably distinguish
// a player from a header or a summary row. Instead, a line is marked as
// ambiguous if it differs from the others, and the user resolves the ambiguity
// by specifying the number of players.

// A roster contains every line of a file that may be a player.
type roster struct {
	names         []string
	ambiguities   []ambiguity // Sorted by index.
	guessedHeader string      // The first line, if it is only a guessed header. It is not in names.
}

// An ambiguity is a line that may not be a player.
type ambiguity struct {
	index  int // The index in roster.names.
	line   int64
	reason string
}

// A NameCount is the number of names that the user expects a list to have.
type NameCount struct {
	Value  int64  // 0 if the user did not specify it.
	Source string // The argument or flag that specifies it, for use in messages.
}

// players returns the names, with or without the ambiguous lines depending on
// the expected count.
func (r roster) players(count NameCount, notef func(string, ...any)) ([]string, error) {
	n := count.Value
	all := int64(len(r.names))
	others := all - int64(len(r.ambiguities))
	allHaveNames := !slices.ContainsFunc(r.ambiguities, func(a ambiguity) bool { return r.names[a.index] == "" })
	switch {
	case r.guessedHeader != "" && n == all+1:
		return slices.Insert(r.names, 0, r.guessedHeader), nil
	case r.ambiguities == nil, n == all && allHaveNames:
		return r.names, nil
	case n == others && n > 0:
		notef("skipped %s because %s is %d", r.describe(r.ambiguities), count.Source, n)
		return r.withoutAmbiguous(), nil
	}
	first := r.ambiguities[0]
	message := fmt.Sprintf("%s might not be a player, because %s", r.quote(first), first.reason)
	lines := "this line"
	if len(r.ambiguities) > 1 {
		message += " (also ambiguous: " + r.describe(r.ambiguities[1:]) + ")"
		lines = "these lines"
	}
	message += fmt.Sprintf("; specify %s, the number of players: %d to skip %s", count.Source, others, lines)
	if allHaveNames {
		message += fmt.Sprintf(", or %d to keep every line", all)
	}
	return nil, records.Errorf(first.line, "%s", message)
}

func (r roster) isAmbiguous(index int) bool {
	_, found := slices.BinarySearchFunc(r.ambiguities, index, func(a ambiguity, index int) int { return a.index - index })
	return found
}

func (r roster) withoutAmbiguous() []string {
	kept := r.names[:0]
	for i, name := range r.names {
		if !r.isAmbiguous(i) {
			kept = append(kept, name)
		}
	}
	return kept
}

// describe lists ambiguous lines for use in a message.
func (r roster) describe(ambiguities []ambiguity) string {
	const maxShown = 10
	var shown []string
	for _, a := range ambiguities[:min(len(ambiguities), maxShown)] {
		shown = append(shown, fmt.Sprintf("%s on line %d", r.quote(a), a.line))
	}
	if more := len(ambiguities) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(shown, ", ")
}

func (r roster) quote(a ambiguity) string {
	if r.names[a.index] == "" {
		return "the row with no name"
	}
	return number.Quote(r.names[a.index])
}
