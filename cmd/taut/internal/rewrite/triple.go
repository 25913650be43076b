package rewrite

// The import paths of the packages that have the codecs of dubbo-go's Triple protocol.
const (
	Triple = "dubbo.apache.org/dubbo-go/v3/protocol/triple/triple_protocol"
	// OldTriple serves the consumers that call through a struct of functions.
	OldTriple = "github.com/dubbogo/grpc-go/encoding"
)

const (
	dubboAdapter = "github.com/taut/taut/adapter/tautdubbo"
	isHessian    = `r.Name() == "hessian2"`
)

// Calls without an IDL travel in a Protobuf wrapper. The hooks serve that too, since
// it names the Java types and is much of the cost of a small call.
var triplePackage = Package{
	Hook:     dubboAdapter,
	Optional: true,
	carrier:  "*Error",
	entries: map[string]string{
		"protoWrapperCodec.Marshal":   "(any) ([]byte, error)",
		"protoWrapperCodec.Unmarshal": "([]byte, any) (error)",
		// A provider gets the wrapper as Protobuf, and takes what is in it for Hessian.
		"protoBinaryCodec.unmarshalWrappedMessage": "([]byte, any) (error)",
	},
	conditions: map[string]string{
		"protoWrapperCodec.Marshal":                isHessian,
		"protoWrapperCodec.Unmarshal":              isHessian,
		"protoBinaryCodec.unmarshalWrappedMessage": "true",
	},
}

var oldTriplePackage = Package{
	Hook:     dubboAdapter,
	Optional: true,
	carrier:  "*PBWrapperTwoWayCodec",
	entries: map[string]string{
		"PBWrapperTwoWayCodec.MarshalRequest":    "(interface{}) ([]byte, error)",
		"PBWrapperTwoWayCodec.UnmarshalResponse": "([]byte, interface{}) (error)",
	},
	conditions: map[string]string{"PBWrapperTwoWayCodec.MarshalRequest": isHessian, "PBWrapperTwoWayCodec.UnmarshalResponse": isHessian},
}
