// Taut generates encoders, finds waste, measures the gain on your own types and
// converts payloads. Run "taut help" for its commands.
package main

import (
	"os"

	"github.com/taut/taut/cmd/taut/internal/cli"
)

func main() { os.Exit(cli.Main()) }
