package rewrite

var optionTypes = []string{"MarshalOptions", "UnmarshalOptions"}

var protoPackage = Package{
	Hook:    hooks + "/protohook",
	carrier: "MarshalOptions",
	twins:   optionTypes,
	entries: map[string]string{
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

var protoJSONPackage = Package{
	Hook:    hooks + "/protojsonhook",
	carrier: "MarshalOptions",
	entries: map[string]string{
		"MarshalOptions.Marshal":       "(proto.Message) ([]byte, error)",
		"MarshalOptions.MarshalAppend": "([]byte, proto.Message) ([]byte, error)",
		"UnmarshalOptions.Unmarshal":   "([]byte, proto.Message) (error)",
	},
}
