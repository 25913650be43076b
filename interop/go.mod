module github.com/taut/taut/interop

go 1.26.0

require (
	github.com/bufbuild/protocompile v0.14.1
	github.com/taut/taut v0.0.0-00010101000000-000000000000
	google.golang.org/protobuf v1.36.12
)

require (
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

replace github.com/taut/taut => ../
