package harness

import (
	"bytes"
	"context"
	"os"
	"runtime/pprof"
	"time"

	"github.com/taut/taut/internal/measure"
)

// profileSlices is for how many slices the slowest library of a row is profiled.
const profileSlices = 40

type profiledRow struct {
	Row
	tasks  []measure.Task
	values int // that a task goes through
}

// writeProfile gives all libraries of a row the same number of calls, so that
// their widths in a flame graph compare. The slowest takes about length.
func writeProfile(path string, rows []profiledRow, length time.Duration) error {
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return err
	}
	for _, row := range rows {
		slowest := 1.0
		for _, e := range row.Entries {
			slowest = max(slowest, measure.Median(e.Rounds).Nanos*float64(row.values))
		}
		for i, task := range row.tasks {
			call := task()
			labels := pprof.Labels("format", row.Format, "op", row.Operation, "lib", row.Entries[i].Library)
			pprof.Do(context.Background(), labels, func(context.Context) {
				for range 1 + int(float64(length)/slowest) {
					call()
				}
			})
		}
	}
	pprof.StopCPUProfile()
	return os.WriteFile(path, profile.Bytes(), 0o666)
}
