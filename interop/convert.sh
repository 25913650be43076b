#!/usr/bin/env bash
# Checks the types of taut convert --to go: Java writes, a program that is built with
# those types reads and writes again, and Java compares. Needs Java 17 and Maven.
set -euo pipefail
source "$(dirname "$0")/common.sh"
source "$interop/java/peer.sh"

for library in "${libraries[@]}"; do
  peer ConvertCheck write "$library"
done >"$work/cases.txt"

TAUT_CONVERT_CASES=$work/cases.txt go test -C "$interop/../cmd/taut" -count=1 -run '^TestEchoForJava$' ./internal/convert/gotypes

status=0
for library in "${libraries[@]}"; do
  peer ConvertCheck check "$library" "$work/cases.txt" || status=1
done
exit $status
