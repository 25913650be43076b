package hessianform

import (
	"iter"

	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
)

// Role is what a value is to the stream or the Dubbo frame that has it.
type Role struct {
	Part Part
	// Service and Method are those of the call, if its request is known.
	Service, Method string
	Index           int // of an argument
}

// Part is a kind of [Role].
type Part int

// The parts. Envelope is all else in a frame, such as its attachments and an exception.
const (
	Message Part = iota
	Argument
	Result
	Envelope
)

// Roots yields in order all outermost Hessian values of what [ToJSON] has written.
func Roots(values []jsondoc.Value) iter.Seq2[Role, jsondoc.Value] {
	return func(yield func(Role, jsondoc.Value) bool) {
		calls := map[string]Role{} // by id
		for _, v := range values {
			if v.Member(Dubbo).Kind() == jsondoc.Absent {
				if !yield(Role{}, v) {
					return
				}
				continue
			}
			id := v.Member(keyID).Text()
			if method := v.Member(keyMethod); method.Kind() == jsondoc.String {
				calls[id] = Role{Service: v.Member(keyService).Text(), Method: method.Text()}
			}
			if !yieldFrame(v, calls[id], yield) {
				return
			}
		}
	}
}

func yieldFrame(frame jsondoc.Value, call Role, yield func(Role, jsondoc.Value) bool) bool {
	goesOn := true
	for key, value := range frame.Members() {
		switch key.Text() {
		case keyArguments:
			for i, argument := range value.Items() {
				goesOn = goesOn && yield(Role{Argument, call.Service, call.Method, i}, argument)
			}
		case keyValues:
			for _, other := range value.Items() {
				goesOn = goesOn && yield(Role{}, other)
			}
		case keyResult:
			goesOn = goesOn && yield(Role{Result, call.Service, call.Method, 0}, value)
		default:
			goesOn = goesOn && yield(Role{Part: Envelope}, value)
		}
	}
	return goesOn
}
