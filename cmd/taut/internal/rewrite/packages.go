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
	JSON:      &jsonPackage,
	Proto:     &protoPackage,
	ProtoJSON: &protoJSONPackage,
	"google.golang.org/protobuf/internal/impl": {usesTwins: true},
}

// Hooked returns those of the references that a program has, of which the last has the hook package for all.
func Hooked(has func(importPath string) bool) (paths []string) {
	for _, path := range []string{JSON, Proto, ProtoJSON} {
		if has(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
