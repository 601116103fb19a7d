// Winners solves Josephus and Predict the Winner exactly, through a SQLite cache.
//
// Run winners --help for the commands.
package main

import (
	"os"

	"github.com/winners/winners/cmd/winners/internal/app"
)

func main() {
	os.Exit(app.Program().Main(os.Args[1:]))
}
