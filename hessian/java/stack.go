package java

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// StackTraceElement is java.lang.StackTraceElement. An empty string stands for null.
type StackTraceElement struct {
	Class, Method, File string
	Line                int32 // negative if unknown; -2 in a native method

	ClassLoader, Module, ModuleVersion string
	Format                             int8 // tells Java which of those three to print
}

type stackElementWire struct {
	header
	Format                                     int8
	LineNumber                                 int32
	FileName                                   *string
	MethodName, DeclaringClass                 string
	ModuleVersion, ModuleName, ClassLoaderName *string
}

// String returns the call as Java 8 prints it, such as a.B.run(B.java:7).
func (e StackTraceElement) String() string {
	where := cmp.Or(e.File, "Unknown Source")
	if e.Line == -2 {
		where = "Native Method"
	} else if e.File != "" && e.Line >= 0 {
		where = e.File + ":" + strconv.Itoa(int(e.Line))
	}
	return e.Class + "." + e.Method + "(" + where + ")"
}

// MarshalHessian implements hessian.Marshaler.
func (e StackTraceElement) MarshalHessian() (any, error) {
	return stackElementWire{
		header{classStackElement}, e.Format, e.Line, orNull(e.File), e.Method, e.Class,
		orNull(e.ModuleVersion), orNull(e.Module), orNull(e.ClassLoader),
	}, nil
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (e *StackTraceElement) UnmarshalHessian(decode func(any) error) error {
	var w stackElementWire
	if err := read(decode, &w, classStackElement); err != nil {
		return err
	}
	*e = StackTraceElement{
		w.DeclaringClass, w.MethodName, orEmpty(w.FileName), w.LineNumber,
		orEmpty(w.ClassLoaderName), orEmpty(w.ModuleName), orEmpty(w.ModuleVersion), w.Format,
	}
	return nil
}

// maxTrace bounds a trace, which references can make far longer than its message.
const maxTrace = 1 << 20

// Trace returns the exception with its stack, suppressed exceptions and causes,
// in the layout of Java's printStackTrace. It stops after about 1 MiB.
func (t *Throwable) Trace() string {
	p := tracer{seen: map[*Throwable]bool{}}
	p.chain(t, "", "")
	if p.full() {
		p.WriteString("...\n")
	}
	return p.String()
}

type tracer struct {
	strings.Builder
	seen map[*Throwable]bool
}

func (p *tracer) full() bool { return p.Len() >= maxTrace }

func (p *tracer) chain(t *Throwable, indent, caption string) {
	for ; t != nil && !p.full(); t, caption = t.cause(), "Caused by: " {
		if p.seen[t] {
			fmt.Fprintf(&p.Builder, "%s%s[CIRCULAR REFERENCE: %v]\n", indent, caption, t)
			return
		}
		p.seen[t] = true
		fmt.Fprintf(&p.Builder, "%s%s%v\n", indent, caption, t)
		for i := 0; i < len(t.Stack) && !p.full(); i++ {
			fmt.Fprintf(&p.Builder, "%s\tat %v\n", indent, t.Stack[i])
		}
		for i := 0; i < len(t.Suppressed) && !p.full(); i++ {
			p.chain(t.Suppressed[i], indent+"\t", "Suppressed: ")
		}
	}
}
