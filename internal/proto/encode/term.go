package encode

import (
	"cmp"
	"slices"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
)

// term is what one field adds to the size of its message. A message's terms start with
// one for its unknown fields, are then sorted by class, and end with classEnd.
type term struct {
	present layout.Test
	offset  int
	fixed   int    // the size of the tag, and the least that the value takes
	extend  uint64 // the bits that a 32-bit number keeps when it is sign-extended
	class   class
	child   *Plan // of a message; for classExtensions, of this one
	field   *Field
	tab     mem.Type // of a member of a oneof
	members *term    // of a oneof; they end with classEnd
}

type class uint8

const (
	classText class = iota // a string or bytes, set unless empty
	classFixed
	classVarint64
	classVarint32
	classTextPointer
	classVarint32Pointer
	classExtensions // before any child, which would be measured twice
	classOneof

	// These take a call.
	classMessages
	classOther
	classOtherPointer
	classMessage

	classLastMessage // the last of classMessage
	classEnd
)

// termsOf returns the first of the terms of s, whose plan is pl.
func termsOf(s *layout.Struct, pl *Plan) *term {
	terms := make([]term, 0, len(pl.fields)+2)
	members := map[int][]term{} // by the offset of their oneof
	for k := range pl.fields {
		t := termOf(&s.Fields[k], &pl.fields[k])
		if s.Fields[k].Storage != layout.Oneof {
			terms = append(terms, t)
		} else if members[t.offset] = append(members[t.offset], t); len(members[t.offset]) == 1 {
			terms = append(terms, term{offset: t.offset, class: classOneof})
		}
	}
	for k := range terms {
		if terms[k].class == classOneof {
			terms[k].members = &append(members[terms[k].offset], term{class: classEnd})[0]
		}
	}
	if s.Extensions != 0 {
		terms = append(terms, term{class: classExtensions, child: pl})
	}
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(a.class, b.class) })
	if last := len(terms) - 1; last >= 0 && terms[last].class == classMessage {
		terms[last].class = classLastMessage
	}
	return &slices.Concat([]term{{offset: s.Unknown}}, terms, []term{{class: classEnd}})[0]
}

func termOf(l *layout.Field, f *Field) term {
	t := term{present: f.present, offset: f.offset, fixed: f.tagSize(), class: classOther, child: f.child, field: f, tab: f.tab}
	switch f.op {
	case opText:
		if l.Storage != layout.Nilable && l.Storage != layout.Flagged && !l.KeepsPointer() {
			t.class, t.fixed = classText, t.fixed+1
		}
	case layout.Bool, layout.Fixed32, layout.Fixed64:
		t.class, t.fixed = classFixed, t.fixed+f.kind.Size()
	case layout.Varint64:
		t.class, t.fixed = classVarint64, t.fixed+1
	case layout.Int32:
		t.class, t.fixed, t.extend = classVarint32, t.fixed+1, 1<<64-1
	case layout.Uint32:
		t.class, t.fixed, t.extend = classVarint32, t.fixed+1, 1<<32-1
	case layout.Message, opMessages:
		// The child's plan may not be complete yet, so it cannot say whether it has terms.
		if _, generated := layout.Generated.Find(l.Type.Elem()); !generated && layout.Of(l.Type.Elem()) != nil {
			t.class = map[op]class{layout.Message: classMessage, opMessages: classMessages}[f.op]
		}
	}
	if l.Storage == layout.Pointer || l.Storage == layout.FlaggedPointer || l.Storage == layout.ListPointer {
		switch t.class {
		case classFixed:
		case classText:
			t.class = classTextPointer
		case classVarint32:
			t.class = classVarint32Pointer
		default:
			t.class = classOtherPointer
		}
	}
	return t
}
