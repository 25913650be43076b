//go:build goexperiment.jsonv2 && !go1.27

package settings

import "github.com/taut/taut/internal/json/v2names"

// Of reports that taut does not know the options of the experiment in Go 1.26.
func Of(...v2names.Options) Settings { return Settings{Flags: Unknown} }
