package app

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
	"github.com/winners/winners/cmd/winners/internal/game"
	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
	"github.com/winners/winners/store"
)

// This file reads the flags that say where the fields of a batch are.

var (
	fieldFlag = inputGroup.StringFlag("field", "choose the column for each input value as `NAME=COL`, where\n"+
		"COL is a column name or position, such as n=Pupils,k=3").Repeatable()
	fixedNFlag       = gameGroup.StringFlag("n", "use a circle of `N` players")
	fixedKFlag       = gameGroup.StringFlag("k", "eliminate every `K`-th player")
	fixedSeatFlag    = gameGroup.StringFlag("seat", "use seat `S` for every row")
	circleLayoutFlag = cmdline.WithChoices(inputGroup.StringFlag("layout", "read an online judge's input `LAYOUT`: count (the number of\n"+
		"rows comes first) or stream (a row can span several lines)"),
		question.Count, question.Stream)

	nField    = integerField("n", "players", "people")
	kField    = integerField("k", "step")
	turnField = integerField("turn")
	seatField = question.IntegerField{Field: integerField("seat").Field, IsSeat: true}

	// These have no usual names: only --field can place them.
	startField    = question.IntegerField{Field: records.Field{Name: "start"}, IsSeat: true, Optional: true}
	firstOutField = question.IntegerField{Field: records.Field{Name: "first_out"}, IsSeat: true, Optional: true}
)

func integerField(names ...string) question.IntegerField {
	remedy := "add it, or use --field " + names[0] + "=COLUMN to read another column"
	return question.IntegerField{Field: records.Field{Name: names[0], First: records.Column{Names: names}, Hint: remedy, HasFlag: true}}
}

func spare(field question.IntegerField) question.IntegerField {
	field.Fallback = true
	return field
}

// readFields returns a kind of question about a circle. Its fields start with n, and then k if it
// has one. Each row may also give its own anchor.
func readFields[Q any](
	l *cmdline.Invocation, g *game.Josephus, given anchor, fields []question.IntegerField,
	build func(c game.Circle, values []int64) (Q, error),
) *question.IntegerParser[Q] {
	fields = append(fields, startField, firstOutField)
	placeIntegers(l, fields)
	own := -1 // The field that holds a row's anchor.
	for i := len(fields) - 2; i < len(fields); i++ {
		if !fields[i].Explicit {
			continue
		}
		if own >= 0 || l.Has(startFlag, firstOutFlag) {
			l.UsageErrorf("only one of --start, --first-out, --field start and --field first_out can be used")
		}
		own = i
		given.name = fields[i].Name
		g.FirstOut = fields[i].Name == firstOutField.Name
	}
	if own >= 0 || l.Has(startFlag, firstOutFlag) { // The user has said where counting starts, so no other column does.
		fields[len(fields)-2].Optional, fields[len(fields)-1].Optional = false, false
	}
	if g.FirstOut && g.Rule != nil {
		l.UsageErrorf("--steps cannot be used with --field first_out")
	}
	hasK := fields[1].Name == kField.Name
	kind := &question.IntegerParser[Q]{Fields: fields, Layout: readLayout(l, circleLayoutFlag), LineMode: l.Has(linesFlag)}
	kind.Build = func(values []int64) (none Q, _ error) {
		anchor, k := given, int64(0)
		if own >= 0 {
			anchor.seat = values[own]
		}
		if hasK {
			k = values[1]
		}
		c, err := anchor.in(g, values[0], k)
		if err != nil {
			return none, err
		}
		return build(c, values)
	}
	if len(kind.RowFields()) == 0 && !expectsColumn(l) {
		l.UsageErrorf("the flags specify the whole question, so there is nothing to read from the input; " +
			"run the command without batch, or check a column of answers with --expect COLUMN")
	}
	return kind
}

// fixedBy has, for a field, the flag that gives it one value in every row.
var fixedBy = map[string]cmdline.Flag{"n": fixedNFlag, "k": fixedKFlag, "seat": fixedSeatFlag}

// inPlaceOf has, for a field, the flags that make the rows leave it out. Its value is then 0.
var inPlaceOf = map[string]flags{"k": {stepsFlag}, "turn": {turnsFlag, lastFlag, bySeatFlag}}

