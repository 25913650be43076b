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
	Samples []Sample // or nil, for seeded values
	Seed    uint64
	Formats []string // or none, for all that the type supports
	Rounds  int
	Slice   time.Duration
	Procs   int    // of the parallel rows, which are left out if it is 1
	Profile string // if set, where to write a CPU profile
	Report  string // where to write the Report, in JSON
}

// A Sample is a value of the type, or a list of some.
type Sample struct {
	Text  []byte // valid JSON, with no white space before it
	Place string // tells it from the other samples, such as "line 3"
}

// A Report is what became of a [Job].
type Report struct {
	Go, OS, Arch string
	Samples      int // how many were timed; a row has the mean over them
	Rows         []Row
	Notes        []string // what was left out and why, a sentence each

	// If either of these is set, nothing was timed.
	BadSample string // why the type does not take the sample
	Wrong     string // how taut's result differs from the reference's
}

// A Row is one operation in one format, on so many cores at once. For a
// Go benchmark it has that as its operation, and no format or else its package.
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
