package jsonsuite

import "bytes"

const indentUnit = "  "

func marshal(c contender, v any) job {
	return func() ([]byte, any, error) {
		out, err := c.marshal(v)
		return out, nil, err
	}
}

func marshalIndent(c contender, v any) job {
	if c.marshalIndent == nil {
		return nil
	}
	return func() ([]byte, any, error) {
		out, err := c.marshalIndent(v, "", indentUnit)
		return out, nil, err
	}
}

func encodeTo(c contender, v any) job {
	var buf bytes.Buffer
	return func() ([]byte, any, error) {
		buf.Reset()
		err := c.encode(&buf, v)
		return buf.Bytes(), nil, err
	}
}

// appendTo gives a library that has no Append its nearest equivalent: an
// Encoder on a reused buffer.
func appendTo(c contender, v any) job {
	if c.append == nil {
		encode := encodeTo(c, v)
		return func() ([]byte, any, error) {
			out, _, err := encode()
			return bytes.TrimSuffix(out, []byte("\n")), nil, err
		}
	}
	var buf []byte
	return func() (_ []byte, _ any, err error) {
		buf, err = c.append(buf[:0], v)
		return buf, nil, err
	}
}
