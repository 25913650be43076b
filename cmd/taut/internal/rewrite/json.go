package rewrite

var jsonPackage = Package{
	Hook:    hooks,
	carrier: "*SyntaxError",
	streams: []string{"Decoder", "Encoder"},
	entries: map[string]string{
		"Marshal":       "(any) ([]byte, error)",
		"MarshalIndent": "(any, string, string) ([]byte, error)",
		"Unmarshal":     "([]byte, any) (error)",
		"Valid":         "([]byte) (bool)",
		"Compact":       "(*bytes.Buffer, []byte) (error)",
		"Indent":        "(*bytes.Buffer, []byte, string, string) (error)",
		"HTMLEscape":    "(*bytes.Buffer, []byte) ()",

		"NewDecoder":                    "(io.Reader) (*Decoder)",
		"Decoder.UseNumber":             "() ()",
		"Decoder.DisallowUnknownFields": "() ()",
		"Decoder.Decode":                "(any) (error)",
		"Decoder.Buffered":              "() (io.Reader)",
		"Decoder.Token":                 "() (Token, error)",
		"Decoder.More":                  "() (bool)",
		"Decoder.InputOffset":           "() (int64)",

		"NewEncoder":            "(io.Writer) (*Encoder)",
		"Encoder.Encode":        "(any) (error)",
		"Encoder.SetIndent":     "(string, string) ()",
		"Encoder.SetEscapeHTML": "(bool) ()",
	},
}

var jsonV2Package = Package{
	Hook:    hooks,
	carrier: "*SemanticError",
	entries: map[string]string{
		"Marshal":         "(any, ...Options) ([]byte, error)",
		"MarshalWrite":    "(io.Writer, any, ...Options) (error)",
		"MarshalEncode":   "(*jsontext.Encoder, any, ...Options) (error)",
		"Unmarshal":       "([]byte, any, ...Options) (error)",
		"UnmarshalRead":   "(io.Reader, any, ...Options) (error)",
		"UnmarshalDecode": "(*jsontext.Decoder, any, ...Options) (error)",
	},
}
