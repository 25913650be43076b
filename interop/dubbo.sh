#!/usr/bin/env bash
# Makes real calls both ways between Java Dubbo and dubbo-go with taut, on 127.0.0.1,
# over the dubbo protocol and over Triple.
# Needs Linux, Java 17, Maven and iproute2.
set -euo pipefail
source "$(dirname "$0")/common.sh"

# start NAME COMMAND... runs a provider in the background, and sets urls once it listens.
start() {
  local name=$1 log=$work/$1.log pid sockets deadline=$((SECONDS + 90))
  shift
  : >"$log"
  "$@" >>"$log" 2>&1 &
  pid=$!
  providers+=("$pid")
  until read -ra urls < <(sed -n 's/^listening on //p' "$log"); do
    if ! kill -0 "$pid" 2>/dev/null || ((SECONDS > deadline)); then
      cat "$log" >&2
      fail "the $name side failed"
    fi
    sleep 0.1
  done
  sockets=$(ss -Hltunp | awk -v owner="pid=$pid," 'index($0, owner) { print $5 }' | sort)
  [ "$sockets" = "$(printf '%s\n' "${urls[@]#*://}" | sort)" ] || fail "the $name side should listen on ${urls[*]} only, not on: $sockets"
}

# calls GO_PEER runs both sides.
calls() {
  providers=()
  trap 'kill -KILL "${providers[@]}" 2>/dev/null || true; wait 2>/dev/null; rm -rf "$work"' EXIT
  echo "127.0.0.1 dubbo-loopback localhost $(uname -n)" >"$work/hosts"

  local protocol url go_urls=()
  for protocol in dubbo tri; do
    start "Go-$protocol" "$1" provide "$protocol"
    go_urls+=("${urls[@]}")
  done
  start Java java -XX:TieredStopAtLevel=1 -Djdk.net.hosts.file="$work/hosts" -Djava.net.preferIPv4Stack=true \
    -Duser.home="$work" -cp "$interop/dubbo/target/classes:$(cat "$interop/dubbo/target/classpath")" shop.Peer "${go_urls[@]}"
  echo "Java calls Go: ok"
  for url in "${urls[@]}"; do
    timeout 60 "$1" call-java "$url" || { cat "$work/Java.log" >&2; fail "Go's calls of $url failed"; }
  done
  echo "Go calls Java: ok"
  timeout 60 "$1" call-go "${go_urls[1]}" || fail "Go's calls of Go over Triple failed"
  echo "Go calls Go over Triple: ok"
}

if [ "${1:-}" = --in-namespace ]; then
  ip link set lo up
  calls "$2"
  exit
fi

for tool in java mvn ip ss; do
  command -v "$tool" >/dev/null || fail "$tool is needed"
done
mvn --quiet --batch-mode --file "$interop/dubbo/pom.xml" compile dependency:build-classpath -Dmdep.outputFile=target/classpath
go build -C "$interop/../cmd/taut" -o "$work/taut" .
"$work/taut" build -C "$interop/../adapter/tautdubbo" -o "$work/javapeer" ./internal/javapeer

# Dubbo probes the machine's interfaces, so it gets a network with nothing but loopback.
if unshare -n true 2>/dev/null; then
  unshare -n bash "$interop/dubbo.sh" --in-namespace "$work/javapeer"
else
  echo "unshare -n is not permitted: both sides run on this machine's loopback"
  calls "$work/javapeer"
fi
