package main

import (
	"fmt"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/proto/layout"
)

// checkGenerated fails unless taut will use the generated code. That is not in git, so
// a pull can leave it stale, and its rows would then quietly time the plans.
func checkGenerated() error {
	for format, census := range map[string]func() (int, []string){
		"JSON": encode.Generated.Census, "Protobuf": layout.Generated.Census, "Hessian": plan.Census,
	} {
		if current, stale := census(); current == 0 || len(stale) > 0 {
			return fmt.Errorf("the generated %s code is stale or missing: run 'go generate ./...' in bench/", format)
		}
	}
	return nil
}