// placeIntegers applies --field, -n, -k and --seat to some fields.
func placeIntegers(l *cmdline.Invocation, fields []question.IntegerField) {
	var names []string
	for _, field := range fields {
		names = append(names, field.Name)
	}
	columns := readFieldColumns(l, names)
	for i := range fields {
		field := &fields[i]
		if fixed, ok := fixedBy[field.Name]; ok && l.Has(fixed) {
			parse := number.ParsePositive
			if field.IsSeat {
				parse = number.ParseInt
			}
			field.Flag, field.Value = fixed.String(), cmdline.ParseFlag(l, fixed, 0, parse)
		}
		if given := l.Specified(inPlaceOf[field.Name]...); len(given) > 0 {
			field.Flag = given[0].String()
		}
		if column, isPlaced := columns[field.Name]; isPlaced {
			field.Explicit, field.First = true, cmdline.ParseValue(l, fieldFlag.String(), column, parseColumn)
			field.Hint = "check the column passed to --field " + field.Name
		}
		if field.Explicit && field.Flag != "" {
			l.UsageErrorf("%s is specified by both %s and --field; remove one of them", field.Name, field.Flag)
		}
		if field.Fallback && (field.Explicit || field.Flag != "") && !fields[i-1].Explicit { // The user has chosen it.
			field.Fallback, fields[i-1].First = false, records.Column{}
		}
	}
}

// readLayout reads the layout of a kind of question, by its own flag.
func readLayout(l *cmdline.Invocation, f cmdline.Flag) question.Layout {
	layout := cmdline.ParseChoice(l, f, question.Unknown)
	switch {
	case l.Has(linesFlag) && layout != question.Plain && layout != question.Unknown:
		l.UsageErrorf("--lines cannot be used with --layout %s, because it expects one question on each line", layout)
	case l.Has(fieldFlag) && layout == question.Stream:
		l.UsageErrorf("--field cannot be used with --layout stream, because the input has no columns")
	}
	return layout
}

// readScoresField returns where the scores of a batch are, and how they are framed.
func readScoresField(l *cmdline.Invocation) question.ArrayParser {
	kind := question.ArrayParser{Field: question.ScoresField(), LineMode: l.Has(linesFlag), Layout: readLayout(l, layoutFlag)}
	kind.OutputColumn = verdictColumn
	kind.MaxPrinted = store.MaxStoredScores
	field := &kind.Field
	column, isPlaced := readFieldColumns(l, []string{field.Name})[field.Name]
	if !isPlaced {
		return kind
	}
	first, last, isSpan := strings.Cut(column, "..")
	field.Explicit, field.First = true, cmdline.ParseValue(l, fieldFlag.String(), first, parseColumn)
	field.Hint = "check the columns passed to --field scores"
	switch {
	case last != "":
		field.Hint += ": both must exist, and " + number.Quote(first) + " must come before " + number.Quote(last)
		field.Last = cmdline.ParseValue(l, fieldFlag.String(), last, parseColumn)
	case isSpan:
		field.Last.Position = math.MaxInt32
	}
	if field.Last.Position > 0 && field.Last.Position < field.First.Position {
		l.UsageErrorf("invalid range %s for --field scores: the first column must not come after the last", number.Quote(column))
	}
	return kind
}

// readFieldColumns returns the column that --field gives for each field. A comma starts another
// field only before one word and =, so a column's name may hold one.
func readFieldColumns(l *cmdline.Invocation, names []string) map[string]string {
	columns := map[string]string{}
	for _, value := range l.Values(fieldFlag) {
		var last string
		for item := range strings.SplitSeq(value, ",") {
			word, column, isField := strings.Cut(item, "=")
			if last != "" && (!isField || strings.Contains(strings.TrimSpace(word), " ")) {
				columns[last] += "," + item
				continue
			}
			if !isField {
				l.UsageErrorf("invalid value %s for --field: expected NAME=COLUMN, such as --field %s=2", number.Quote(value), names[0])
			}
			last = l.MatchChoice("the field name in --field", strings.ReplaceAll(strings.TrimSpace(word), "-", "_"), names)
			if earlier, twice := columns[last]; twice && earlier != column {
				l.UsageErrorf("--field specifies two different columns for %s; remove one of them", last)
			}
			columns[last] = column
		}
	}
	return columns
}

func parseColumn(flag, text string) (records.Column, error) {
	const lastPosition = 1 << 20
	name := number.Key(text)
	position, err := strconv.Atoi(name)
	switch {
	case name == "" || err == nil && (position < 1 || position > lastPosition):
		return records.Column{}, fmt.Errorf("invalid column %s for %s: must be a column name, or a position counting from 1",
			number.Quote(text), flag)
	case err == nil:
		return records.Column{Position: position}, nil
	}
	return records.Column{Names: []string{name}}, nil
}
