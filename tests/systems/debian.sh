#!/usr/bin/env bash
# The README's commands in a bare Debian. Usage: debian.sh SUITE
set -euo pipefail
# shellcheck source=tests/systems/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

make_chroot "$1"
copy_source
in_chroot /seeker/run --seconds 5 >"$work/match.json"
expect "$work/match.json" '.joined == 1 and .totals.checks > 0 and .totals.desyncs == 0'
in_chroot /seeker/run test >"$work/tests.log" 2>&1 || fail "$(grep -v 'Start \|Passed' "$work/tests.log")"
grep -A 20 'tests passed' "$work/tests.log"
in_chroot xvfb-run --auto-servernum /seeker/run --autopilot --seconds 5 >"$work/window.json"
expect "$work/window.json" '.frames > 0 and .metres_flown > 0 and .desyncs == 0'
