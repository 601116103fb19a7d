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

// This file parses the flags that specify where to find each field in the rows
// of a batch.

var (
	fieldFlag = inputGroup.StringFlag("field", "choose an input column by name or position, as `NAME=COL`:\n"+
		"n=Pupils for circles, or scores=s1..s4 for arrays").Repeatable()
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

	// These fields have no default column names, so they are read only with --field.
	startField    = question.IntegerField{Field: records.Field{Name: "start"}, IsSeat: true, Optional: true}
	firstOutField = question.IntegerField{Field: records.Field{Name: "first_out"}, IsSeat: true, Optional: true}
)

func integerField(names ...string) question.IntegerField {
	hint := "add it, or use --field " + names[0] + "=COLUMN to read another column"
	return question.IntegerField{Field: records.Field{Name: names[0], First: records.Column{Names: names}, Hint: hint, HasFlag: true}}
}

func asFallback(field question.IntegerField) question.IntegerField {
	field.Fallback = true
	return field
}

// newCircleParser returns a parser for questions about a circle. The first
// field must be n, followed by k if the question has one. Each row may also
// specify its own start seat, which replaces given.
func newCircleParser[Q any](
	inv *cmdline.Invocation, g *game.Josephus, given startSeat, fields []question.IntegerField,
	build func(c game.Circle, values []int64) (Q, error),
) *question.IntegerParser[Q] {
	fields = append(fields, startField, firstOutField)
	applyFieldFlags(inv, fields)
	startIndex := -1 // The index of the field that has each row's start seat, if any.
	for i := len(fields) - 2; i < len(fields); i++ {
		if !fields[i].Explicit {
			continue
		}
		if startIndex >= 0 || inv.Has(startFlag, firstOutFlag) {
			inv.UsageErrorf("only one of --start, --first-out, --field start and --field first_out can be used")
		}
		startIndex = i
		given.name = fields[i].Name
		g.FirstOut = fields[i].Name == firstOutField.Name
	}
	if startIndex >= 0 || inv.Has(startFlag, firstOutFlag) {
		// The user has specified where counting starts, so other columns with these
		// names can be ignored.
		fields[len(fields)-2].Optional, fields[len(fields)-1].Optional = false, false
	}
	if g.FirstOut && g.Rule != nil {
		inv.UsageErrorf("--steps cannot be used with --field first_out")
	}
	hasK := fields[1].Name == kField.Name
	parser := &question.IntegerParser[Q]{Fields: fields, Layout: layoutFromFlags(inv, circleLayoutFlag), LineMode: inv.Has(linesFlag)}
	parser.Build = func(values []int64) (none Q, _ error) {
		start, k := given, int64(0)
		if startIndex >= 0 {
			start.seat = values[startIndex]
		}
		if hasK {
			k = values[1]
		}
		c, err := start.circle(g, values[0], k)
		if err != nil {
			return none, err
		}
		return build(c, values)
	}
	if len(parser.RowFields()) == 0 && !checksColumn(inv) {
		inv.UsageErrorf("the flags specify the whole question, so there is nothing to read from the input; " +
			"run the command without batch, or check a column of answers with --expect COLUMN")
	}
	return parser
}

// fixedBy maps a field to the flag that sets its value for every row.
var fixedBy = map[string]cmdline.Flag{"n": fixedNFlag, "k": fixedKFlag, "seat": fixedSeatFlag}

// replacedBy maps a field to the flags that make it unnecessary. If one of them
// is specified, the rows omit the field, and its value is 0.
var replacedBy = map[string]flags{"k": {stepsFlag}, "turn": {turnsFlag, lastFlag, bySeatFlag}}

