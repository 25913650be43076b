package tautgrpc_test

import (
	"context"
	"fmt"
	"log"
	"net"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/taut/taut/adapter/tautgrpc"
)

// One server and one client run on taut.
func Example() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	target, credentials := listener.Addr().String(), grpc.WithTransportCredentials(insecure.NewCredentials())

	server := grpc.NewServer(tautgrpc.ServerOption())
	conn, err := grpc.NewClient(target, credentials, tautgrpc.DialOption())
	if err != nil {
		log.Fatal(err)
	}
	healthpb.RegisterHealthServer(server, health.NewServer())
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()

	reply, err := healthpb.NewHealthClient(conn).Check(context.Background(), &healthpb.HealthCheckRequest{})
	fmt.Println(reply.GetStatus(), err, conn.Close())
	// Output: SERVING <nil> <nil>
}

func ExampleInstall() {
	tautgrpc.Install() // the whole program, before any server or client

	server := grpc.NewServer()
	defer server.Stop()
	healthpb.RegisterHealthServer(server, health.NewServer())
}

func ExampleWithArenas() {
	options := []grpc.ServerOption{grpc.MaxRecvMsgSize(16 << 20)} // all that the server had

	server := grpc.NewServer(tautgrpc.WithArenas(options...)...)
	defer server.Stop()
	healthpb.RegisterHealthServer(server, health.NewServer())
}
