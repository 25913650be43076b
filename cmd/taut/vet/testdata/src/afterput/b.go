package afterput

import (
	"bytes"
	"io"
	"slices"
	"sync"
)

var buffers, scratch sync.Pool

type packet struct {
	body []byte
	size int
}

func inField() *packet {
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	p := new(packet)
	p.body = buf.Bytes()
	return p // want `returns memory of buf`
}

func fieldCopied() *packet {
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	p := new(packet)
	p.body = buf.Bytes()
	p.size = len(p.body)
	p.body = slices.Clone(p.body)
	return p
}

func sizeOnly() int {
	buf := buffers.Get().(*bytes.Buffer)
	p := packet{body: buf.Bytes(), size: buf.Len()}
	buffers.Put(buf)
	return p.size
}

func declaredFirst(r io.Reader) ([]byte, error) {
	p := scratch.Get().(*[]byte)
	defer scratch.Put(p)
	n, err := r.Read(*p)
	return (*p)[:n], err // want `returns memory of p`
}

func trimmed() []byte {
	buf := buffers.Get().(*bytes.Buffer)
	defer func() {
		buf.Reset()
		buffers.Put(buf)
	}()
	return bytes.TrimSpace(buf.Bytes()) // want `returns memory of buf`
}

func resetTooLate() {
	buf := buffers.Get().(*bytes.Buffer)
	defer buf.Reset() // want `buf is used after Put`
	defer buffers.Put(buf)
}

func resetInTime() string {
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	defer buf.Reset()
	return buf.String()
}

func putOnFailure(w io.Writer) {
	buf := buffers.Get().(*bytes.Buffer)
	if _, err := w.Write(buf.Bytes()); err != nil {
		buffers.Put(buf)
	}
	buffers.Put(buf) // want `buf is used after Put`
}

func asReader() io.Reader {
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	return bytes.NewReader(buf.Bytes()) // want `returns memory of buf`
}

func copiedByAppend() []byte {
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	return append([]byte(nil), buf.Bytes()...)
}

func keptOrPut(buf *bytes.Buffer, keep bool, to chan packet) {
	var p packet
	var body []byte
	if keep {
		p.body, body = buf.Bytes(), buf.Bytes()
	} else {
		buffers.Put(buf)
	}
	to <- p
	to <- packet{body: body}
}