// applyFieldFlags applies --field, -n, -k and --seat to fields.
func applyFieldFlags(inv *cmdline.Invocation, fields []question.IntegerField) {
	var names []string
	for _, field := range fields {
		names = append(names, field.Name)
	}
	columns := parseFieldFlag(inv, names)
	for i := range fields {
		field := &fields[i]
		if fixed, ok := fixedBy[field.Name]; ok && inv.Has(fixed) {
			parse := number.ParsePositive
			if field.IsSeat {
				parse = number.ParseInt
			}
			field.Flag, field.Value = fixed.String(), cmdline.ParseFlag(inv, fixed, 0, parse)
		}
		if given := inv.Specified(replacedBy[field.Name]...); len(given) > 0 {
			field.Flag = given[0].String()
		}
		if column, isExplicit := columns[field.Name]; isExplicit {
			field.Explicit, field.First = true, cmdline.ParseValue(inv, fieldFlag.String(), column, parseColumn)
			field.Hint = "check the column passed to --field " + field.Name
		}
		if field.Explicit && field.Flag != "" {
			inv.UsageErrorf("%s is specified by both %s and --field; remove one of them", field.Name, field.Flag)
		}
		if field.Fallback && (field.Explicit || field.Flag != "") && !fields[i-1].Explicit {
			// The user chose the fallback field, so do not read the field before it.
			field.Fallback, fields[i-1].First = false, records.Column{}
		}
	}
}

// layoutFromFlags returns the layout that f specifies, and checks that it can
// be used with the other flags.
func layoutFromFlags(inv *cmdline.Invocation, f cmdline.Flag) question.Layout {
	layout := cmdline.ParseChoice(inv, f, question.Unknown)
	switch {
	case inv.Has(linesFlag) && layout != question.Plain && layout != question.Unknown:
		inv.UsageErrorf("--lines cannot be used with --layout %s, because it expects one question on each line", layout)
	case inv.Has(fieldFlag) && layout == question.Stream:
		inv.UsageErrorf("--field cannot be used with --layout stream, because the input has no columns")
	}
	return layout
}

// newArrayParser returns a parser for arrays that uses the columns and the
// layout that the flags specify.
func newArrayParser(inv *cmdline.Invocation) question.ArrayParser {
	parser := question.ArrayParser{Field: question.ScoresField(), LineMode: inv.Has(linesFlag), Layout: layoutFromFlags(inv, layoutFlag)}
	parser.OutputColumn = verdictColumn
	parser.MaxPrinted = store.MaxStoredScores
	field := &parser.Field
	column, isExplicit := parseFieldFlag(inv, []string{field.Name})[field.Name]
	if !isExplicit {
		return parser
	}
	first, last, isSpan := strings.Cut(column, "..")
	field.Explicit, field.First = true, cmdline.ParseValue(inv, fieldFlag.String(), first, parseColumn)
	field.Hint = "check the columns passed to --field scores"
	switch {
	case last != "":
		field.Hint += ": both must exist, and " + number.Quote(first) + " must come before " + number.Quote(last)
		field.Last = cmdline.ParseValue(inv, fieldFlag.String(), last, parseColumn)
	case isSpan:
		field.Last.Position = math.MaxInt32
	}
	if field.Last.Position > 0 && field.Last.Position < field.First.Position {
		inv.UsageErrorf("invalid range %s for --field scores: the first column must not come after the last", number.Quote(column))
	}
	return parser
}

// parseFieldFlag returns the column that --field specifies for each field. A
// comma starts a new field only if it is followed by one word and "=", so a
// column name may contain commas.
func parseFieldFlag(inv *cmdline.Invocation, names []string) map[string]string {
	columns := map[string]string{}
	for _, value := range inv.Values(fieldFlag) {
		var last string
		for item := range strings.SplitSeq(value, ",") {
			word, column, isField := strings.Cut(item, "=")
			if last != "" && (!isField || strings.Contains(strings.TrimSpace(word), " ")) {
				columns[last] += "," + item
				continue
			}
			if !isField {
				inv.UsageErrorf("invalid value %s for --field: expected NAME=COLUMN, such as --field %s=2", number.Quote(value), names[0])
			}
			last = inv.MatchChoice("the field name in --field", strings.ReplaceAll(strings.TrimSpace(word), "-", "_"), names)
			if earlier, twice := columns[last]; twice && earlier != column {
				inv.UsageErrorf("--field specifies two different columns for %s; remove one of them", last)
			}
			columns[last] = column
		}
	}
	return columns
}

func parseColumn(flag, text string) (records.Column, error) {
	const maxPosition = 1 << 20
	name := number.Key(text)
	position, err := strconv.Atoi(name)
	switch {
	case name == "" || err == nil && (position < 1 || position > maxPosition):
		return records.Column{}, fmt.Errorf("invalid column %s for %s: must be a column name, or a position counting from 1",
			number.Quote(text), flag)
	case err == nil:
		return records.Column{Position: position}, nil
	}
	return records.Column{Names: []string{name}}, nil
}
