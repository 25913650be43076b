package hessiansuite

import (
	"bytes"

	"github.com/taut/taut/bench/hessiansuite/corpus"
	"github.com/taut/taut/bench/suite"
)

// An operation is a way to use a library.
type operation struct {
	name, summary string
	start         func(library, input) job
	pooled        bool // counts in the headline
	decodes       bool
	inJava        string // the call of the Java program that it is compared with, if any
}

var operations = []operation{
	{name: "encode", summary: "Marshal(v)", pooled: true, inJava: "encode", start: func(lib library, in input) job {
		return encodeJob(in, lib.marshal)
	}},
	{name: "decode", summary: "Unmarshal(data, new(T))", pooled: true, decodes: true, inJava: "decode", start: func(lib library, in input) job {
		return decodeJob(in, lib.unmarshal)
	}},
	{name: "arena", summary: "arena.Unmarshal(data, new(T)); arena.Reset()", decodes: true, inJava: "decode", start: arenaJob},
	{name: "append", summary: "Append(buf[:0], v)", start: func(lib library, in input) job {
		return encodeJob(in, lib.newAppend())
	}},
	{name: "encoder", summary: "NewEncoder(w).Encode(v)", start: encoderJob},
	{name: "decoder", summary: "NewDecoder(r).Decode(new(T))", start: func(lib library, in input) job {
		return decodeJob(in, lib.decodeStream)
	}},
	{name: "any", summary: "Unmarshal(data, new(any))", start: anyJob},
	{name: "unknown", summary: "Unmarshal(dataOfUnknownClasses, new(any))", start: unknownJob},
}

type job = suite.Job

func encodeJob(in input, encode func(v any) ([]byte, error)) job {
	return func(check bool) error {
		out, err := encode(in.value)
		if err != nil || !check {
			return err
		}
		return in.checkEncoding(out)
	}
}

func encoderJob(lib library, in input) job {
	var w bytes.Buffer
	return encodeJob(in, func(v any) ([]byte, error) {
		w.Reset()
		err := lib.encodeStream(&w, v)
		return w.Bytes(), err
	})
}

func decodeJob(in input, decode decodeFunc) job {
	return func(check bool) error {
		got, err := decode(in.data, in.newTarget)
		if err != nil || !check {
			return err
		}
		return in.checkValue(got)
	}
}

func arenaJob(lib library, in input) job {
	if lib.newArena == nil {
		return decodeJob(in, lib.unmarshal)
	}
	return decodeJob(in, lib.newArena())
}

func anyJob(lib library, in input) job {
	in.newTarget = func() any { return new(any) }
	return decodeJob(in, lib.unmarshal)
}

// unknownJob moves the classes to a package that nobody registered. Its name is
// as long as the old one, so the encoding stays valid.
func unknownJob(lib library, in input) job {
	in.data = bytes.ReplaceAll(in.data, []byte(corpus.Package), bytes.ToUpper([]byte(corpus.Package)))
	in.unknown = true
	return anyJob(lib, in)
}
