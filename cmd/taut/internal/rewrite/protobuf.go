package rewrite

var protoPackage = Package{
	Hook:          hooks + "/protohook",
	carrier:       "MarshalOptions",
	twins:         []string{"MarshalOptions", "UnmarshalOptions"},
	functionTwins: []string{"Clone", "Merge"},
	entries: map[string]string{
		"Clone":                           "(Message) (Message)", // which CloneOf calls
		"Equal":                           "(Message, Message) (bool)",
		"Merge":                           "(Message, Message) ()",
		"Marshal":                         "(Message) ([]byte, error)",
		"MarshalOptions.Marshal":          "(Message) ([]byte, error)",
		"MarshalOptions.MarshalAppend":    "([]byte, Message) ([]byte, error)",
		"MarshalOptions.MarshalState":     "(protoiface.MarshalInput) (protoiface.MarshalOutput, error)",
		"MarshalOptions.Size":             "(Message) (int)",
		"Unmarshal":                       "([]byte, Message) (error)",
		"UnmarshalOptions.Unmarshal":      "([]byte, Message) (error)",
		"UnmarshalOptions.UnmarshalState": "(protoiface.UnmarshalInput) (protoiface.UnmarshalOutput, error)",
	},
}

// implPackage calls proto for the parts of a message. Those calls belong to work
// that taut has left to protobuf-go, and must stay there.
var implPackage = Package{
	twinUsers: []string{"marshalOptions.Options", "unmarshalOptions.Options", "mergeOptions.Merge", "mergeMessageListValue"},
}

// descriptorPackage decodes a descriptor's options when they are first read. taut reads
// them while it compiles a plan, and so holds a lock that its own decoding may need.
var descriptorPackage = Package{twinUsers: []string{"Builder.optionsUnmarshaler"}}

var protoJSONPackage = Package{
	Hook:    hooks + "/protojsonhook",
	carrier: "MarshalOptions",
	entries: map[string]string{
		"MarshalOptions.Marshal":       "(proto.Message) ([]byte, error)",
		"MarshalOptions.MarshalAppend": "([]byte, proto.Message) ([]byte, error)",
		"UnmarshalOptions.Unmarshal":   "([]byte, proto.Message) (error)",
	},
}
