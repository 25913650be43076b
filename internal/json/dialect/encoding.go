package dialect

// Differences in encoding.
const (
	// AppendText: that method is preferred to MarshalText.
	AppendText = v2
	// HasMarshalJSONTo: that method is preferred to MarshalJSON.
	HasMarshalJSONTo = v2
	// RawReplacement: invalid UTF-8 becomes U+FFFD itself, not its escape.
	RawReplacement = v2
	// SeparatorsAlwaysEscaped: U+2028 and U+2029 from MarshalJSON are escaped even where HTML is not.
	SeparatorsAlwaysEscaped = v2
	// DynamicMethods: an interface's value picks the marshal method, not its type.
	DynamicMethods = v2
	// ErrorsNamePointer: a MarshalerError, also for a map key, names the pointer type.
	ErrorsNamePointer = v2
	// ErrorsGivePosition: some errors say where in the output they arose.
	ErrorsGivePosition = v2
	// TimeIsBuiltIn: a time.Time is encoded without its MarshalJSON, which changes its errors.
	TimeIsBuiltIn = v2
	// ZeroBeforeEmpty: omitzero is tested before omitempty.
	ZeroBeforeEmpty = v2
	// OutputDepthLimited: output nested too deeply to be read is an error.
	OutputDepthLimited = v2
	// RewordsMethodErrors: an error of jsontext from a method is replaced.
	RewordsMethodErrors = v2
	// RewordsUnsupported: so is errors.ErrUnsupported.
	RewordsUnsupported = v2 && !isExperiment
	// StringKeysUseText: a map key whose kind is string has its text method called.
	StringKeysUseText = isExperiment
	// ErrorsHoldFloat: the error for a NaN or an infinity has that as its Value.
	ErrorsHoldFloat = !isExperiment
	// ErrorsHoldCycle: the error for a cycle has a Value.
	ErrorsHoldCycle = !v2
	// CyclesByType: a slice or map closes a cycle only if its type is the same too.
	CyclesByType = v2
	// KeysAreValues: a map's key may be of any type, as long as it comes out as a string or a number.
	KeysAreValues = v2
	// IndentRewritesTail: Indent puts a prefix that is not blank into trailing white space too.
	IndentRewritesTail = v2
)
