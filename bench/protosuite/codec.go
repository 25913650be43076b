package protosuite

import "errors"

// A codec is a library whose messages have the interface M, bound to an input.
type codec[M any] struct {
	input
	newMessage func() M
	load       func([]byte, M) error // fills the message that is to be encoded
	compare    func(M) error         // checks a decoded message

	marshal   func(M) ([]byte, error)
	append    func([]byte, M) ([]byte, error)
	unmarshal func([]byte, M) error
	size      func(M) int

	// These are nil if the library takes no part in their operations.
	clone func(M) M
	equal func(x, y M) bool
	merge func(dst, src M)

	// newArena returns an unmarshal that takes back the memory of its last
	// result. It is nil if the library has no such thing.
	newArena func() func([]byte, M) error
}

// withMessage starts a job on a message of its own that holds the input.
func (c *codec[M]) withMessage(start func(M) job) job {
	m := c.newMessage()
	if err := c.load(c.data, m); err != nil {
		return func(bool) error { return err }
	}
	return start(m)
}

func (c *codec[M]) marshalJob() job {
	return c.withMessage(func(m M) job {
		return func(check bool) error {
			out, err := c.marshal(m)
			if err != nil || !check {
				return err
			}
			return c.checkEncoding(out)
		}
	})
}

func (c *codec[M]) appendJob() job {
	return c.withMessage(func(m M) job {
		var buf []byte
		return func(check bool) error {
			out, err := c.append(buf, m)
			if cap(out) > cap(buf) {
				buf = out[:0]
			}
			if err != nil || !check {
				return err
			}
			return c.checkEncoding(out)
		}
	})
}

func (c *codec[M]) sizeJob() job {
	return c.withMessage(func(m M) job {
		return func(check bool) error {
			if size := c.size(m); check {
				return c.checkSize(size)
			}
			return nil
		}
	})
}

func (c *codec[M]) cloneJob() job { return c.copyJob(c.clone) }

func (c *codec[M]) mergeJob() job {
	return c.copyJob(func(src M) M {
		dst := c.newMessage()
		c.merge(dst, src)
		return dst
	})
}

func (c *codec[M]) copyJob(copyOf func(M) M) job {
	return c.withMessage(func(m M) job {
		return func(check bool) error {
			if own := copyOf(m); check {
				return c.compare(own)
			}
			return nil
		}
	})
}

// equalJob compares two messages that share no memory, and have to be read to their end.
func (c *codec[M]) equalJob() job {
	return c.withMessage(func(x M) job {
		return c.withMessage(func(y M) job {
			return func(check bool) error {
				if !c.equal(x, y) || check && c.equal(x, c.newMessage()) {
					return errors.New("wrong answer")
				}
				return nil
			}
		})
	})
}

func (c *codec[M]) unmarshalJob() job { return c.decodeJob(c.unmarshal) }

func (c *codec[M]) arenaJob() job {
	if c.newArena == nil {
		return c.unmarshalJob()
	}
	return c.decodeJob(c.newArena())
}

func (c *codec[M]) decodeJob(unmarshal func([]byte, M) error) job {
	return func(check bool) error {
		m := c.newMessage()
		if err := unmarshal(c.data, m); err != nil || !check {
			return err
		}
		return c.compare(m)
	}
}
