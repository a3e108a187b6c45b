# shellcheck shell=bash
# The bundle: the program with its loader and every library, behind the launcher of src/launcher.
# shellcheck disable=SC2154 # common.sh sets $root
# shellcheck source=scripts/packages/libraries.sh
source "$root/scripts/packages/libraries.sh"

# The usual build folder is shared, so it may have been set up for something else.
check_build_is_whole() {
    meson introspect "$root/build" --buildoptions | jq -e 'map({(.name): .value}) | add |
        .buildtype == "release" and .b_sanitize == "none" and .auto_features == "enabled" and all(. != "disabled")' >/dev/null &&
        return 0
    echo "$root/build is not a release build with every feature. Remove it, then try again." >&2
    return 1
}

make_bundle() {
    local staging=$1 output=$2 name bundle program=$root/build/marbler libraries utf16
    name=marbler-$3-linux-$(uname -m)
    bundle=$staging/$name
    need_packages jq patchelf
    TARGET=marbler build build
    check_build_is_whole

    mapfile -t libraries < <(libraries_of "$program")
    utf16=/usr/lib/$(cc -print-multiarch)/gconv/UTF-16.so
    mkdir -p "$bundle/lib/gconv"
    cc -O2 -D_GNU_SOURCE -static -s "$root/src/launcher/launcher.c" -o "$bundle/marbler"
    strip "$program" -o "$bundle/lib/program"
    cp -L "$(patchelf --print-interpreter "$program")" "$bundle/lib/marbler"
    cp -L "${libraries[@]}" "$bundle/lib"
    cp "$utf16" "$bundle/lib/gconv"
    echo 'module UTF-16// INTERNAL UTF-16 1' >"$bundle/lib/gconv/gconv-modules"
    collect_licences "$bundle/licences" "$root/build" "${libraries[@]}" "$utf16"

    tar --create --gzip --file "$output/$name.tar.gz" --directory "$staging" \
        --sort=name --owner=0 --group=0 --numeric-owner --mode=u+rwX,go=rX "$name"
    sed "s/marbler-VERSION-linux-CPU/$name/" "$root/Containerfile" >"$output/Containerfile"
    echo "$output/$name.tar.gz"
}
