// Package loopback starts dubbo-go providers and consumers that use 127.0.0.1 only.
package loopback

import (
	"net"
	"strings"
	"time"

	"dubbo.apache.org/dubbo-go/v3/client"
	"dubbo.apache.org/dubbo-go/v3/common/constant"
	"dubbo.apache.org/dubbo-go/v3/global"
	"dubbo.apache.org/dubbo-go/v3/protocol"
	"dubbo.apache.org/dubbo-go/v3/server"
	getty "github.com/apache/dubbo-getty"
	"github.com/dubbogo/gost/log/logger"
	"go.uber.org/zap"
)

const (
	host    = "127.0.0.1"
	timeout = 30 * time.Second
)

// A Service is a provider with the options of its registration.
type Service struct {
	Provider any
	Options  []server.ServiceOption
}

// Quiet turns off dubbo-go's log, which reports every call that returns an error.
func Quiet() {
	nop := zap.NewNop().Sugar()
	logger.SetLogger(nop)
	getty.SetLogger(nop)
}

// Serve serves the protocol, "dubbo" or "tri", on a free port until the process ends.
// It returns the URL once it listens. A process may call it once.
func Serve(scheme string, services ...Service) (string, error) {
	free, err := net.Listen("tcp", host+":0")
	if err != nil {
		return "", err
	}
	address := free.Addr().(*net.TCPAddr)
	if err := free.Close(); err != nil {
		return "", err
	}

	// With local metadata, dubbo-go opens a second port, on every interface.
	application := global.DefaultApplicationConfig()
	application.MetadataType = constant.RemoteMetadataStorageType
	srv, err := server.NewServer(
		server.SetServerApplication(application),
		server.WithServerSerialization(constant.Hessian2Serialization),
		server.WithServerProtocol(protocol.WithProtocol(scheme), protocol.WithIp(host), protocol.WithPort(address.Port)),
	)
	if err != nil {
		return "", err
	}
	for _, s := range services {
		if err := srv.RegisterService(s.Provider, s.Options...); err != nil {
			return "", err
		}
	}
	// The server turns to its internal services once ours are exported.
	done := make(chan error, 2)
	server.SetProviderServices(&server.InternalService{
		Name: "ready",
		Init: func(*server.ServiceOptions) (*server.ServiceDefinition, bool) {
			done <- nil
			return nil, false
		},
	})
	go func() { done <- srv.Serve() }()
	return scheme + "://" + address.String(), <-done
}

// Dial fills the function fields of stub with calls of the Java interface at url.
func Dial(url, name string, stub any, options ...client.ReferenceOption) (*client.Connection, error) {
	scheme, _, _ := strings.Cut(url, ":")
	cli, err := client.NewClient(client.WithClientRequestTimeout(timeout))
	if err != nil {
		return nil, err
	}
	return cli.DialWithService(name, stub, append(options,
		client.WithURL(url),
		client.WithProtocol(scheme),
		client.WithSerialization(constant.Hessian2Serialization),
		client.WithClusterFailFast(),
	)...)
}
