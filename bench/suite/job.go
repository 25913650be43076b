package suite

// A Job does one contender's work on one input, with buffers of its own. If
// check is set, it compares the result with the reference's.
type Job func(check bool) error

// Verify checks two runs, since only the second meets reused memory.
func (j Job) Verify() error {
	if err := j(true); err != nil {
		return err
	}
	return j(true)
}

// Timed returns the job as a function to time. It runs it once, so that what
// the job keeps between runs is there when the live heap is sized.
func (j Job) Timed() func() {
	run := func() {
		if err := j(false); err != nil {
			panic(err)
		}
	}
	run()
	return run
}
