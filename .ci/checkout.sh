# Makes the go command fetch taut from this checkout, for the scripts that source it there.
# shellcheck shell=bash

root=github.com/taut/taut
export GOPRIVATE=$root GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=url.file://$PWD.insteadOf GIT_CONFIG_VALUE_0=https://$root
