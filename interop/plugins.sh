#!/usr/bin/env bash
# Runs protoc-gen-go-taut under protoc and buf on the test schemas, compiles the
# result in each API, and checks that the codec accepts the generated code.
# Needs micromamba.
set -euo pipefail
source "$(dirname "$0")/common.sh"

tools=$cache/protoc-35.1-buf-1.66
conda_install "$tools" libprotobuf=7.35.1 buf=1.66
go build -C "$interop" -o "$work/bin/" google.golang.org/protobuf/cmd/protoc-gen-go github.com/taut/taut/cmd/protoc-gen-go-taut
PATH=$work/bin:$tools/bin:$PATH

cd "$interop/../internal/testkit/testpb"
schemas=(*/*.proto)
mapping=
for schema in "${schemas[@]}"; do
  mapping+=",M$schema=$module/$(dirname "$schema")"
done

# with_protoc FOLDER OPTIONS and with_buf FOLDER OPTIONS run both plugins.
with_protoc() {
  protoc -I . -I "$tools/include" --go_out="$1" --go_opt="$2" --go-taut_out="$1" --go-taut_opt="$2" "${schemas[@]}"
}

with_buf() {
  BUF_CACHE_DIR=$work/buf buf generate --template "{
    \"version\": \"v2\",
    \"plugins\": [
      {\"local\": \"protoc-gen-go\", \"out\": \"$1\", \"opt\": \"$2\"},
      {\"local\": \"protoc-gen-go-taut\", \"out\": \"$1\", \"opt\": \"$2\"}
    ]
  }"
}

# check COMPILER OPTIONS [TAGS] generates a module, vets it and runs it.
check() {
  local dir
  dir=$(mktemp -d -p "$work")
  scratch_module "$dir"
  "with_$1" "$dir" "$2$mapping"
  cp "$interop"/current/*.go "$dir"
  printf 'package main\nimport _ "%s/editions"\n' "$module" >"$dir/schemas.go"
  go vet -C "$dir" -trimpath -tags "${3-}" ./...
  printf '%s %s %s: ' "$1" "$2" "${3-}"
  go run -C "$dir" -trimpath -tags "${3-}" . taut.test.
}

check protoc paths=source_relative
check protoc "module=$module,default_api_level=API_HYBRID" protoopaque
check buf "module=$module"
check buf paths=source_relative,default_api_level=API_OPAQUE
