#!/usr/bin/env bash
# Checks the Hessian codec against three Java libraries: Java writes, Go reads,
# Go writes and Java compares. Fails if the golden files are not what Java writes
# now; -update rewrites them. Needs Java 17 and Maven.
set -euo pipefail
source "$(dirname "$0")/common.sh"
source "$interop/java/peer.sh"

golden=$interop/../hessian/testdata/golden

for library in "${libraries[@]}"; do
  peer Main write "$library" "$work/$library.txt"
  [ "${1-}" != -update ] || cp "$work/$library.txt" "$golden"
  diff "$golden/$library.txt" "$work/$library.txt" || fail "$library.txt is not current: run $0 -update"
done

mkdir "$work/go"
TAUT_HESSIAN_OUT=$work/go go test -C "$interop/.." -count=1 -run '^TestGolden' ./hessian ./hessian/java

status=0
for library in "${libraries[@]}"; do
  peer Main check "$library" "$work/go/$library".* || status=1
done
exit $status
