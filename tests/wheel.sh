#!/usr/bin/env bash
# Builds the wheel that carries its libraries, and tries it in a chroot that has only Python and NumPy.
# It needs root. usage: wheel.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"
# shellcheck source=tests/support/examples.sh
source "$root/tests/support/examples.sh"

/usr/bin/python3 -m venv --system-site-packages environment
PATH=$work/environment/bin:$PATH
PIP_NO_INDEX=1 run_example Wheel
same_as_program alice.png toybox --seed alice --size 128
marbler render toybox --seed bob --size 64 --quiet -o bob.png
same_as_program bob.png toybox --seed bob --size 64
licences=$(echo environment/lib/python3*/site-packages/marbler-*.dist-info/licenses)
has "$licences/README.txt" libpng
for library in environment/lib/python3*/site-packages/marbler/libs/*; do
    name=${library##*/}
    package=$(awk -v file="${name/-marbler.so/.so}" '$1 == file {print $2}' "$licences/README.txt")
    [ -s "$licences/$package.txt" ] || fail "$library has no licence"
done
has "$licences/fonts-dejavu-core.txt" Bitstream
# Pillow loads the machine's own image libraries beside the wheel's.
python -B -m pytest -q -p no:cacheprovider "$root"/tests/python/test_{docs,images}.py

mkdir bare
numpy=$(python -c 'import numpy; print(numpy.__path__[0])')
standard=$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')
cp -r --parents "$standard" "$numpy" bare
cp --parents /usr/bin/python3 bare
find "$numpy" "$standard"/lib-dynload/_ctypes.* -name '*.so' -print0 | xargs -0 ldd /usr/bin/python3 |
    awk '/^\t/ {print $2 == "=>" ? $3 : $1}' | grep ^/ | sort -u | xargs cp --parents --target-directory bare
if find bare -type f | grep -E '/lib(png|yaml|isal|jansson|gomp|jpeg|OpenEXR|stdc)'; then fail 'the chroot is not bare'; fi
pip install --quiet --no-index --no-deps --target bare/site dist/marbler-*.whl 2>said || fail "$(cat said)"
# The loader resolves $ORIGIN for a library without /proc, but not for a program. So this tries only the package.
PYTHONPATH=/site chroot bare /usr/bin/python3 -c '
import marbler
picture = marbler.render("earth", size=64)
for kind in "png", "jpg", "webp", "exr":
    picture.save(f"/earth.{kind}")'
same_as_program bare/earth.png earth --size 64
# The program finds nothing outside the wheel but glibc.
ldd bare/site/marbler/marbler | grep '=>' | grep -v bare/site/marbler/libs >outside
if grep -vE 'lib(c|m|dl|rt|pthread|resolv)\.so' outside; then fail 'the program needs more than glibc'; fi
