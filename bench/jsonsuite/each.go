package jsonsuite

import (
	"bytes"
	"encoding/json"
)

// each returns op for an input that is a list, whose elements are messages of their own. A job takes
// them all in turn, so no processor can learn the branches of one.
func each(op operation) operation {
	prepare := op.prepare
	op.prepare = func(list input) (binder, error) {
		var messages []json.RawMessage
		if err := json.Unmarshal(list.data, &messages); err != nil {
			return nil, err
		}
		binders := make([]binder, 0, len(messages))
		for _, data := range messages {
			bind, err := prepare(input{data, list.newTarget})
			if err != nil {
				return nil, err
			}
			binders = append(binders, bind)
		}
		return func(c contender) job { return inTurn(c, binders) }, nil
	}
	return op
}

// inTurn returns a job that gives all results as a list on its first run, which is the one that is checked.
func inTurn(c contender, binders []binder) job {
	jobs := make([]job, 0, len(binders))
	for _, bind := range binders {
		if jobs = append(jobs, bind(c)); jobs[0] == nil {
			return nil
		}
	}
	isFirst := true
	return func() (text []byte, value any, err error) {
		if isFirst {
			isFirst = false
			return collect(jobs)
		}
		for _, j := range jobs {
			if text, value, err = j(); err != nil {
				break
			}
		}
		return text, value, err
	}
}

func collect(jobs []job) ([]byte, any, error) {
	texts, values := make([][]byte, 0, len(jobs)), make([]any, 0, len(jobs))
	for _, j := range jobs {
		text, value, err := j()
		if err != nil {
			return nil, nil, err
		}
		texts, values = append(texts, text), append(values, value)
	}
	if values[0] != nil {
		return nil, values, nil
	}
	return append(append([]byte("["), bytes.Join(texts, []byte(","))...), ']'), nil, nil
}
