// Package migrations embeds the schema of the cache, as numbered SQL files.
//
// Running the first N files, in order, gives schema version N. Package store
// runs them when it opens a cache for writing.
package migrations

import "embed"

// FS holds the files, named 0001_name.sql and so on.
//
//go:embed *.sql
var FS embed.FS
