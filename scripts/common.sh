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
    [libwebp-dev]='pkg-config libwebpmux'
    [libtiff-dev]='pkg-config libtiff-4'
    [liblcms2-dev]='pkg-config lcms2'
    [libopenexr-dev]='pkg-config OpenEXR'
    [libfreetype-dev]='pkg-config freetype2'
    [libharfbuzz-dev]='pkg-config harfbuzz'
    [libfribidi-dev]='pkg-config fribidi'
    [fonts-dejavu-core]='test -f /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf'
    [libassimp-dev]='pkg-config assimp'
    [libmicrohttpd-dev]='pkg-config libmicrohttpd'
    [libzip-dev]='pkg-config libzip'
    [ffmpeg]='command -v ffmpeg'
    [curl]='command -v curl'
    [unzip]='command -v unzip'
    [firefox-esr]='command -v firefox-esr'
    [npm]='command -v npm'
    [check]='pkg-config check'
    [bsdutils]='command -v script'
    [jq]='command -v jq'
    [time]='type -P time'
)
build_packages=(build-essential meson ninja-build pkg-config libpng-dev zlib1g-dev libyaml-dev
    libisal-dev libjansson-dev libjpeg-dev libwebp-dev libtiff-dev liblcms2-dev libopenexr-dev
    libfreetype-dev libharfbuzz-dev libfribidi-dev fonts-dejavu-core libassimp-dev
    libmicrohttpd-dev libzip-dev check)
# shellcheck disable=SC2034 # the scripts that test use it
test_packages=(bsdutils jq curl ffmpeg time unzip)

has_package() {
    if [ -n "${probes[$1]:-}" ]; then
        ${probes[$1]} >/dev/null 2>&1
    else
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
    fi
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# For installers, which cannot run twice at once.
in_turn() (
    exec 9<"$root/scripts/common.sh"
    flock 9
    "$@" 9<&-
)

# Installs those of the build's packages, and of the ones named, that the machine lacks.
need_packages() {
    local package missing=()
    for package in "${build_packages[@]}" "$@"; do
        has_package "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if ! command -v apt-get >/dev/null || ! { [ "$(id -u)" = 0 ] || command -v sudo >/dev/null; }; then
        echo "Please install these packages (named as in Debian), then try again: ${missing[*]}" >&2
        return 1
    fi
    echo "About to install these packages with apt-get, as root: ${missing[*]}" >&2
    in_turn as_root apt-get update -qq >&2
    in_turn as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_clang() {
    need_packages clang libomp-dev
    [ -e "$(clang --print-runtime-dir)/libclang_rt.asan-$(uname -m).a" ] || need_packages libclang-rt-dev
}

need_node() {
    need_packages npm
    npm ls --prefix "$root/tests" >/dev/null 2>&1 ||
        in_turn quietly npm install --prefix "$root/tests" --no-package-lock --ignore-scripts
}

# Debian has none.
need_ruff() {
    PATH+=:$root/build-ruff/bin
    command -v ruff >/dev/null && return 0
    command -v micromamba >/dev/null || {
        echo 'Please install ruff, as with pipx, then try again.' >&2
        return 1
    }
    in_turn quietly micromamba create --yes --prefix "$root/build-ruff" --channel conda-forge ruff
}

# Runs a command at fixed addresses where that is allowed: older sanitizers cannot cope with how far
# newer kernels shuffle them.
steadily() {
    if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# build FOLDER [MESON_OPTION...]: the options count only when the folder is new. $TARGET narrows it.
build() {
    local folder=$root/$1
    shift
    if [ ! -f "$folder/build.ninja" ]; then
        echo "Building in $folder" >&2
        quietly meson setup "$folder" "$root" --auto-features=enabled "$@"
    fi
    quietly ninja -C "$folder" "${TARGET:-all}"
}

# The widest instruction set that this CPU runs. A build that is only for tests here needs no wider kernels.
own_isa() { "$root/build/marbler" --version | sed -n 's/^instruction set: //p'; }

# Puts a wheel of this checkout in a folder. It uses the machine's own libraries.
build_wheel() {
    need_packages python3-{mesonpy,pip} patchelf
    quietly /usr/bin/python3 -m pip wheel --no-index --no-deps --no-build-isolation --wheel-dir "$1" \
        --config-settings builddir="$root/build-wheel" --config-settings setup-args=--auto-features=enabled "$root"
}

# Makes a folder a Python environment, with Debian's packages and that wheel.
install_python_package() {
    need_packages python3-{numpy,venv}
    /usr/bin/python3 -m venv --system-site-packages --without-pip "$1"
    build_wheel "$1"
    quietly "$1/bin/python" -m pip install --no-index "$1"/marbler-*.whl
}
