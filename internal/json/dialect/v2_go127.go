//go:build goexperiment.jsonv2 && go1.27

package dialect

const isExperiment = false
