package main

import (
	"os"

	"github.com/taut/taut/bench/suite"
	"github.com/taut/taut/cmd/taut/benchfile"
)

// drawSaved draws the results in the files that the command line names.
func drawSaved(s settings, suites []suite.Suite) error {
	var results []byte
	for _, path := range s.args {
		saved, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		results = append(results, saved...)
	}
	return draw(s, suites, results)
}

// draw writes the headline chart of results, which are in the format of benchstat.
func draw(s settings, suites []suite.Suite, results []byte) error {
	nanos, err := benchfile.MedianNanos(results)
	if err != nil {
		return err
	}
	headline, err := suite.Headline(suites, s.Procs, nanos)
	if err != nil {
		return err
	}
	return os.WriteFile(s.svg, headline.SVG(), 0o666)
}
