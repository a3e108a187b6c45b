#!/usr/bin/env bash
# Marbler as others get it: installed from an archive of the last commit, and as a subproject.
# usage: install.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

step() { "$@" >log 2>&1 || fail "$*: $(cat log)"; }

# The manual's example, as it stands there.
sed -n '/^...c$/,/^...$/{/^`/!p}' "$root/docs/library.md" | diff - "$root/docs/example.c"
expect 0 Saved render --seed alice --size 640x360 --frames 0-9 -o 'expected/##.png'
example_works() {
    rm -rf alice
    step "$@"
    diff -r alice expected
}

step git clone --quiet "$root" clone
step meson setup clone/build clone
step meson dist -C clone/build --no-tests --formats gztar
tar -xf clone/build/meson-dist/marbler-*.tar.gz
# Distributions build with link-time optimisation, which has warnings of its own.
step meson setup full marbler-*/ --prefix "$work/usr" --libdir lib --auto-features=enabled -Db_lto=true -Dwerror=true
step meson install -C full
rm -rf full marbler-*/

usr/bin/marbler render earth --size 64 -o earth.png >/dev/null
export PKG_CONFIG_PATH=$work/usr/lib/pkgconfig
read -ra shared < <(pkg-config --cflags --libs marbler)
read -ra static < <(pkg-config --cflags --libs --static marbler | sed 's/-lmarbler/-l:libmarbler.a/')
step cc -Wall -Wextra -Werror "$root/docs/example.c" "${shared[@]}" -o shared
step cc "$root/docs/example.c" "${static[@]}" -o static
step c++ -fsyntax-only -Wall -Werror -x c++ usr/include/marbler/marbler.h
example_works env LD_LIBRARY_PATH="$work/usr/lib" ./shared
example_works ./static
readelf -d shared >said
has said libmarbler.so.1

# Only the API is global, and the library neither keeps state, prints nor exits. Its one flag is
# for registering a fork handler once.
! nm -g --defined-only usr/lib/libmarbler.a | grep -E '^[0-9a-f]+ ' | grep -v ' marbler_' || fail 'inner names are global'
! nm -u usr/lib/libmarbler.a | grep -wE 'stdout|stderr|puts|printf|perror|exit|_exit|abort|setlocale' || fail 'it prints or exits'
! objdump -t usr/lib/libmarbler.a | grep -E ' O \.t?(bss|data)(\.rel(\.local)?)?\s' | grep -vE '__ioinit|\bonce\b' || fail 'it has writable globals'

step man --warnings -l usr/share/man/man1/marbler.1
has log '--shard I/N'
! grep -i '^troff:' log || fail 'the man page has a warning'
completes() {
    COMP_WORDS=(marbler "${@:2}") COMP_CWORD=$(($# - 1)) COMPREPLY=()
    _marbler usr/bin/marbler "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    [ "${COMPREPLY[*]}" = "$1" ] || fail "completed to '${COMPREPLY[*]}', not '$1'"
}
set +e
# shellcheck source=scripts/completion.bash
source usr/share/bash-completion/completions/marbler
completes sweep sw
completes --resume render --res
completes volume.depth= render --set volume.dep
completes nebula render neb
set -e

/usr/bin/python3 - usr/share/marbler/scene.schema.json "$root"/scenes/{,*/}*.yaml "$root"/tests/data/*/*.yaml <<'END'
import json, sys, jsonschema, yaml
schema = jsonschema.Draft7Validator(json.load(open(sys.argv[1])))
schema.check_schema(schema.schema)
for path in sys.argv[2:]:
    schema.validate(json.loads(json.dumps(yaml.safe_load(open(path)))))
for spelling in {"volume.depth": 1}, {"Volume": {"Depth": "0.5"}}, {"surface": {"model": "Glass"}}, {"inner_light": "yes"}, {"marbles.0.seed": 1}:
    schema.validate(spelling)
for mistake in {"volume": {"dept": 1}}, {"volume": {"depth": 9}}, {"floor": {"glow": "much"}}, {"marbles": [{"floor": True}]}:
    assert not schema.is_valid(mistake), mistake
END

# A parent project that asks for none of the optional parts, and for the narrowest kernels alone.
unset PKG_CONFIG_PATH
mkdir -p parent/subprojects
cp "$root/docs/example.c" parent
printf '[wrap-git]\nurl = file://%s/clone\nrevision = HEAD\n[provide]\ndependency_names = marbler\n' "$work" >parent/subprojects/marbler.wrap
printf "project('parent', 'c')\nexecutable('example', 'example.c', dependencies: dependency('marbler'))\n" >parent/meson.build
step meson setup parent/build parent --auto-features=disabled -Dmarbler:widest_isa=baseline
step ninja -C parent/build
example_works parent/build/example
marbler=parent/build/subprojects/marbler/marbler
expect 0 'features: -jpeg -exr +json -serve -tiff -webp -lcms -text -models' --version
expect 2 'does not have avx2' render --isa avx2
expect 2 'lacks OpenEXR' render --size 8 -o a.exr
expect 2 'lacks libjpeg' render --set maps.height="$root/scenes/pictures/earth.jpg"
expect 2 'lacks libmicrohttpd' serve
