package app

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/winners/winners/cmd/winners/internal/number"
	"github.com/winners/winners/cmd/winners/internal/question"
	"github.com/winners/winners/cmd/winners/internal/records"
)

// This file reads the flags that say where the fields of a batch are.

var (
	fieldFlag     = listFlag{declaration{name: "field", help: "read a field from a column, by its name or its position from 1: `NAME=COLUMN,...`"}}
	fixedNFlag    = newValue("n", "give every row `N` players")
	fixedKFlag    = newValue("k", "give every row the step `K`")
	fixedSeatFlag = newValue("seat", "give every row the seat `S`")

	nField    = integerField("n", "players", "people")
	kField    = integerField("k", "step")
	turnField = integerField("turn")
	seatField = question.Integer{Field: integerField("seat").Field, IsSeat: true}

	// These have no usual names: only --field can place them.
	startField    = question.Integer{Field: records.Field{Name: "start"}, IsSeat: true}
	firstOutField = question.Integer{Field: records.Field{Name: "first_out"}, IsSeat: true}
)

func integerField(names ...string) question.Integer {
	return question.Integer{Field: records.Field{Name: names[0], First: records.Column{Names: names}}}
}

func spare(field question.Integer) question.Integer {
	field.Spare = true
	return field
}

// seatedFields returns a kind of question that has the given fields, of which n is the
// first, and a seating that each row may have a say in.
func seatedFields[Q any](c batchCall, fields []question.Integer, build func(values []int64, seats seating) (Q, error)) (question.Kind[Q], error) {
	seats, err := c.seating()
	if err != nil {
		return nil, err
	}
	fields = append(fields, startField, firstOutField)
	if err := c.placeIntegers(fields); err != nil {
		return nil, err
	}
	anchor := slices.IndexFunc(fields, func(f question.Integer) bool { return f.Placed && (f.Name == "start" || f.Name == "first_out") })
	if anchor >= 0 && (seats.flag != "" || fields[len(fields)-2].Placed && fields[len(fields)-1].Placed) {
		return nil, usagef("give only one of --start, --first-out, and the fields start and first_out")
	}
	kind := &question.Integers[Q]{Fields: fields, Lines: c.on(linesFlag), Build: func(values []int64) (none Q, err error) {
		own := seats
		if anchor >= 0 {
			own.flag, own.firstOut = fields[anchor].Name, anchor == len(fields)-1
			own.anchor, err = own.place(values[0], own.flag, values[anchor])
		} else {
			err = own.check(values[0])
		}
		if err != nil {
			return none, err
		}
		return build(values, own)
	}}
	if len(kind.Options().Fields) == 0 {
		return nil, usagef("the flags give every field, so nothing is left to read; ask winners %s instead", strings.TrimPrefix(c.asked, "batch "))
	}
	return kind, nil
}

// placeIntegers applies --field, -n, -k and --seat to some fields.
func (c batchCall) placeIntegers(fields []question.Integer) error {
	var names []string
	for _, field := range fields {
		names = append(names, field.Name)
	}
	columns, err := c.fieldColumns(names)
	if err != nil {
		return err
	}
	for i := range fields {
		field := &fields[i]
		fixed, canBeFixed := map[string]valueFlag{"n": fixedNFlag, "k": fixedKFlag, "seat": fixedSeatFlag}[field.Name]
		column, isPlaced := columns[field.Name]
		switch isFixed := canBeFixed && c.has(fixed); {
		case isFixed && isPlaced:
			return usagef("%s is given by both %s and --field; leave out one", field.Name, fixed)
		case isFixed && field.IsSeat:
			field.Flag = fixed.String()
			field.Value, err = number.Int(field.Flag, c.value(fixed))
		case isFixed:
			field.Flag = fixed.String()
			field.Value, err = number.Positive(field.Flag, c.value(fixed))
		case isPlaced:
			field.Placed = true
			field.First, err = parseColumn(column)
		}
		if err != nil {
			return usage(err)
		}
		if field.Spare && (field.Placed || field.Flag != "") && !fields[i-1].Placed { // The user has chosen it.
			field.Spare, fields[i-1].First = false, records.Column{}
		}
	}
	return nil
}

// scoresField returns where the scores of a batch are, and how they are framed.
func (c batchCall) scoresField() (kind question.Scores, err error) {
	kind = question.Scores{Field: question.ScoresField(), Lines: c.on(linesFlag)}
	if kind.Layout, err = choice(c.call, layoutFlag, question.Unknown, layouts); err != nil {
		return kind, err
	}
	if kind.Lines && kind.Layout.HasLengths() {
		return kind, usagef("--lines takes one array on each line, so it cannot be used with --layout %s", kind.Layout)
	}
	columns, err := c.fieldColumns([]string{kind.Field.Name})
	column, isPlaced := columns[kind.Field.Name]
	if err != nil || !isPlaced {
		return kind, err
	}

	field := &kind.Field
	first, last, isSpan := strings.Cut(column, "..")
	field.Placed = true
	if field.First, err = parseColumn(first); err != nil || !isSpan {
		return kind, err
	}
	field.Last.Position = math.MaxInt32
	if last != "" {
		field.Last, err = parseColumn(last)
	}
	if err == nil && field.Last.Position > 0 && field.Last.Position < field.First.Position {
		err = usagef("--field scores=%s runs backwards", column)
	}
	return kind, err
}

// fieldColumns returns the column that --field gives for each field. A comma starts another
// field only before NAME=, so a column's name may hold one.
func (c batchCall) fieldColumns(names []string) (map[string]string, error) {
	columns := map[string]string{}
	for _, value := range c.values(fieldFlag) {
		var last string
		for item := range strings.SplitSeq(value, ",") {
			word, column, isField := strings.Cut(item, "=")
			if !isField && last != "" {
				columns[last] += "," + item
				continue
			}
			if !isField {
				return nil, usagef("--field is %s; write it as NAME=COLUMN, as in --field %s=2", quote(value), names[0])
			}
			name, err := oneOf("a field of "+c.asked, strings.ReplaceAll(strings.TrimSpace(word), "-", "_"), names)
			if _, twice := columns[name]; twice || err != nil {
				return nil, cmp.Or(err, usagef("--field gives %s twice", name))
			}
			columns[name], last = column, name
		}
	}
	return columns, nil
}

func parseColumn(text string) (records.Column, error) {
	const lastPosition = 1 << 20
	name := number.Key(text)
	position, err := strconv.Atoi(name)
	switch {
	case name == "" || err == nil && (position < 1 || position > lastPosition):
		return records.Column{}, usagef("--field gives the column %s; it must be a name, or a position from 1", quote(text))
	case err == nil:
		return records.Column{Position: position}, nil
	}
	return records.Column{Names: []string{name}}, nil
}
