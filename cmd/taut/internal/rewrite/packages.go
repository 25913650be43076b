package rewrite

// A Package says how one of the references is edited.
type Package struct {
	// Hook is the package of taut that sets this one's hooks.
	Hook string

	carrier string            // the receiver of the method TautEntry
	entries map[string]string // signatures, by "Function" or "Type.Method"
	// streams are types whose methods go to the value that the hook of NewType gave, if it gave one.
	streams []string
	// twins are types that get a twin, TautType, whose methods are the original bodies.
	twins []string
	// usesTwins marks the package of protobuf-go that calls proto for the parts of a message.
	// Those calls belong to work that taut has left to protobuf-go, and must stay there.
	usesTwins bool
}

// The import paths of the packages whose entry points get hooks.
const (
	JSON      = "encoding/json"
	Proto     = "google.golang.org/protobuf/proto"
	ProtoJSON = "google.golang.org/protobuf/encoding/protojson"
)

const hooks = "github.com/taut/taut/hook"

// Packages has all that are edited, by import path.
var Packages = map[string]*Package{
	JSON: {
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
	},
	Proto: {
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
	},
	ProtoJSON: {
		Hook:    hooks + "/protojsonhook",
		carrier: "MarshalOptions",
		entries: map[string]string{
			"MarshalOptions.Marshal":       "(proto.Message) ([]byte, error)",
			"MarshalOptions.MarshalAppend": "([]byte, proto.Message) ([]byte, error)",
			"UnmarshalOptions.Unmarshal":   "([]byte, proto.Message) (error)",
		},
	},
	"google.golang.org/protobuf/internal/impl": {usesTwins: true},
}

var optionTypes = []string{"MarshalOptions", "UnmarshalOptions"}

// Hooked returns those of the references that a program has, of which the last has the hook package for all.
func Hooked(has func(importPath string) bool) (paths []string) {
	for _, path := range []string{JSON, Proto, ProtoJSON} {
		if has(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
