#!/usr/bin/env bash
# Cross-builds the programs into build-windows, and makes the archive for Windows.
set -euo pipefail
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=shared/packaging/archive.sh
source "$here/archive.sh"

# Another recipe or compiler makes other libraries.
recipe=$({ cat "$here"/{windows_libraries.sh,mingw.cmake}; x86_64-w64-mingw32-g++-posix --version; } | sha256sum)
export SEEKER_WINDOWS_PREFIX=$cache/windows-${recipe:0:12}
"$here/windows_libraries.sh" "$SEEKER_WINDOWS_PREFIX"

cross=$root/build-windows
grep -qsxF "SEEKER_WINDOWS_PREFIX:PATH=$SEEKER_WINDOWS_PREFIX" "$cross/CMakeCache.txt" || rm -rf "$cross"
say "building for Windows"
quietly cmake -S "$root" -B "$cross" -G Ninja --toolchain "$here/mingw.cmake" -DBUILD_TESTING=OFF -DSEEKER_PRECOMPILE=ON
compile "$cross" seeker seeker-server seeker-lab

start_archive "$cross" windows-x86_64
cp "$cross"/bin/seeker{,-server,-lab}.exe "$SEEKER_WINDOWS_PREFIX/bin/OpenAL32.dll" "$folder"
x86_64-w64-mingw32-strip "$folder"/*.{exe,dll}
cp "$SEEKER_WINDOWS_PREFIX"/notices/* "$folder/notices"
take_notices libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base
cat "$here"/start-{windows,playing}.txt >"$folder/README.txt"
rm -f "$archives/$archive.zip"
(cd "$staging" && zip --quiet --recurse-paths "$archives/$archive.zip" "$archive")
echo "$archives/$archive.zip"
