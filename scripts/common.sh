# shellcheck shell=bash
# What scripts/run, scripts/test and the other scripts share: finding packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian's package names, each with a command that succeeds if the machine has the thing already.
declare -A probes=(
    [build-essential]='command -v c++'
    [meson]='command -v meson'
    [ninja-build]='command -v ninja'
    [pkg-config]='command -v pkg-config'
    [libpng-dev]='pkg-config libpng'
    [zlib1g-dev]='pkg-config zlib'
    [libyaml-dev]='pkg-config yaml-0.1'
    [libisal-dev]='pkg-config libisal'
    [libjansson-dev]='pkg-config jansson'
    [libjpeg-dev]='pkg-config libjpeg'
    [libopenexr-dev]='pkg-config OpenEXR'
    [check]='pkg-config check'
    [bsdutils]='command -v script'
    [jq]='command -v jq'
)
build_packages=(build-essential meson ninja-build pkg-config libpng-dev zlib1g-dev libyaml-dev
    libisal-dev libjansson-dev libjpeg-dev libopenexr-dev check)

has_package() {
    if [ -n "${probes[$1]:-}" ]; then
        ${probes[$1]} >/dev/null 2>&1
    else
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
    fi
}

# Installs those of the build's packages, and of the ones named, that the machine lacks.
need_packages() {
    local package missing=() sudo=()
    for package in "${build_packages[@]}" "$@"; do
        has_package "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${sudo[0]:-apt-get}" >/dev/null; then
        echo "Please install these packages (named as in Debian), then try again: ${missing[*]}" >&2
        return 1
    fi
    echo "Installing ${missing[*]}" >&2
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# build FOLDER [MESON_OPTION...]: the options count only when the folder is new.
build() {
    local folder=$root/$1
    shift
    if [ ! -f "$folder/build.ninja" ]; then
        echo "Building in $folder" >&2
        quietly meson setup "$folder" "$root" --auto-features=enabled "$@"
    fi
    quietly ninja -C "$folder"
}
