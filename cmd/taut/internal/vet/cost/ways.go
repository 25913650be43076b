package cost

import (
	"fmt"
	"slices"
	"strings"
)

// A Way is a command or a line of code that makes taut serve some of the codecs' work.
type Way struct {
	Do     string `json:"do"`
	Import string `json:"import,omitempty"` // the package that the line needs
	// Optional is set if taut build reaches the same calls.
	Optional bool    `json:"optional"`
	Share    float64 `json:"share"`
}

// dropIns has taut's packages that accept and give exactly what a codec does.
var dropIns = map[string]string{
	stdJSON:   Taut + "/json",
	stdJSONv2: Taut + "/json/v2",
	proto:     Taut + "/proto",
	protoJSON: Taut + "/protojson",
}

const dubbo = "dubbo.apache.org/dubbo-go/v3"

// An adapter takes over a framework's calls of some codecs.
type adapter struct {
	framework string
	codecs    []string
	line, pkg string
}

// adapters has the one that fits best first.
var adapters = []adapter{
	{"google.golang.org/grpc/encoding/proto", []string{proto, oldProto}, "tautgrpc.Install()", "adapter/tautgrpc"},
	{"github.com/gin-gonic/gin", []string{stdJSON}, "tautgin.Install()", "adapter/tautgin"},
	{"github.com/labstack/echo/v5", []string{stdJSON}, "tautecho.Install(e)", "adapter/tautecho"},
	{"connectrpc.com/connect/v2", []string{proto, protoJSON}, "connecthttp.WithCodecs(tautconnect.Proto, tautconnect.JSON)", "adapter/tautconnect"},
	{"connectrpc.com/connect", []string{proto}, "connect.WithCodec(tautconnect.Proto)", "adapter/tautconnect"},
	{"connectrpc.com/connect", []string{protoJSON}, "connect.WithCodec(tautconnect.JSON)", "adapter/tautconnect"},
	{"github.com/grpc-ecosystem/grpc-gateway/v2", []string{protoJSON, stdJSON}, "runtime.NewServeMux(tautgateway.Option())", "adapter/tautgateway"},
	{"github.com/gofiber/fiber/v3", []string{stdJSON}, "fiber.Config{JSONEncoder: json.Marshal, JSONDecoder: json.Unmarshal}", "json"},
	{dubbo + "/protocol/dubbo", []string{hessian}, "tautdubbo.Install()", "adapter/tautdubbo"},
	{dubbo + "/protocol/triple", []string{hessian}, "tautdubbo.Install(), and then taut build", "adapter/tautdubbo"},
}

// waysTo returns what reaches the calls of a codec from a package, without shares.
// main is the package to build, if that is known.
func waysTo(codec, from string, isOwn bool, main string) (ways []Way) {
	dropIn := dropIns[codec]
	hooked := dropIn != "" || codec == oldProto
	if hooked {
		ways = append(ways, Way{Do: strings.TrimSpace("taut build " + main)})
	}
	serves := func(a adapter) bool { return under(from, a.framework) && slices.Contains(a.codecs, codec) }
	switch i := slices.IndexFunc(adapters, serves); {
	case i >= 0:
		ways = append(ways, Way{Do: adapters[i].line, Import: Taut + "/" + adapters[i].pkg, Optional: hooked})
	case isOwn && dropIn != "":
		ways = append(ways, Way{Do: fmt.Sprintf("import %q // was %q", dropIn, codec), Optional: true})
	case isOwn && codec == hessian:
		ways = append(ways, Way{Do: "hessian.Marshal(v) and hessian.Unmarshal(data, &v)", Import: Taut + "/hessian"})
	}
	return ways
}
