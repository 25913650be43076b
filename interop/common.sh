# Shared by this folder's scripts, which source it.
# shellcheck shell=bash

interop=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/taut-interop
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$cache"

# The path of every scratch module. It lets them import taut's internal packages.
module=github.com/taut/taut/interop/scratch

fail() {
  echo "$*" >&2
  exit 1
}

# conda_install FOLDER ARGUMENT... installs packages from conda-forge, once.
conda_install() {
  local folder=$1
  shift
  [ ! -e "$folder/.installed" ] || return 0
  command -v micromamba >/dev/null || fail "micromamba is needed to install $*"
  rm -rf "$folder"
  micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@"
  touch "$folder/.installed"
}

# scratch_module FOLDER makes a module that requires what this one does.
scratch_module() {
  mkdir -p "$1"
  cp "$interop/go.mod" "$interop/go.sum" "$1"
  go mod edit -module "$module" -replace "github.com/taut/taut=$interop/.." "$1/go.mod"
}

# newest_protobuf prints the last version of protobuf-go, which may be a release candidate.
newest_protobuf() {
  go list -C "$interop" -m -versions google.golang.org/protobuf | awk '{ print $NF }'
}
