# shellcheck shell=bash
# What the archives for Linux and Windows share.
# shellcheck source=run
source "$(dirname "${BASH_SOURCE[0]}")/../../run"

archives=$build/packages

# take_notices PACKAGE...: with the licences that Debian's notices name but do not quote.
take_notices() {
    local package
    for package in "$@"; do cp "/usr/share/doc/$package/copyright" "$folder/notices/${package%-dev}.txt"; done
    { grep -ohP '/usr/share/common-licenses/\K[A-Za-z0-9.-]*[A-Za-z0-9]' "$folder"/notices/*.txt || true; } | sort -u |
        while read -r licence; do
            [[ ! -f /usr/share/common-licenses/$licence ]] ||
                cp "/usr/share/common-licenses/$licence" "$folder/notices/common-licenses/$licence.txt"
        done
}

# start_archive BUILD_FOLDER SYSTEM: sets $archive to its name, and $folder to where its files go.
start_archive() {
    archive=seeker-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$1/CMakeCache.txt")-$2
    staging=$(mktemp -d)
    trap 'rm -rf "$staging"' EXIT
    folder=$staging/$archive
    mkdir -p "$folder/notices/common-licenses" "$archives"
    cp -r "$root/docs" "$folder"
    take_notices fonts-dejavu-core
}
