//go:build !go1.27 || !goexperiment.jsonv2

package methods

import "github.com/taut/taut/bench/jsonsuite/corpus"

var v2Cases []corpus.Case
