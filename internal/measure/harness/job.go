package harness

import (
	"time"

	"github.com/taut/taut/internal/measure"
)

// JobVariable names the environment variable that holds the path of the [Job],
// in JSON. The user's package may look at the arguments and write to standard
// output, so the harness uses neither.
const JobVariable = "TAUT_BENCH_JOB"

// A Job says what to measure.
type Job struct {
	Sample  []byte // valid JSON, or nil for seeded values
	Seed    uint64
	Formats []string // or none, for all that the type supports
	Rounds  int
	Slice   time.Duration
	Procs   int    // of the parallel rows, which are left out if it is 1
	Profile string // if set, where to write a CPU profile
	Report  string // where to write the Report, in JSON
}

// A Report is what became of a [Job].
type Report struct {
	Go, OS, Arch string
	Rows         []Row
	Notes        []string // what was left out and why, a sentence each

	// If either of these is set, nothing was timed.
	BadSample string // why the type does not take the sample
	Wrong     string // how taut's result differs from the reference's
}

// A Row is one operation in one format, on so many cores at once.
type Row struct {
	Format, Operation string
	Procs             int
	Entries           []Entry // taut's is the first
}

// An Entry is one library's part in a [Row].
type Entry struct {
	Library string
	Size    int // of the bytes that it writes or reads
	Rounds  []measure.Result
}
