#!/usr/bin/env bash
# What lintian says of the Debian packages.
set -euo pipefail
# shellcheck source=tests/systems/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

install_packages lintian
list=$("$root/run" package)
mapfile -t debs <<<"$list"
# The project's owner has named no licence, so there is no file of copyright.
lintian --allow-root --fail-on error --suppress-tags no-copyright-file "${debs[@]}"
for program in seeker seeker-server seeker-lab; do
    for deb in "${debs[@]}"; do dpkg-deb --contents "$deb"; done | grep "man6/$program.6.gz" ||
        fail "$program has no manual page"
done
