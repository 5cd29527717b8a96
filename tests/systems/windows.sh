#!/usr/bin/env bash
# Makes the zip for Windows, and tries it under wine.
set -euo pipefail
# shellcheck source=tests/systems/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

install_packages wine wine64 googletest
archive=$("$root/run" package windows)
ls -l "$archive"
prepare window seeker seeker-server seeker-lab
quietly cmake "$root/build-windows" -DBUILD_TESTING=ON
compile "$root/build-windows" pinned_tests
# In a network of its own, so that a search for games reaches nothing else.
unshare --net "$root/tests/systems/under_wine.sh" "$archive"
