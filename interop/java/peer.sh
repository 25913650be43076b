# Builds the Java side of hessian.sh and convert.sh, which source this after common.sh.
# shellcheck shell=bash disable=SC2034,SC2154

libraries=(lite4 compact lite3 caucho)
target=$interop/java/target

mvn --batch-mode --quiet --file "$interop/java/pom.xml" compile

# peer CLASS COMMAND LIBRARY FILE... runs the Java side.
peer() {
  local class=$1 opens=() package
  shift
  # The older libraries reach the JDK's private fields by reflection.
  if [[ $2 == lite3 || $2 == caucho ]]; then
    for package in lang math util util.concurrent.atomic; do
      opens+=(--add-opens "java.base/java.$package=ALL-UNNAMED")
    done
  fi
  java "${opens[@]}" -cp "$target/classes:$target/dependency/guava.jar:$target/dependency/${2/compact/lite4}.jar" "interop.$class" "$@"
}
