// Package settings is taut's view of the options of a call of encoding/json/v2.
package settings

// Flags is a set of options that are on.
type Flags uint64

// The flags up to planFlags decide what a type is compiled to.
const (
	// V2 is set for every call of json/v2, and for none of encoding/json.
	V2 Flags = 1 << iota
	FoldsNames
	DurationsAsNanos
	OmitsAllZeros
	OmitsEmptyAsV1

	RejectsUnknown
	AllowsRepeatedNames
	AllowsInvalidUTF8
	SortsMaps
	NilSliceIsNull
	NilMapIsNull
	EscapesHTML
	EscapesSeparators
	Indents

	// Unknown is an option that has no public name, or is newer than taut. It and the
	// flags after it leave a call to the reference, in the direction that they affect.
	Unknown
)

// PlanVariants is the number of values that [Flags.PlanVariant] has.
const PlanVariants = RejectsUnknown

// PlanVariant returns those of f that affect plans.
func (f Flags) PlanVariant() Flags { return f & (PlanVariants - 1) }

// Has reports whether any of those flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Settings are the options of a call.
type Settings struct {
	Flags
	// Indent and Prefix count if Indents is set.
	Indent, Prefix string
}
