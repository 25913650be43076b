package jsonsuite

import (
	"bytes"
	"errors"
	"io"
)

func valid(c contender, in input) job {
	return func() ([]byte, any, error) { return nil, c.valid(in.data), nil }
}

func compact(c contender, in input) job {
	if c.compact == nil {
		return nil
	}
	var buf bytes.Buffer
	return func() ([]byte, any, error) {
		buf.Reset()
		err := c.compact(&buf, in.data)
		return buf.Bytes(), nil, err
	}
}

func indent(in input) (binder, error) {
	var compacted bytes.Buffer
	if err := reference.compact(&compacted, in.data); err != nil {
		return nil, err
	}
	return func(c contender) job {
		if c.indent == nil {
			return nil
		}
		var buf bytes.Buffer
		return func() ([]byte, any, error) {
			buf.Reset()
			err := c.indent(&buf, compacted.Bytes(), "", indentUnit)
			return buf.Bytes(), nil, err
		}
	}, nil
}

// tokens reads every token of the document. Only a job's first run, the one
// that is checked, keeps them.
func tokens(c contender, in input) job {
	if c.tokens == nil {
		return nil
	}
	var source bytes.Reader
	first := true
	return func() ([]byte, any, error) {
		source.Reset(in.data)
		next := c.tokens(&source)
		var kept []any
		for {
			token, err := next()
			switch {
			case errors.Is(err, io.EOF):
				first = false
				return nil, kept, nil
			case err != nil:
				return nil, nil, err
			case first:
				kept = append(kept, token)
			}
		}
	}
}
