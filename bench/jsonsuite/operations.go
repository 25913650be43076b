package jsonsuite

// An operation is a way to use a JSON library.
type operation struct {
	name, summary string
	forms         []form
	prepare       func(input) (binder, error)
}

// A binder returns a new job for a contender, or nil if it lacks the operation.
type binder func(contender) job

// A job does one contender's work on one input, with buffers of its own. It
// returns its text or its value; they are apart so that no text is boxed.
type job func() (text []byte, value any, err error)

// result runs the job once, for a check.
func (j job) result() (any, error) {
	text, value, err := j()
	if value != nil {
		return value, err
	}
	return text, err
}

// timed returns the job as a function to time. It runs it once, so that what
// the job keeps between runs is there when the live heap is sized.
func (j job) timed() func() {
	run := func() {
		if _, _, err := j(); err != nil {
			panic(err)
		}
	}
	run()
	return run
}

var (
	valueForms = []form{typed, untyped}
	textForms  = []form{text}
)

var operations = []operation{
	{"decode", "Unmarshal(data, new(T))", valueForms, onInput(unmarshal)},
	{"encode", "Marshal(v)", valueForms, onValue(marshal)},
	{"arena", "arena.Unmarshal(data, new(T)); arena.Reset()", valueForms, onInput(unmarshalInArena)},
	{"decoder", "NewDecoder(bytesReader).Decode(new(T))", valueForms, onInput(decodeWhole)},
	{"decoder4k", "NewDecoder(readerOf4KiB).Decode(new(T))", valueForms, onInput(decodeInPieces)},
	{"reuse", "Unmarshal(data, usedTarget)", []form{typed}, onInput(unmarshalReusing)},
	{"encoder", "NewEncoder(w).Encode(v)", valueForms, onValue(encodeTo)},
	{"append", "Append(buf[:0], v)", valueForms, onValue(appendTo)},
	{"marshalindent", `MarshalIndent(v, "", "  ")`, valueForms, onValue(marshalIndent)},
	{"token", "Decoder.Token()", textForms, onInput(tokens)},
	{"valid", "Valid(data)", textForms, onInput(valid)},
	{"compact", "Compact(buf, data)", textForms, onInput(compact)},
	{"indent", `Indent(buf, compacted, "", "  ")`, textForms, indent},
}

// onInput prepares an operation that reads the document as it is.
func onInput(start func(contender, input) job) func(input) (binder, error) {
	return func(in input) (binder, error) {
		return func(c contender) job { return start(c, in) }, nil
	}
}

// onValue prepares an operation that encodes what the reference decodes from
// the document: a pointer to a typed value, or the contents of an any.
func onValue(start func(contender, any) job) func(input) (binder, error) {
	return func(in input) (binder, error) {
		v := in.newTarget()
		if err := reference.unmarshal(in.data, v); err != nil {
			return nil, err
		}
		if p, ok := v.(*any); ok {
			v = *p
		}
		return func(c contender) job { return start(c, v) }, nil
	}
}
