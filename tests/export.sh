#!/usr/bin/env bash
# What `marbler export` writes and says. export.js looks at the pictures. usage: export.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

expect 0 Saved export "${quick[@]}" -o plain
! grep -q warning said || fail "the default marble lost something: $(cat said)"

# Nothing is dropped in silence.
echo 'volume.depth: {0: 0.2, 1: 0.8}' >keyed.yaml
while read -r key settings; do
    # shellcheck disable=SC2086 # they are words
    expect 0 "$key" export "${quick[@]}" $settings -o lossy
done <<'END'
surface.model --set surface.model=glass
vanes --set surface.model=glass --set vanes=true
floor --set floor=true
film.bloom --set film.bloom=1
inner_light --set inner_light=true
volume.depth keyed.yaml
marbles --set marbles.0.seed=a --set marbles.1.marble.position=3,0,0
scatter --set scatter.count=3
camera.aperture --set camera.aperture=0.1
END

# A scene's text is data, so every marble has the same code.
# shellcheck disable=SC2016 # it is meant to look like code
seed='</script>`${alert(1)}"'"'"
expect 0 Saved export "${quick[@]}" --seed "$seed" -o odd
! grep -rF 'alert(1)' odd || fail 'a seed was left in'
diff -r --exclude='*.exr' --exclude='*marble*.json' plain odd

# Another export keeps the user's page, and none replaces a file of theirs.
echo mine >plain/index.html
expect 0 Saved export "${quick[@]}" --seed other --set surface.scratches=generated -o plain
has plain/index.html mine
holds plain/marble.json '(.seed | startswith("marbler-seed:")) and .maps.scratches'
mkdir site && echo mine >site/index.html
expect 2 "'site/index.html' is in the way" export "${quick[@]}" -o site
[ "$(ls -A site)" = index.html ] || fail 'it wrote beside a page that is not its own'
expect 2 height.exr export "${quick[@]}" --set maps.height=plain/height.exr -o plain
expect 2 'name the folder' export
