#!/usr/bin/env bash
# Installs the committed tree as a stranger would, into empty modules outside the
# checkout: once from a git URL, as the README says, and once from module zips.
set -euo pipefail
source "$(dirname "$0")/common.sh"

root=github.com/taut/taut
adapter=adapter/tautgrpc
repo=$work/taut.git

# A repository of its own, since the checkout may be shallow or have no main.
mkdir "$repo"
git -C "$interop/.." archive HEAD | tar -x -C "$repo"
export GIT_CONFIG_GLOBAL=$work/gitconfig
git config --global user.name taut
git config --global user.email taut@example.com
git -C "$repo" init --quiet --initial-branch main
commit() {
  git -C "$repo" add --all
  GIT_AUTHOR_DATE=$1 GIT_COMMITTER_DATE=$1 git -C "$repo" commit --quiet --message taut
}
commit 2026-01-01T00:00:00Z
"$repo/.ci/pin"
commit 2026-01-02T00:00:00Z
pinned=$(awk -v root="$root" '$1 == root { print $2 }' "$repo/cmd/taut/go.mod")

# use VERSION installs the libraries, the adapter and both commands, and runs them.
use() {
  local app
  app=$(mktemp -d -p "$work")
  cd "$app"
  go mod init example.com/app 2>/dev/null
  cp "$interop"/testdata/stranger/*.go .
  go get "$root@$1" "$root/$adapter@$1" 2>"$work/log" || fail "$(cat "$work/log")"
  go mod tidy
  GOBIN=$app/bin go install "$root/cmd/taut@$1"
  GOBIN=$app/bin go install "$root/cmd/protoc-gen-go-taut@$1"
  ! grep -E 'cobra|x/text|x/tools' <(go mod graph | grep "^$root@") || fail "the libraries require the command's modules"
  bin/taut --version | grep -q ' v0\.' || fail "taut does not know its version"
  bin/protoc-gen-go-taut --version >/dev/null
  bin/taut gen ./...
  bin/taut vet ./...
  go run .
  go get -tool "$root/cmd/taut@$1" 2>"$work/log" || fail "$(cat "$work/log")"
  go mod tidy # the tool raised a module that gRPC needs
  go tool taut gen ./...

  # A module that knows nothing of taut gets the version that the command requires.
  cd "$(mktemp -d -p "$work")"
  go mod init example.com/unaware 2>/dev/null
  printf 'package main\n\nimport "encoding/json"\n\nfunc main() { println(json.Valid(nil)) }\n' >main.go
  "$app/bin/taut" build
  ./unaware 2>/dev/null
  go version -m unaware >"$work/log"
  grep -q 'taut=encoding/json' "$work/log" && grep -q "$root.$pinned" "$work/log" || fail "not built with taut: $(cat "$work/log")"
}

(
  git config --global url."file://$repo".insteadOf "https://$root"
  export GOPRIVATE=$root
  printf 'from git: '
  use main
)

# publish MODULE TREE [PATH...] adds a zip of part of the repository to a proxy on disk.
version=v0.0.0-zip.t$(git -C "$repo" rev-parse --short=12 'HEAD^{tree}')
publish() {
  local module=$1 tree=$2 folder=$work/proxy/$1/@v
  shift 2
  mkdir -p "$folder"
  git -C "$repo" archive --format zip --prefix "$module@$version/" --output "$folder/$version.zip" "$tree" "$@"
  git -C "$repo" show "${tree}go.mod" >"$folder/$version.mod"
  printf '{"Version":"%s"}' "$version" >"$folder/$version.info"
  echo "$version" >>"$folder/list"
}

mapfile -t nested < <(git -C "$repo" ls-files '*/go.mod' | sed 's|\(.*\)/go.mod|:(exclude)\1|')
publish "$root" HEAD: . "${nested[@]}"
version=$pinned publish "$root" HEAD~1: . "${nested[@]}"
publish "$root/$adapter" "HEAD:$adapter/"
publish "$root/cmd/taut" HEAD:cmd/taut/
GOPROXY=file://$work/proxy,$(go env GOPROXY)
export GOPROXY GONOSUMDB=$root
printf 'from zips: '
use "$version"
