package rewrite

// The import paths of the packages that serve dubbo-go's Triple protocol.
const (
	Triple = "dubbo.apache.org/dubbo-go/v3/protocol/triple/triple_protocol"
	// OldTriple serves the consumers that call through a struct of functions.
	OldTriple = "github.com/dubbogo/grpc-go"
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

// The hook is around the whole call, so that it can report an exception once the stream has ended.
var oldTriplePackage = Package{
	Hook:     dubboAdapter,
	Optional: true,
	carrier:  "*ClientConn",
	entries: map[string]string{
		"GRPCConnInvokeWithTrailer": "(context.Context, string, interface{}, interface{}, *ClientConn, ...CallOption) (metadata.MD, error)",
	},
}
