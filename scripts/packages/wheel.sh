# shellcheck shell=bash
# The wheel: the one that pip builds, with every library but glibc's own put inside it.
# shellcheck disable=SC2154 # common.sh sets $root
# shellcheck source=scripts/packages/libraries.sh
source "$root/scripts/packages/libraries.sh"

# carry FOLDER LIBRARY...: copies libraries into FOLDER/libs, and makes them and the folder's own two
# files use those copies. Each gets a new soname, since a process has only one library of each name,
# and Pillow, say, may already have loaded another libjpeg.
carry() {
    local folder=$1 library name renames=()
    mkdir "$folder/libs"
    for library in "${@:2}"; do
        name=${library##*/}
        name=${name/.so/-marbler.so}
        renames+=(--replace-needed "${library##*/}" "$name")
        cp -L "$library" "$folder/libs/$name"
        patchelf --set-soname "$name" "$folder/libs/$name"
    done
    for library in "$folder"/{marbler,libmarbler.so} "$folder"/libs/*; do
        patchelf "${renames[@]}" "$library"
        # LD_LIBRARY_PATH comes before this, but nothing there has these names.
        patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to "${library%/*}" "$folder/libs")" "$library"
    done
}

make_wheel() {
    local staging=$1 output=$2 name=marbler-$3 wheel library libraries=() glibc tag
    need_packages python3-wheel jq
    build_wheel "$staging"
    quietly /usr/bin/python3 -m wheel unpack --dest "$staging" "$staging"/*.whl
    wheel=$staging/$name

    install -m 755 "$wheel/$name.data/scripts/marbler" "$wheel/marbler/marbler"
    install -m 755 "$root/scripts/packages/marbler-command.py" "$wheel/$name.data/scripts/marbler"
    for library in $(libraries_of "$wheel"/marbler/{marbler,libmarbler.so}); do
        [[ $(package_of "$library") == libc6:* ]] || libraries+=("$library")
    done
    carry "$wheel/marbler" "${libraries[@]}"
    collect_licences "$wheel/$name.dist-info/licenses" "$root/build-wheel" "${libraries[@]}"

    # The package uses ctypes, so it suits any Python. It needs the newest glibc that any of its files asks for.
    glibc=$(objdump --private-headers "$wheel"/marbler/{marbler,libmarbler.so,libs/*} | grep -oE 'GLIBC_2\.[0-9]+' | sort -V | tail -n 1)
    tag=py3-none-manylinux_2_${glibc#*.}_$(uname -m)
    sed -i "s/^Tag: .*/Tag: $tag/" "$wheel/$name.dist-info/WHEEL"
    quietly /usr/bin/python3 -m wheel pack --dest-dir "$output" "$wheel"
    echo "$output/$name-$tag.whl"
}
