#!/usr/bin/env bash
# Runs the tests of three libraries that have JSON methods of their own, with their
# imports of encoding/json swapped for taut's. A test that fails is run again
# unswapped, and counts only if it passes there.
#
# The arguments are Go toolchains. The default is the one in use, and the next.
set -euo pipefail
source "$(dirname "$0")/common.sh"

toolchains=("$@")
[ $# -gt 0 ] || toolchains=("$(go env GOVERSION)" go1.27.3)

# Each is a module, and its packages that use JSON.
libraries=(
  "github.com/getkin/kin-openapi@v0.153.0 openapi2 openapi2conv openapi3 openapi3gen"
  "github.com/prometheus/common@v0.74.0 model"
  "github.com/sashabaranov/go-openai@v1.43.0 . internal jsonschema"
)
# The first two need another host, and the last a file that its module leaves out.
skipped='^(TestV[23]ApisGuruOpenapiDirectory|TestIssue440)$'

# stay_local FOLDER keeps a package's tests to the servers that they start, in
# case the list above misses one.
stay_local() {
  cat >"$1/stay_local_test.go" <<EOF
package $(sed -n '/^package /{s/^package \([a-z0-9]*\).*/\1/p;q}' "$1"/*.go)

import ("context"; "errors"; "net"; "net/http"; "os")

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
EOF
}

cd "$work"
mkdir plain
packages=() folders=()
for library in "${libraries[@]}"; do
  read -r pinned names <<<"$library"
  path=${pinned%@*}
  folder=${path##*/}
  go mod download "$pinned"
  cp -R "$(go list -m -f '{{.Dir}}' "$pinned")" "plain/$folder"
  chmod -R u+w "plain/$folder"
  folders+=("./$folder")
  for name in $names; do
    stay_local "plain/$folder/$name"
    packages+=("./$folder/$name")
  done
done
# A workspace supplies taut, and leaves each library its own go line.
(cd plain && go work init "${folders[@]}" "$interop/..")
cp -R plain swapped
grep -rlF --include='*.go' '"encoding/json"' swapped |
  xargs sed -i -E 's|^(import)?(\s+(\w+ )?)"encoding/json"$|\1\2"github.com/taut/taut/json"|'

# failures FOLDER ARGUMENT... runs go test, logs to FOLDER.log, and names what failed.
# With -trimpath, the build cache serves the next run too.
failures() {
  go test -C "$1" -trimpath -vet=off -v -timeout 5m -skip "$skipped" "${@:2}" >"$1.log" 2>&1 || true
  awk '$1 == "---" && $2 == "FAIL:" { print $3 }' "$1.log" | sort -u
}

for toolchain in "${toolchains[@]}"; do
  export GOTOOLCHAIN=$toolchain
  failures swapped "${packages[@]}" >swapped.txt
  log=$cache/libraries-$toolchain.log
  cp swapped.log "$log"
  if ! grep -q '^ok ' swapped.log || grep -qE '^(panic: |fatal error: |refused to dial|FAIL.*\[(build|setup) failed)' swapped.log; then
    grep -E -A 3 '^(# |panic: |fatal error: |refused to dial|go: |FAIL\s)' swapped.log || true
    fail "$toolchain: a package did not build, crashed, or tried to reach another host; see $log"
  fi
  if [ ! -s swapped.txt ] && grep -q '^FAIL' swapped.log; then
    fail "$toolchain: a package failed outside its tests; see $log"
  fi
  : >plain.txt
  if [ -s swapped.txt ]; then
    failures plain -run "^($(cut -d/ -f1 swapped.txt | sort -u | paste -sd'|'))\$" "${packages[@]}" >plain.txt
  fi
  ours=$(comm -23 swapped.txt plain.txt)
  if [ -n "$ours" ]; then
    fail "$toolchain: these fail only with taut; see $log"$'\n'"$ours"
  fi
  echo "$toolchain: $(grep -cE '^\s*--- PASS' swapped.log) tests pass; $(wc -l <swapped.txt) fail, as they do with encoding/json"
done
