//go:build !goexperiment.jsonv2 || !go1.27

package jsonsuite

import "github.com/taut/taut/bench/suite"

// V2 returns no suite: package json/v2 needs Go 1.27.
func V2() []suite.Suite { return nil }
