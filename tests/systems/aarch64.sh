#!/usr/bin/env bash
# The pinned hashes on 64-bit ARM, under an emulator.
set -euo pipefail
# shellcheck source=tests/systems/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

needed=(g++-aarch64-linux-gnu cmake ninja-build pkgconf:arm64 qemu-user googletest)
for package in "${base_packages[@]}"; do
    case $package in
        libcli11-dev | nlohmann-json3-dev | robin-map-dev) needed+=("$package") ;;
        *-dev) needed+=("$package:arm64") ;;
    esac
done
make_chroot bookworm --architectures=amd64,arm64 --include="${needed[*]}"
copy_source
quietly in_chroot cmake -S /seeker -B /build -G Ninja -DSEEKER_CLIENT=OFF -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
    -DPKG_CONFIG_EXECUTABLE=/usr/bin/aarch64-linux-gnu-pkg-config
quietly in_chroot cmake --build /build --parallel "$cores" --target pinned_tests
pass_pinned_hashes in_chroot qemu-aarch64 /build/tests/bin/pinned_tests
