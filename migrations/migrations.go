// Package migrations embeds the schema of the cache as numbered SQL files. Running the
// first N files in order produces schema version N.
//
// Package store runs all of the files when it creates a cache. An existing cache
// is migrated only when rows must be stored or repaired, not when it is opened or
// read. The Precompute and Merge methods, and Verify with the Fix option, always
// migrate. A method such as Store.Josephus that has a new answer to store
// attempts the migration for up to 1.5 seconds if the file is no larger than 32
// MiB, and otherwise reports store.ErrOlder as a warning.
package migrations

import "embed"

// FS contains the migration files. Each is named after the schema version that it
// produces, as in 0001_tables.sql.
//
//go:embed *.sql
var FS embed.FS
