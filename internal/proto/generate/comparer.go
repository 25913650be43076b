package generate

import (
	"fmt"
	"strings"

	"github.com/taut/taut/internal/proto/layout"
)

func (m *message) comparerName() string { return "tautEqual_" + m.name }

// both returns a field in the two messages that are compared.
func (f field) both() (x, y string) {
	name := strings.TrimPrefix(f.expr, "m.")
	return "x." + name, "y." + name
}

// isFlaggedInX returns the test of a presence bit, which y shares. A field that has been cleared may still hold its value.
func (f field) isFlaggedInX() string {
	word, mask := f.presence()
	return "x." + strings.TrimPrefix(word, "m.") + "&(" + mask + ") != 0"
}

func (m *message) writeComparer() {
	m.line("\nfunc %s(pl *%s, p, q %s) bool {", m.comparerName(), m.support("EqualPlan"), m.support("Pointer"))
	m.line("x, y := (*%s)(p), (*%[1]s)(q)", m.name)
	m.line("if %s {\nreturn pl.Interpret(p, q)\n}", strings.Join(m.doubts(), " ||\n"))
	for _, step := range m.steps() {
		if step[0].Storage == layout.Oneof {
			m.compareOneof(step)
		} else {
			m.compareField(step[0])
		}
	}
	m.line("return true\n}")
}

// doubts returns the conditions under which two messages are left to the plan.
// They include all numbers whose bits may differ in equal messages.
func (m *message) doubts() []string {
	doubts := []string{"x == nil || y == nil || len(x.unknownFields)|len(y.unknownFields) != 0"}
	if m.source.Desc.ExtensionRanges().Len() > 0 {
		doubts = append(doubts, "len(x.extensionFields)|len(y.extensionFields) != 0")
	}
	if m.hasPresenceBits() {
		doubts = append(doubts, "x.XXX_presence != y.XXX_presence")
	}
	for _, f := range m.fields {
		switch x, y := f.both(); {
		case f.Storage != layout.Implicit && f.Storage != layout.Flagged:
		case f.IsFloat():
			doubts = append(doubts, m.fixedBits(f, x)+" != "+m.fixedBits(f, y))
		case f.Storage == layout.Flagged && f.Kind.IsNumber():
			doubts = append(doubts, x+" != "+y)
		}
	}
	return doubts
}

// compareField writes the statements that return false if f, which is in no oneof, differs.
func (m *message) compareField(f field) {
	x, y := f.both()
	byPlan := fmt.Sprintf("!pl.Field(%d).Same(p, q)", f.index)
	var differs string
	switch {
	case f.Storage == layout.List && f.callee != nil:
		m.line("if len(%s) != len(%s) { // %s\nreturn false\n}", x, y, f.Desc.Name())
		m.line("for k, a := range %s {\nif %s {\nreturn false\n}\n}", x, m.differs(f, "a", y+"[k]"))
		return
	case f.Storage == layout.List:
		differs = fmt.Sprintf("len(%s)|len(%s) != 0 && %s", x, y, byPlan)
	case f.Storage == layout.Map && f.Desc.MapValue().Message() != nil:
		differs = fmt.Sprintf("(%s != nil || %s != nil) && !%s(pl.Child(%d), %[1]s, %[2]s)", x, y, m.support("SameMaps"), f.index)
	case f.Storage == layout.Map || f.Storage == layout.ListPointer:
		differs = fmt.Sprintf("(%s != nil || %s != nil) && %s", x, y, byPlan)
	case f.Storage == layout.FlaggedPointer:
		differs = fmt.Sprintf("%s && %s", f.isFlaggedInX(), m.differs(f, "*"+x, "*"+y))
	case f.Storage == layout.Flagged && f.Kind == layout.Bytes:
		differs = fmt.Sprintf("%s && %s", f.isFlaggedInX(), m.differs(f, x, y))
	case f.Storage == layout.Pointer:
		differs = fmt.Sprintf("a, b := %s, %s; a != b && (a == nil || b == nil || %s)", x, y, m.differs(f, "*a", "*b"))
	case f.Kind.IsMessage():
		differs = fmt.Sprintf("a, b := %s, %s; a != b && (a == nil || b == nil || %s)", x, y, m.differs(f, "a", "b"))
	case f.Storage == layout.Nilable:
		differs = fmt.Sprintf("(%s == nil) != (%s == nil) || %s", x, y, m.differs(f, x, y))
	case f.IsFloat() || f.Storage == layout.Flagged && f.Kind.IsNumber(): // among the doubts
		return
	default:
		differs = m.differs(f, x, y)
	}
	m.line("if %s { // %s\nreturn false\n}", differs, f.Desc.Name())
}

// compareOneof writes the statements that return false if a oneof differs.
func (m *message) compareOneof(members []field) {
	keyword := "if"
	for _, f := range members {
		value := "*(*" + m.memberType(f) + ")"
		m.line("%s a := pl.Field(%d).Member(p); a != nil { // %s", keyword, f.index, f.Desc.Name())
		m.line("if b := pl.Field(%d).Member(q); b == nil || %s {\nreturn false\n}", f.index, m.differs(f, value+"(a)", value+"(b)"))
		keyword = "} else if"
	}
	m.line("} else if pl.Field(%d).HasAnyMember(q) {\nreturn false\n}", members[0].index)
}

// differs returns the condition under which two single values of f differ.
func (m *message) differs(f field, a, b string) string {
	switch {
	case f.callee != nil:
		return fmt.Sprintf("!%s(pl.Child(%d), %s, %s)", f.callee.comparerName(), f.index, m.pointer(a), m.pointer(b))
	case f.Kind.IsMessage():
		return fmt.Sprintf("!pl.Child(%d).Same(%s, %s)", f.index, m.pointer(a), m.pointer(b))
	case f.IsFloat():
		return fmt.Sprintf("!%s(float64(%s), float64(%s))", m.support("SameFloat"), a, b)
	case f.Kind == layout.Bytes:
		return fmt.Sprintf("%s(%s) != %[1]s(%[3]s)", m.support("View"), a, b)
	}
	return a + " != " + b
}
