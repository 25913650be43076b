package protosuite

// An operation is a way to use a Protobuf library.
type operation struct {
	name, summary string
	start         func(library) job
	absent        []string // contenders that take no part
	pooled        bool     // counts in the headline
	batchesOnly   bool
}

var operations = []operation{
	{name: "marshal", summary: "Marshal(m)", start: library.marshalJob, absent: []string{hyperpbName}, pooled: true},
	{name: "append", summary: "Append(buf[:0], m)", start: library.appendJob, absent: []string{hyperpbName}, pooled: true},
	{name: "unmarshal", summary: "Unmarshal(data, new(T))", start: library.unmarshalJob, absent: []string{hyperpbName}, pooled: true},
	{name: "size", summary: "Size(m)", start: library.sizeJob, absent: []string{hyperpbName}},
	{name: "arena", summary: "arena.Unmarshal(data, new(T)); arena.Reset()", start: library.arenaJob, absent: []string{tautName}, batchesOnly: true},
}

// A library starts one contender's jobs on one input.
type library interface {
	marshalJob() job
	appendJob() job
	unmarshalJob() job
	sizeJob() job
	arenaJob() job
}

// A job does one contender's work on one input, with buffers of its own. If
// check is set, it compares the result with the reference's.
type job func(check bool) error

// verify checks two runs, since only the second meets reused memory.
func (j job) verify() error {
	if err := j(true); err != nil {
		return err
	}
	return j(true)
}

// timed returns the job as a function to time. It runs it once, so that what
// the job keeps between runs is there when the live heap is sized.
func (j job) timed() func() {
	run := func() {
		if err := j(false); err != nil {
			panic(err)
		}
	}
	run()
	return run
}
