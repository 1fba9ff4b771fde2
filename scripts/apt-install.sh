#!/bin/sh
# Installs Debian packages, through sudo unless this is root.
set -eu
if ! command -v apt-get >/dev/null; then
    echo "This needs $*, and there is no apt-get here. Install that, and run make again." >&2
    exit 1
fi
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing $*"
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
