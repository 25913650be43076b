package cost

import (
	"path"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
)

// Taut is the codec under which all that taut already serves is counted.
const Taut = "github.com/taut/taut"

const (
	stdJSON   = "encoding/json"
	stdJSONv2 = "encoding/json/v2"
	proto     = "google.golang.org/protobuf/proto"
	oldProto  = "github.com/golang/protobuf/proto" // It passes its calls on to proto.
	protoJSON = "google.golang.org/protobuf/encoding/protojson"
	hessian   = "github.com/apache/dubbo-go-hessian2"
)

// codecs are the packages whose calls count as serialization.
var codecs = []string{
	stdJSON, stdJSONv2, proto, oldProto, protoJSON, hessian,
	"encoding/gob", "encoding/xml", "github.com/gogo/protobuf/proto",
	"github.com/bytedance/sonic", "github.com/goccy/go-json", "github.com/json-iterator/go", "github.com/segmentio/encoding/json",
	"go.yaml.in/yaml/v2", "go.yaml.in/yaml/v3", "gopkg.in/yaml.v2", "gopkg.in/yaml.v3",
}

// These name packages with all that lie below them.
var (
	tautsCodecs = []string{
		Taut + "/json", Taut + "/proto", Taut + "/protojson", Taut + "/hessian", Taut + "/httpbody", Taut + "/adapter", Taut + "/hook",
		Taut + "/internal/json", Taut + "/internal/proto", Taut + "/internal/protojson", Taut + "/internal/hessian", Taut + "/internal/switchover",
	}
	// codecParts do a codec's work for it.
	codecParts = slices.Concat(codecs, []string{Taut + "/internal", "google.golang.org/protobuf", "github.com/modern-go", "github.com/segmentio/asm"})
	// transports are what a codec's reader or writer may lead to in the standard library.
	transports = []string{"compress", "crypto", "net", "os", "syscall"}
)

// A call is one of a codec, from one line. Where the profile has cut the stack short, that is unknown.
type call struct {
	codec string
	from  profile.Line
}

// callOf returns the call in which a sample's work is done, if that is a codec's own. The
// work of a type's UnmarshalJSON method is not. If that method calls a codec again, the
// inner call counts, since a change to the outer one would not reach it.
func (m Modules) callOf(stack []profile.Line) (c call, found bool) {
	for depth, frame := range stack {
		switch pkg := packageOf(frame.Function); {
		case under(pkg, tautsCodecs...):
			c.codec = Taut
		case slices.Contains(codecs, pkg):
			if c.codec != Taut {
				c.codec = pkg
			}
		case under(pkg, codecParts...) || m.isStandard(pkg) && !under(pkg, transports...) || isTautsOutput(frame.Function.Filename):
			continue
		default:
			return c, found
		}
		if c.from, found = (profile.Line{}), true; depth+1 < len(stack) {
			c.from = stack[depth+1]
		}
	}
	// With no other code above it, a codec that calls itself has filled all of the stack that was kept.
	if found && c.from.Function != nil && under(packageOf(c.from.Function), slices.Concat(codecParts, []string{"reflect"})...) {
		c.from = profile.Line{}
	}
	return c, found
}

func isTautsOutput(file string) bool {
	return path.Base(file) == source.FileName || strings.HasSuffix(file, "_taut.pb.go")
}

// under reports whether pkg is one of the roots, or lies below one.
func under(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, ok := strings.CutPrefix(pkg, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}

// Modules has the paths of a program's modules, each with whether it is the user's own.
type Modules map[string]bool

// ownerOf returns the module of a package, or else the package itself, as for the standard library.
func (m Modules) ownerOf(pkg string) (name string, isOwn bool) {
	if pkg == "main" || pkg == LooseFiles {
		return pkg, true
	}
	for name = strings.TrimSuffix(pkg, "_test"); name != "." && name != "/"; name = path.Dir(name) {
		if isOwn, ok := m[name]; ok {
			return name, isOwn
		}
	}
	return pkg, false
}

func (m Modules) isStandard(pkg string) bool {
	owner, isOwn := m.ownerOf(pkg)
	_, isModule := m[owner]
	first, _, _ := strings.Cut(pkg, "/")
	return !isOwn && !isModule && !strings.Contains(first, ".")
}
