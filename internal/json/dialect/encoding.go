package dialect

// Differences in encoding.
const (
	// AppendText: that method is preferred to MarshalText.
	AppendText = v2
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
	// IndentRewritesTail: Indent puts a prefix that is not blank into trailing white space too.
	IndentRewritesTail = v2
)
