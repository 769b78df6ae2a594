#!/bin/sh
# Installs the system packages whose programs are missing. Each argument is PROGRAM:PACKAGE.
set -eu
PATH="$PATH:/usr/sbin"

missing=""
for pair in "$@"; do
    program="${pair%%:*}"
    if [ -z "$program" ] || ! command -v "$program" >/dev/null; then
        missing="$missing ${pair##*:}"
    fi
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Please install these, and try again:$missing" >&2
    exit 1
fi

sudo=""
[ "$(id -u)" = 0 ] || sudo=sudo
echo "Installing from the system's packages:$missing"
$sudo apt-get update -qq
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >/dev/null
