// Package pipe is what the benchmark and its workers say to each other, in gob.
// It is apart from the cases so that the benchmark itself links no library.
package pipe

import "github.com/taut/taut/internal/measure"

// The tables. A row's name starts with that of its table and a slash.
const (
	Decode = "decode"
	Encode = "encode"
	Inside = "inside"
)

// The contenders: what the program calls at its own call site.
// A row of Inside has no such site, and only Standard.
const (
	Standard = "encoding/json"
	Goccy    = "goccy"
	Sonic    = "sonic"
	Taut     = "taut"
)

// Op is what a worker is asked to do.
type Op int

// The operations.
const (
	List    Op = iota // name the rows
	Check             // load Row, and call each of its contenders once
	Time              // start to time Contenders in the loaded row, and pause after a round
	Resume            // run the next round, or after the last give the times
	Profile           // run Standard in each of Rows for a second, and write a CPU profile to File
)

// Request is a message to a worker, which sends one Reply to each.
type Request struct {
	Op         Op
	Row        string
	Rows       []string
	Contenders []string
	Config     measure.Config
	File       string
}

// Reply has the field that its Request calls for.
type Reply struct {
	Rows     []string
	Outcomes []Outcome
	Times    []measure.Result // one for each of the request's Contenders
}

// Outcome is a contender's result, in a form that two processes can compare.
type Outcome struct {
	Contender string
	Err       string
	Exact     string // a hash of the result
	Meaning   string // the same, but blind to how a JSON text is spelled
}
