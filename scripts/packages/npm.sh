# shellcheck shell=bash
# The npm package: the core as WebAssembly, inside one JavaScript module.
# shellcheck disable=SC2154 # common.sh sets $root

# The libraries that the core uses: src/wasm/meson.build's name for each, and Debian's source package.
declare -A wasm_libraries=([yaml]=libyaml [png]=libpng1.6 [zlib]=zlib [isa-l]=libisal)

# Unpacks the libraries' sources from the machine's own Debian mirrors. It keeps package lists of its
# own, so it needs no root and changes none of apt's settings.
fetch_wasm_libraries() (
    local folder=$1 name
    [ ! -d "$folder" ] || return 0
    rm -rf "$folder.part"
    mkdir -p "$folder.part"/{apt/lists/partial,include}
    cd "$folder.part" || return
    local apt=(apt-get -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt")
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
        grep -E '/(debian|ubuntu)[a-z-]*/ ' | sort -u >apt/sources.list
    quietly "${apt[@]}" update
    for name in "${!wasm_libraries[@]}"; do
        (cd apt && quietly "${apt[@]}" source --download-only --only-source "${wasm_libraries[$name]}")
        quietly dpkg-source --no-copy --extract "apt/${wasm_libraries[$name]}"_*.dsc "$name"
    done
    rm -r apt
    # What the libraries' own builds would install.
    cp png/scripts/pnglibconf.h.prebuilt include/pnglibconf.h
    ln -s ../isa-l/include include/isa-l
    mv "$PWD" "$folder"
)

build_wasm() {
    local libraries=$root/build-wasm-libraries
    fetch_wasm_libraries "$libraries"
    # Debian's Emscripten finds its own modules only with this.
    NODE_PATH=/usr/share/nodejs TARGET=src/wasm/marbler.wasm build build-wasm --auto-features=disabled \
        --cross-file "$root/src/wasm/emscripten.ini" -Dwerror=true -Dwasm_libraries="$libraries"
}

make_npm() {
    local staging=$1 output=$2 version=$3 source=$root/src/javascript name
    need_packages emscripten esbuild dpkg-dev jq
    need_node
    build_wasm

    # The WebAssembly goes inside the module, so no browser, worker or bundler has a second file to find.
    quietly esbuild "$source/index.js" --bundle --format=esm --loader:.wasm=base64 \
        --alias:marbler-wasm="$root/build-wasm/src/wasm/marbler.wasm" --outfile="$staging/marbler.js"
    quietly "$root/tests/node_modules/.bin/tsc" --project "$root/tests/javascript.tsconfig.json" \
        --noEmit false --declaration --emitDeclarationOnly --outDir "$staging/types"
    jq --arg version "$version" '.version = $version' "$source/package.json" >"$staging/package.json"
    cp "$root/LICENSE" "$root/docs/keys.md" "$source/example.html" "$staging"
    cp "$root/docs/javascript.md" "$staging/README.md"
    mkdir "$staging/licences"
    for name in "${!wasm_libraries[@]}"; do
        cp "$root/build-wasm-libraries/$name/debian/copyright" "$staging/licences/$name.txt"
    done
    cp /usr/share/doc/emscripten/copyright "$staging/licences/emscripten.txt" # which covers its C library

    # A page that is opened from a disk may not import its neighbours, so this copy holds the module.
    {
        printf 's|"./marbler.js"|"data:text/javascript;base64,'
        base64 --wrap=0 "$staging/marbler.js"
        echo '"|'
    } | sed -f - "$source/example.html" >"$output/example.html"
    echo "$output/$(cd "$staging" && npm pack --silent --pack-destination "$output")"
}
