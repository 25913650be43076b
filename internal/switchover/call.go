package switchover

import (
	"fmt"
	"strings"
)

// Skip is a reason not to run a call twice.
type Skip int

// The reasons.
const (
	// NoSkip lets the call be compared.
	NoSkip Skip = iota
	// FilledTarget is a target whose content taut's trial could not start from.
	FilledTarget
	// OwnMarshaler is a user's code, which must not run twice.
	OwnMarshaler
)

// Call is a diverted call, with results of type R.
type Call[R any] struct {
	Name string // such as "json.Marshal"
	Type string // of the value or target

	// Reference does what the user asked for.
	Reference func() (R, error)
	// Trial does the same with taut, and must leave no trace.
	Trial func() (R, error)
	// Skip is asked before either. It may be nil.
	Skip func() Skip
	// SameError compares two errors that are not nil. If it is nil, any two are the same,
	// and the results of calls that failed are not compared.
	SameError func(got, want error) bool
	// Diff returns where two results differ, or nil.
	Diff func(got, want R) *Path
}

// Run returns the reference's result, and in the mode Shadow reports how taut's differs.
func (c Call[R]) Run() (R, error) {
	if !Compares() {
		return c.Reference()
	}
	if c.Skip != nil {
		if skip := c.Skip(); skip != NoSkip {
			count(skip)
			return c.Reference()
		}
	}
	want, wantErr := c.Reference()
	if cause, path := c.try(want, wantErr); cause != "" {
		// Keeping any part of c would move its functions to the heap, in every diverted call.
		report(Difference{Call: strings.Clone(c.Name), Type: strings.Clone(c.Type), Path: path.String(), Cause: cause})
	}
	count(NoSkip)
	return want, wantErr
}

// try runs the trial. The cause names only types, since an error's text or a
// panic's value may quote the payload.
func (c Call[R]) try(want R, wantErr error) (cause string, path *Path) {
	defer func() {
		if value := recover(); value != nil {
			cause = fmt.Sprintf("taut panicked with a %T", value)
		}
	}()
	got, err := c.Trial()
	switch {
	case err == nil && wantErr == nil:
	case wantErr == nil:
		return fmt.Sprintf("only taut failed, with a %T", err), nil
	case err == nil:
		return fmt.Sprintf("only the reference failed, with a %T", wantErr), nil
	case c.SameError == nil:
		return "", nil
	case !c.SameError(err, wantErr):
		return fmt.Sprintf("the errors differ: taut's is a %T, the reference's a %T", err, wantErr), nil
	}
	if path = c.Diff(got, want); path != nil {
		return "the results differ", path
	}
	return "", nil
}

// Path leads from a value to a place in it. It is built from that place outwards,
// and has no room for a map's key or anything else from a payload.
type Path struct {
	step  string
	inner *Path
}

// Here is the path of the value itself.
func Here() *Path { return new(Path) }

// HereIf returns [Here] if differs is set, and otherwise nil.
func HereIf(differs bool) *Path {
	if differs {
		return Here()
	}
	return nil
}

// InField returns the path from the struct or message that has p's value in a field.
func (p *Path) InField(name string) *Path { return &Path{"." + name, p} }

// InList returns the path from the list that has p's value at index i.
func (p *Path) InList(i int) *Path { return &Path{fmt.Sprintf("[%d]", i), p} }

// InMap returns the path from the map that has p's value.
func (p *Path) InMap() *Path { return &Path{"[key]", p} }

func (p *Path) String() string {
	var text strings.Builder
	for ; p != nil; p = p.inner {
		text.WriteString(p.step)
	}
	return strings.TrimPrefix(text.String(), ".")
}
