# Makes the go command fetch taut from this checkout, for the scripts that source it there.
# shellcheck shell=bash

root=github.com/taut/taut
export GOPRIVATE=$root GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=url.file://$PWD.insteadOf GIT_CONFIG_VALUE_0=https://$root

pinned=$(awk -v root="$root" '$1 == root { print $2 }' cmd/taut/go.mod)

# has_pin reports whether the checkout has the commit that the command requires. A shallow one may not.
has_pin() { git cat-file -e "${pinned##*-}^{commit}" 2>/dev/null; }
