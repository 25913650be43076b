package jsonsuite

import (
	"bytes"
	"io"
)

func unmarshal(c contender, in input) job {
	return func() ([]byte, any, error) {
		target := in.newTarget()
		return nil, target, c.unmarshal(in.data, target)
	}
}

// unmarshalInArena decodes twice on its first run, so that every run, the checked
// one included, meets reused memory.
func unmarshalInArena(c contender, in input) job {
	if c.newArena == nil {
		return unmarshal(c, in)
	}
	c.unmarshal = c.newArena()
	run, used := unmarshal(c, in), false
	return func() ([]byte, any, error) {
		if !used {
			if _, _, err := run(); err != nil {
				return nil, nil, err
			}
			used = true
		}
		return run()
	}
}

// unmarshalReusing fills the target on its first run, so that every run, the
// checked one included, meets a target that holds data.
func unmarshalReusing(c contender, in input) job {
	var target any
	return func() ([]byte, any, error) {
		if target == nil {
			target = in.newTarget()
			if err := c.unmarshal(in.data, target); err != nil {
				return nil, nil, err
			}
		}
		return nil, target, c.unmarshal(in.data, target)
	}
}

func decodeWhole(c contender, in input) job {
	source := new(bytes.Reader)
	return decodeFrom(c, in, source, source)
}

func decodeInPieces(c contender, in input) job {
	source := new(bytes.Reader)
	return decodeFrom(c, in, source, pieceReader{source})
}

// decodeFrom decodes from r, which draws on source.
func decodeFrom(c contender, in input, source *bytes.Reader, r io.Reader) job {
	return func() ([]byte, any, error) {
		source.Reset(in.data)
		target := in.newTarget()
		return nil, target, c.decode(r, target)
	}
}

// pieceReader gives at most 4 KiB at a time, and does not tell how much is
// left, like the body of a request.
type pieceReader struct{ r io.Reader }

func (p pieceReader) Read(b []byte) (int, error) {
	return p.r.Read(b[:min(len(b), 4<<10)])
}
