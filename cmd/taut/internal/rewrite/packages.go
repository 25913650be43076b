package rewrite

// A Package says how one of the references is edited.
type Package struct {
	// Hook is the package of taut that sets this one's hooks.
	Hook string
	// Optional marks a package that taut serves only in a program that imports Hook itself.
	// Any other program must build whichever release of the package it has.
	Optional bool

	carrier string            // the receiver of the method TautEntry
	entries map[string]string // signatures, by "Function" or "Type.Method"
	// conditions says when the hook of a method is asked, if not always. Such a hook takes no receiver.
	conditions map[string]string
	// streams are types whose methods go to the value that the hook of NewType gave, if it gave one.
	streams []string
	// twins are types that get a twin, TautType, whose methods are the original bodies.
	twins []string
	// functionTwins are entry points that get a twin, TautFunction, which is the original body.
	functionTwins []string
	// twinUsers are functions whose calls of package proto go to its twins, and so never to taut.
	twinUsers []string
}

// The import paths of the packages whose entry points get hooks.
const (
	JSON      = "encoding/json"
	JSONv2    = "encoding/json/v2"
	Proto     = "google.golang.org/protobuf/proto"
	ProtoJSON = "google.golang.org/protobuf/encoding/protojson"
)

const hooks = "github.com/taut/taut/hook"

// Packages has all that are edited, by import path.
var Packages = map[string]*Package{
	JSON:      &jsonPackage,
	JSONv2:    &jsonV2Package,
	Proto:     &protoPackage,
	ProtoJSON: &protoJSONPackage,
	Triple:    &triplePackage,
	OldTriple: &oldTriplePackage,
	"google.golang.org/protobuf/internal/impl":     &implPackage,
	"google.golang.org/protobuf/internal/filedesc": &descriptorPackage,
}

// Hooked returns those of the references that a program has, of which the last has the hook package for all.
func Hooked(has func(importPath string) bool) (paths []string) {
	for _, path := range []string{JSON, JSONv2, Proto, ProtoJSON} {
		if has(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
