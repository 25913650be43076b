package switchover

import (
	"fmt"
	"strings"
)

// Skip is a reason not to compare a call.
type Skip int

// The reasons.
const (
	// NoSkip lets the call be compared.
	NoSkip Skip = iota
	// FilledTarget is a target whose content taut's trial could not start from.
	FilledTarget
	// OwnMarshaler is a user's code, which must not run twice, and which the trial cannot go around.
	OwnMarshaler
	// FailedMethod is an error that may be from a method that only the reference ran.
	FailedMethod
	// MeddlingMethod is such a method that may have changed the values around it.
	MeddlingMethod
	// TooDeep is a value that may be cyclic.
	TooDeep
	// TiedKeys is a map with two keys of the same text, which come in a random order.
	TiedKeys
	// LeftToReference is a call that taut would have handed over, in whole or part.
	LeftToReference
)

var skipReasons = [...]string{
	FilledTarget:    "the target holds data",
	OwnMarshaler:    "your code would run twice",
	FailedMethod:    "the error may be from your method",
	MeddlingMethod:  "your method may have changed other fields",
	TooDeep:         "the value is nested too deeply",
	TiedKeys:        "two keys have the same text",
	LeftToReference: "taut leaves this to the reference",
}

// Call is a diverted call, with results of type R.
type Call[R any] struct {
	Name string // such as "json.Marshal"
	Type string // of the value or target

	// Reference does what the user asked for.
	Reference func() (R, error)
	// Trial does the same with taut, and must leave no trace.
	Trial func() (R, error)
	// TrialFirst lets the trial see the input before a user's method can change it.
	TrialFirst bool
	// Skip is asked before either. It may be nil.
	Skip func() Skip
	// SameError compares two errors that are not nil. If it is nil, any two are the same,
	// and the results of calls that failed are not compared.
	SameError func(got, want error) bool
	// Diff returns where two results differ, or nil.
	Diff func(got, want R) *Path
	// Excuse is asked about a difference, and says why it need not be taut's fault.
	// The call then counts as skipped. It may be nil.
	Excuse func(got, want Outcome[R]) Skip
}

// Outcome is what one side of a [Call] returned.
type Outcome[R any] struct {
	Result R
	Err    error
}

// verdict is what became of a call. Its cause is empty unless the two sides differ, and
// names only types, since an error's text or a panic's value may quote the payload.
type verdict struct {
	skip  Skip
	cause string
	path  *Path
}

// Run returns the reference's result, and in the mode Shadow reports how taut's differs.
func (c Call[R]) Run() (R, error) {
	if !Compares() {
		return c.Reference()
	}
	if c.Skip != nil {
		if skip := c.Skip(); skip != NoSkip {
			record(c.Name, c.Type, verdict{skip: skip})
			return c.Reference()
		}
	}
	var got, want Outcome[R]
	var v verdict
	trial := func() { got.Result, got.Err = c.Trial() }
	if c.TrialFirst {
		v.guard(trial)
	}
	want.Result, want.Err = c.Reference()
	if !c.TrialFirst {
		v.guard(trial)
	}
	if v.cause == "" {
		v.guard(func() { v = c.judge(got, want) })
	}
	record(c.Name, c.Type, v)
	return want.Result, want.Err
}

// guard runs taut's own code, and makes a panic in it a difference.
func (v *verdict) guard(run func()) {
	defer func() {
		if value := recover(); value != nil {
			v.cause = fmt.Sprintf("taut panicked with a %T", value)
		}
	}()
	run()
}

func (c Call[R]) judge(got, want Outcome[R]) verdict {
	cause, path := c.differ(got, want)
	if cause != "" && c.Excuse != nil {
		if skip := c.Excuse(got, want); skip != NoSkip {
			return verdict{skip: skip}
		}
	}
	return verdict{cause: cause, path: path}
}

func (c Call[R]) differ(got, want Outcome[R]) (cause string, path *Path) {
	switch {
	case got.Err == nil && want.Err == nil:
	case want.Err == nil:
		return fmt.Sprintf("only taut failed, with a %T", got.Err), nil
	case got.Err == nil:
		return fmt.Sprintf("only the reference failed, with a %T", want.Err), nil
	case c.SameError == nil:
		return "", nil
	case !c.SameError(got.Err, want.Err):
		return fmt.Sprintf("the errors differ: taut's is a %T, the reference's a %T", got.Err, want.Err), nil
	}
	if path = c.Diff(got.Result, want.Result); path != nil {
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
