// Package question interprets records as questions, as the items of a list, or as
// submitted answers. Package records handles the syntax of files. This package adds
// the rules that depend on the kind of value that a file contains.
//
// Input that has two plausible meanings is rejected, with a message that explains
// how to resolve the ambiguity.
//
// # Judges' layouts
//
// A [Layout] describes the counts and lengths that an online judge adds to its input:
//
//	plain         Every number is a score. For a single array, all lines are joined.
//	length        A length, then that many scores on any number of lines. A batch
//	              repeats this until the end of the input or a length of 0.
//	count-length  The number of arrays, then each array as in length.
//	count         The number of rows, then the rows.
//	stream        Integers on any number of lines, with one question for each group
//	              of as many integers as there are fields. Not used for arrays.
//
// With length, count-length and stream, a cell that is not a number stops the batch,
// because the rest of the input cannot be grouped. An incomplete last group is an
// invalid row. A count that does not match the number of rows is reported as an
// invalid row at the count's line.
//
// # Questions made of integers
//
// If a question has several fields, a first line with a single non-negative integer
// is recognized as a count, even without a layout. A last row of zeros marks the end
// of the input, unless it is a valid question, is JSON, or also fills the other
// columns of a table.
//
// If a question has only one field, as with -k 2, a count looks like a question. The
// lines 2, 4 and 8 are all answered, but the first is also reported with a
// [CountError], because it equals the number of rows after it. There is no error if
// the file has a header, if the numbers are evenly spaced, or if the last one is 0.
//
// A column named after an optional field, such as start or first_out, stops the batch
// if its first non-empty cell is an integer, because it may be part of the game. The
// user must either map it with --field or specify where counting starts.
//
// # Batches of arrays
//
// If arrays have no brackets and no header, some of their numbers may not be scores.
// Unless the user passes a layout, --field or --lines, these patterns stop the batch:
//
//   - The first row is a single number, which could be a length or a count.
//   - The first row is 0, 1, 2 or a longer such sequence, and the second row has the
//     same length or is one longer. The first row could be a header from pandas.
//   - Every row starts with the count of the numbers after it. This takes two rows
//     if the lengths differ. If they are equal, it takes three rows and a length of
//     at least 2. A length of 10 or more is reported even in a file of one row.
//   - There are at least four rows, and they start with 1, 2, 3, ... or with
//     0, 1, 2, ..., which could be IDs.
//
// The last two patterns are tested on the first 20 rows. Rows are buffered until every
// pattern has been ruled out, but a pipe that goes idle gets its answers meanwhile.
//
// A cell such as "510,633,258" could be one number or three. It is read as a list if
// another of the first 100 rows, such as "7,402,19", shows that commas separate
// scores, and otherwise it is an invalid row. If that other row comes later, it must
// be within 16 MiB. The ambiguous row waits for it even if a pipe is idle, so that the
// answer does not depend on timing. With --lines, the row is invalid immediately.
//
// A row is also invalid if its scores cell contains one number and the next cell
// contains a number in an unnamed column, as in "7,4,9" under "id,scores,". Each
// score may then have its own cell.
//
// [number.List] rejects lists that could contain decimal commas ("1,5 2,5"), thousands
// separators ("1 000 000" or "1,000,2"), a negative number in parentheses ("(4)"), or
// the number of a list item ("1. 4 9").
//
// # A single array
//
// [File.Array] reads the column scores, nums or score. Without a layout, the numbers
// must be on one line, in one column, or in one pair of brackets. It also rejects:
//
//   - A first line that contains only the count of the numbers after it, unless
//     the file is one column with a header or a title.
//   - A single line without brackets whose first number is at least 10 and equals
//     the count of the numbers after it.
//   - A last number that is the nonzero sum of three or more numbers above it, if
//     the file has other columns or that number follows the only blank line.
//
// With any layout, it rejects a row that is labeled Total, Sum, Average or Mean, and
// a row that starts like a comment.
//
// # Names
//
// [File.Names] reads up to 10^7 names from a column of a table, one name per line, a
// single line, or a JSON array. The user can choose any column with --field. By
// default, the column is the first of these that the header has:
//
//  1. "name".
//  2. "names", "player", "student", "pupil" or "姓名".
//  3. A column name that contains "(name)".
//  4. A word for people, such as "Students" or "Participants".
//  5. "First name" or "Prénom", which is joined with "Last name" or "Nom".
//  6. A column name that ends in the word "name", such as "display_name",
//     "Username" or "学生姓名".
//  7. The word for "name" in another language, such as "Nombre", "Имя" or "名前".
//
// Items 3 to 7 are guesses. A guessed header must have a line below it and no player
// above it, and two columns that match the same guess are an error.
//
// These lines are skipped, with a note:
//
//   - A total, such as "Total", "Total: 5", "Average" or "Mean". "Sum" is kept,
//     because it is a surname.
//   - A name that ends in a colon, such as "Front row:".
//   - Canvas's "Points Possible" row, and any rows without a name above it.
//   - In a list without a header, a first line that has a divider below it. The
//     first line is also a title if the list's only blank line follows it, and it
//     differs from at least three other lines in having a digit or an @, as
//     "Class 7b" does.
//
// A comment must start with # and a space. List markers such as "1." or "-" are
// removed if every line has one. In JSON, every string is a player, and an empty,
// null or nested name is an error.
//
// In a list on a single line, names are separated by ",", "，" or "、", and in a file
// also by semicolons or tabs. A name that contains a comma must be quoted, and so
// must the final name if it is the only one that contains "and". In a list of several
// lines, "Fox, Di" is one name. An unquoted line is rejected if it has a semicolon, a
// tab, a comma without a space after it, or two commas, not counting a comma before
// a suffix such as "Jr."
//
// These are also rejected:
//
//   - A single unquoted name that contains spaces, which could be several names.
//   - A second table below the first.
//   - A program's printed output. This is recognized by a first unquoted name that
//     starts with a bracket or a padded index or contains "│" or "=", or by a table
//     whose first divider comes after the first or second name.
//
// # Ambiguous names
//
// The following lines may or may not be players:
//
//   - In a table, rows at the top or the bottom, such as a class average, that are
//     empty in a column that identifies the other rows. A column identifies rows if
//     more than half of them fill it and no value repeats. A column that is mostly
//     numbers qualifies only if the numbers never decrease.
//   - The first row, if the column was chosen by position. It may be a header.
//   - A row that starts like a comment but fills every column, such as "# 1,Ann"
//     under "id,name".
//   - A row that repeats a name of several words, unless the two rows have different
//     email addresses.
//   - In a list without a header, a first line that is followed by the only blank
//     line, equals the number of lines after it, contains a word such as "Student",
//     or appears to be in an encoding other than UTF-8.
//   - In a list without a header, a first line that differs from all of at least
//     three other lines in having a digit, an @ or a list marker, or in being the
//     only single word.
//
// Such lines are an error unless the expected number of players ([NameCount]) resolves
// them. They are all skipped if that number excludes them, and all kept if it
// includes them. A guessed header of one column, such as "Kids", likewise becomes a
// player if the number includes it. Only about the first 200,000 cells of a table
// are compared with each other.
//
// # Implementation
//
//	syntax.go       what each kind of value looks like, for package records
//	integers.go     batches of named integers, such as n and k
//	scores.go       batches of arrays
//	buffer.go       buffering the first arrays, and the meaning of their commas
//	patterns.go     arrays that may contain an ID, a length or a header
//	judge.go        judges' layouts, row counts and final zeros
//	group.go        layouts whose questions span lines
//	file.go         files that contain one list, including steps and cards
//	array.go        a single array, from a file or from arguments
//	total.go        rows that are totals
//	names.go        players' names, and finding their column
//	nameline.go     several names on one line
//	players.go      lines that are not players, and list markers
//	printed.go      recognizing a program's printed output
//	titles.go       titles above names and submitted answers
//	nametable.go    ambiguous rows in a table of names
//	roster.go       resolving ambiguous lines with the number of players
//	submissions.go  submitted answers
package question
