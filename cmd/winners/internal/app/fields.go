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
	hint := "add it, or use --field " + names[0] + "=COLUMN to read another column"
	return question.IntegerField{Field: records.Field{Name: names[0], First: records.Column{Names: names}, Hint: hint, HasFlag: true}}
}

func asFallback(field question.IntegerField) question.IntegerField {
	field.Fallback = true
	return field
}

// newCircleParser returns a kind of question about a circle. Its fields start with n, and then k if it
// has one. Each row may also give its own anchor.
func newCircleParser[Q any](
	inv *cmdline.Invocation, g *game.Josephus, given startSeat, fields []question.IntegerField,
	build func(c game.Circle, values []int64) (Q, error),
) *question.IntegerParser[Q] {
	fields = append(fields, startField, firstOutField)
	applyFieldFlags(inv, fields)
	startIndex := -1 // The field that holds a row's anchor.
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
	if startIndex >= 0 || inv.Has(startFlag, firstOutFlag) { // The user has said where counting starts, so no other column does.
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

// fixedBy has, for a field, the flag that gives it one value in every row.
var fixedBy = map[string]cmdline.Flag{"n": fixedNFlag, "k": fixedKFlag, "seat": fixedSeatFlag}

// replacedBy has, for a field, the flags that make the rows leave it out. Its value is then 0.
var replacedBy = map[string]flags{"k": {stepsFlag}, "turn": {turnsFlag, lastFlag, bySeatFlag}}

// applyFieldFlags applies --field, -n, -k and --seat to some fields.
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
		if field.Fallback && (field.Explicit || field.Flag != "") && !fields[i-1].Explicit { // The user has chosen it.
			field.Fallback, fields[i-1].First = false, records.Column{}
		}
	}
}

// layoutFromFlags reads the layout of a kind of question, by its own flag.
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

// newArrayParser returns where the scores of a batch are, and how they are framed.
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

// parseFieldFlag returns the column that --field gives for each field. A comma starts another
// field only before one word and =, so a column's name may hold one.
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
