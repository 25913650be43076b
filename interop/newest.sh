#!/usr/bin/env bash
# Runs the tests that compare taut with protobuf-go on the newest release of that, candidates included.
# The root module requires the oldest one that works, so no other tests do.
set -euo pipefail
source "$(dirname "$0")/common.sh"

newest=$(newest_protobuf)
echo "protobuf-go $newest"
cd "$work"
go work init "$interop/.."
go work edit -replace "google.golang.org/protobuf=google.golang.org/protobuf@$newest"
GOWORK=$work/go.work go test -C "$interop/.." -short -vet=off ./proto ./protojson ./cmd/protoc-gen-go-taut
