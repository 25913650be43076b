#!/usr/bin/env bash
# Checks the Hessian codec against three Java libraries: Java writes, Go reads,
# Go writes and Java compares. Fails if the golden files are not what Java writes
# now; -update rewrites them. Needs Java 17 and Maven.
set -euo pipefail
source "$(dirname "$0")/common.sh"

libraries=(lite4 compact lite3 caucho)
golden=$interop/../hessian/testdata/golden
target=$interop/java/target

mvn --batch-mode --quiet --file "$interop/java/pom.xml" compile

# peer COMMAND LIBRARY FILE... runs the Java side.
peer() {
  local opens=() package
  # The older libraries reach the JDK's private fields by reflection.
  if [[ $2 == lite3 || $2 == caucho ]]; then
    for package in lang math util util.concurrent.atomic; do
      opens+=(--add-opens "java.base/java.$package=ALL-UNNAMED")
    done
  fi
  java "${opens[@]}" -cp "$target/classes:$target/dependency/guava.jar:$target/dependency/${2/compact/lite4}.jar" interop.Main "$@"
}

for library in "${libraries[@]}"; do
  peer write "$library" "$work/$library.txt"
  [ "${1-}" != -update ] || cp "$work/$library.txt" "$golden"
  diff "$golden/$library.txt" "$work/$library.txt" || fail "$library.txt is not current: run $0 -update"
done

mkdir "$work/go"
TAUT_HESSIAN_OUT=$work/go go test -C "$interop/.." -count=1 -run '^TestGolden' ./hessian ./hessian/java

status=0
for library in "${libraries[@]}"; do
  peer check "$library" "$work/go/$library".* || status=1
done
exit $status
