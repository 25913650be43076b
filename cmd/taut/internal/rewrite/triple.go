package rewrite

// Triple is the import path of the package that has the codecs of dubbo-go's Triple protocol.
const Triple = "dubbo.apache.org/dubbo-go/v3/protocol/triple/triple_protocol"

// Calls without an IDL travel in a Protobuf wrapper. The hooks serve that too, since
// it names the Java types and is much of the cost of a small call.
var triplePackage = Package{
	Hook:     "github.com/taut/taut/adapter/tautdubbo",
	Optional: true,
	carrier:  "*Error",
	entries: map[string]string{
		"protoWrapperCodec.Marshal":   "(any) ([]byte, error)",
		"protoWrapperCodec.Unmarshal": "([]byte, any) (error)",
		// A provider gets the wrapper as Protobuf, and takes what is in it for Hessian.
		"protoBinaryCodec.unmarshalWrappedMessage": "([]byte, any) (error)",
	},
	conditions: map[string]string{
		"protoWrapperCodec.Marshal":                `r.Name() == "hessian2"`,
		"protoWrapperCodec.Unmarshal":              `r.Name() == "hessian2"`,
		"protoBinaryCodec.unmarshalWrappedMessage": "true",
	},
}
