// Package dialect holds all that differs between the two implementations of
// encoding/json: v1, up to Go 1.26, and the one on top of json/v2, from Go 1.27.
package dialect

// Differences in decoding.
const (
	// ErrorsStop: an error from a user's method ends decoding.
	ErrorsStop = !v2
	// PathFromInput: an UnmarshalTypeError names the root type and the keys and
	// indexes of the input, not the innermost struct and the declared fields.
	PathFromInput = v2
	// TextBlamesSlot: a mismatch with UnmarshalText names the type of the field, with any pointers.
	TextBlamesSlot = !v2
	// MethodsAlways: unmarshal methods are also found on unnamed struct types and
	// behind named pointer types.
	MethodsAlways = v2
	// NullClearsText: null clears a map or slice that has UnmarshalText.
	NullClearsText = !v2
	// KeyBeforeValue: a map's key is decoded first, and a bad key skips the value.
	KeyBeforeValue = v2
	// KeysPreferJSON: a map key that has UnmarshalText and UnmarshalJSON gets the latter.
	KeysPreferJSON = !v2
	// FoldPrefersShallow: of the fields that match a key but for case, the least embedded wins.
	FoldPrefersShallow = v2
	// BytesReuseTarget: base64 is decoded into the capacity of the target.
	BytesReuseTarget = v2
	// QuotedAsLiteral: the content of a field with the string option is read as a literal, and may go to a method.
	QuotedAsLiteral = !v2
	// KeysOfAnyType: a map's key is decoded as a value of its type, whatever that is.
	KeysOfAnyType = v2
	// HugeNumbersStored: a number beyond float64 still sets an any.
	HugeNumbersStored = v2
	// InterfacesCleared: an interface with methods that holds no pointer is cleared by any value.
	InterfacesCleared = v2
	// CausesWrapped: bad base64, and a field behind a hidden pointer, give an UnmarshalTypeError.
	CausesWrapped = v2
	// NumberHasMethod: json.Number decodes itself, and its errors have no position.
	NumberHasMethod = v2
	// TimeTakesStrings: a time.Time is decoded without its UnmarshalJSON, which changes its errors.
	TimeTakesStrings = v2
	// MethodsMayDecline: errors.ErrUnsupported from UnmarshalJSONFrom leads to the next way of decoding.
	MethodsMayDecline = v2 && !isExperiment
)

// Differences of the experiment in Go 1.26 from Go 1.27.
const (
	// OffsetsBeforeValue: an UnmarshalTypeError gives the start of the value.
	OffsetsBeforeValue = isExperiment
	// FloatsSaturate: a number that is too large sets the largest float.
	FloatsSaturate = isExperiment
	// QuotedNumbersStrict: a number in a string must have JSON's form.
	QuotedNumbersStrict = isExperiment
	// NullQuotedTwice: a string with the string option takes "\"null\"" for null.
	NullQuotedTwice = isExperiment
	// FloatKeys: a map may have floats as keys.
	FloatKeys = v2
)

// Differences in streams.
const (
	// TokenStream: a Decoder checks the whole stream as one grammar. Open tokens
	// count toward the depth, More looks past a separator and consumes nothing,
	// and offsets count from a value's first byte or else from the stream's.
	TokenStream = v2
	// ScalarsNeedNextByte: a string or literal is complete only with the byte after it.
	ScalarsNeedNextByte = !v2
	// DataHidesReadError: an error from a Read that also gave data is dropped.
	DataHidesReadError = v2
)
