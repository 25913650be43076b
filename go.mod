module github.com/taut/taut

go 1.26.0

require (
	golang.org/x/sys v0.5.0
	google.golang.org/protobuf v1.36.12
)
