#!/usr/bin/env bash
# Makes real calls both ways between Java Dubbo and dubbo-go with taut, on 127.0.0.1.
# Needs Linux, Java 17, Maven and iproute2.
set -euo pipefail
source "$(dirname "$0")/common.sh"

# start NAME COMMAND... runs a provider in the background, and sets address once it listens.
start() {
  local name=$1 log=$work/$1.log pid sockets deadline=$((SECONDS + 90))
  shift
  : >"$log"
  "$@" >>"$log" 2>&1 &
  pid=$!
  providers+=("$pid")
  until address=$(sed -n 's/^listening on //p' "$log") && [ -n "$address" ]; do
    if ! kill -0 "$pid" 2>/dev/null || ((SECONDS > deadline)); then
      cat "$log" >&2
      fail "the $name side failed"
    fi
    sleep 0.1
  done
  sockets=$(ss -Hltunp | awk -v owner="pid=$pid," 'index($0, owner) { print $5 }')
  [ "$sockets" = "$address" ] || fail "the $name side should listen on $address only, not on: $sockets"
}

# calls GO_PEER runs both sides.
calls() {
  providers=()
  trap 'kill -KILL "${providers[@]}" 2>/dev/null || true; wait 2>/dev/null; rm -rf "$work"' EXIT
  echo "127.0.0.1 dubbo-loopback localhost $(uname -n)" >"$work/hosts"

  start Go "$1" provide
  start Java java -XX:TieredStopAtLevel=1 -Djdk.net.hosts.file="$work/hosts" -Djava.net.preferIPv4Stack=true \
    -Duser.home="$work" -cp "$interop/dubbo/target/classes:$(cat "$interop/dubbo/target/classpath")" shop.Peer "$address"
  echo "Java calls Go: ok"
  timeout 60 "$1" consume "$address" || { cat "$work/Java.log" >&2; fail "Go's calls failed"; }
  echo "Go calls Java: ok"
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
go build -C "$interop/../adapter/tautdubbo" -o "$work/javapeer" ./internal/javapeer

# Dubbo probes the machine's interfaces, so it gets a network with nothing but loopback.
if unshare -n true 2>/dev/null; then
  unshare -n bash "$interop/dubbo.sh" --in-namespace "$work/javapeer"
else
  echo "unshare -n is not permitted: both sides run on this machine's loopback"
  calls "$work/javapeer"
fi
