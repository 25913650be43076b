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
