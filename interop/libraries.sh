#!/usr/bin/env bash
# Runs other people's tests with go test and with taut test, and fails if one passes
# only with go test: those of encoding/json and its v2, protobuf-go and five public libraries.
#
#   libraries.sh [--quick] [TOOLCHAIN...]
#
# The default toolchains are the one in use, and the next. With --quick it runs a
# few packages, by default on the toolchain in use.
set -euo pipefail
source "$(dirname "$0")/common.sh"

protobuf=google.golang.org/protobuf@v1.36.12
jwt=github.com/golang-jwt/jwt/v5@v5.3.1

# Each suite is a module, and its packages that use JSON or Protobuf.
if [ "${1:-}" = --quick ]; then
  shift
  toolchains=("$(go env GOVERSION)")
  packages=(encoding/json)
  suites=("$protobuf encoding/protodelim types/known/structpb" "$jwt .")
else
  toolchains=("$(go env GOVERSION)" go1.27.3)
  packages=(encoding/json log/slog)
  suites=(
    "$protobuf proto encoding/protodelim encoding/protojson encoding/prototext reflect/protodesc
      types/dynamicpb types/known/anypb types/known/structpb"
    "github.com/getkin/kin-openapi@v0.153.0 openapi2 openapi2conv openapi3 openapi3gen"
    "github.com/prometheus/common@v0.74.0 expfmt model"
    "github.com/sashabaranov/go-openai@v1.43.0 . internal jsonschema"
    "github.com/hashicorp/terraform-json@v0.29.0 . sanitize"
    "$jwt ."
  )
fi
[ $# -eq 0 ] || toolchains=("$@")

# The first two need another host, and the last a file that its module leaves out.
skipped='^(TestV[23]ApisGuruOpenapiDirectory|TestIssue440)$'

# The tests that taut may lose, each a regular expression for "PACKAGE TEST".
# TEST is optional, since the package fails along with it.
exceptions=(
  # On Go 1.27 this wants exactly two allocations, and taut makes one.
  'log/slog (TestJSONAllocs(/attrs)?)?'
  # This wants the sizes of each Read and Write to grow as json/v2's own buffer does. taut writes once.
  'encoding/json/v2 (TestCoderBufferGrowth)?'
)

# add_guards FOLDER keeps a package's tests to the servers that they start, in case
# the list above misses one, and adds a test that passes only if taut serves it.
add_guards() {
  local package
  package=$(go list -C "$1" -f '{{.Name}}')
  cat >"$1/guards_test.go" <<EOF
package ${package}_test

import ("context"; "encoding/json"; "errors"; "net"; "net/http"; "os"; "runtime/debug"; "strings"; "testing")

func init() {
	transport := http.DefaultTransport.(*http.Transport)
	transport.Proxy = nil
	transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		host, port, _ := net.SplitHostPort(address)
		if host != "localhost" && !net.ParseIP(host).IsLoopback() || len(port) < 4 {
			os.Stdout.WriteString("refused to dial " + address + "\n")
			return nil, errors.New("not a server of these tests")
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}
}

type callersOfMethod struct{}

func (callersOfMethod) MarshalText() ([]byte, error) { return debug.Stack(), nil }

func TestServedByTaut(t *testing.T) {
	if stack, _ := json.Marshal(callersOfMethod{}); !strings.Contains(string(stack), "/taut/internal/json/encode.") {
		t.Skip("not served by taut")
	}
}
EOF
}

go build -C "$interop/.." -o "$work/taut" ./cmd/taut

# The copies are always in one place, so that the build cache serves the next run.
copies=$cache/libraries
rm -rf "$copies"
mkdir "$copies"
cd "$copies"
guarded=0
for suite in "${suites[@]}"; do
  read -r pinned names <<<"${suite//$'\n'/}"
  path=${pinned%@*}
  folder=${path//\//-}
  go mod download "$pinned"
  cp -R "$(go list -m -f '{{.Dir}}' "$pinned")" "$folder"
  chmod -R u+w "$folder"
  for name in $names; do
    add_guards "$folder/$name"
    packages+=("./$folder/$name")
    guarded=$((guarded + 1))
  done
done
# A workspace supplies this checkout of taut, and leaves each library its own go line.
go work init ./*/ "$interop/.."

# passes TOOL LOG runs the tests with go or taut, and lists those that pass, and
# the packages that do, as "PACKAGE TEST" and "PACKAGE ".
passes() {
  "$1" test -json -count=1 -vet=off -timeout 5m -skip "$skipped" "${packages[@]}" $v2 >"$2" 2>&1 || true
  if grep -E -m 20 '^[^{]|"Action":"build-(output|fail)"|refused to dial' "$2" | grep -v '^go: downloading' >&2; then
    fail "$1 test: a package did not build, or tried to reach another host; see $2"
  fi
  sed -nE 's/.*"Action":"pass","Package":"([^"]*)"(,"Test":"(.*)")?,"Elapsed".*/\1 \3/p' "$2" | sort -u
}

for toolchain in "${toolchains[@]}"; do
  export GOTOOLCHAIN=$toolchain
  v2=$(go list encoding/json/v2 2>/dev/null || true) # from Go 1.27
  log=$cache/libraries-$toolchain
  passes go "$log-go.log" >"$work/go.txt"
  passes "$work/taut" "$log-taut.log" >"$work/taut.txt"
  if [ "$(grep -c ' TestServedByTaut$' "$work/taut.txt")" -ne "$guarded" ]; then
    fail "$toolchain: taut did not serve every package; see $log-taut.log"
  fi
  comm -23 "$work/go.txt" "$work/taut.txt" >"$work/lost"
  if printf '%s\n' "${exceptions[@]}" | grep -vxE -f - "$work/lost" >"$work/unexplained"; then
    fail "$toolchain: these pass only without taut; see $log-taut.log"$'\n'"$(cat "$work/unexplained")"
  fi
  echo "$toolchain: of $(grep -c ' .' "$work/go.txt") tests that pass with go test, taut test loses $(grep -c ' .' "$work/lost"), and none unexplained"
done
