#!/usr/bin/env bash
# No command loses a file of the user's, and each can be run again. usage: guard.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

sweep=(sweep "${quick[@]}" --size 16)

# refuses FOLDER TEXT ARGUMENT...: the command fails, and leaves the folder exactly as it was.
refuses() {
    cp -a "$1" before
    expect 2 "${@:2}"
    diff -r --no-dereference "$1" before || fail "a refused run changed '$1'"
    rm -r before
}

# lists FOLDER NAME...: the folder shows these names and no others.
lists() {
    [ "$(cd "$1" && LC_ALL=C ls)" = "$(printf '%s\n' "${@:2}")" ] || fail "'$1' holds: $(ls "$1")"
}
reports=(index.html sweep.csv)

# A sweep stops at any file that it did not write, and works beside those that are not in its way.
for name in index.html sweep.csv contact-sheet.png 0001-2.png; do
    mkdir site && echo mine >"site/$name"
    refuses site "'site/$name' is in the way" "${sweep[@]}" --vary seed=1,2 -o site
    rm -r site
done
mkdir site && ln -s nowhere site/index.html
refuses site 'is in the way' "${sweep[@]}" --vary seed=1,2 -o site
rm site/index.html
expect 0 Saved render "${quick[@]}" --size 16 -o site/2024-best.png
expect 0 Saved "${sweep[@]}" --vary seed=1 -o site
expect 0 Saved "${sweep[@]}" --vary seed=2 -o site
lists site 0000-2.png 2024-best.png contact-sheet.png earlier-1 "${reports[@]}"

# The same sweep again replaces its own files, but not one that has been edited.
for _ in 1 2; do expect 0 Saved "${sweep[@]}" --vary seed=1..3 --no-metadata -o out; done
lists out 0000-1.png 0001-2.png 0002-3.png contact-sheet.png "${reports[@]}"
echo 'my notes' >>out/sweep.csv
expect 0 "edited to 'out/earlier-1/'" "${sweep[@]}" --vary seed=1..3 --no-metadata -o out
lists out/earlier-1 sweep.csv
has out/earlier-1/sweep.csv 'my notes'

# Another sweep moves the whole of the last one aside, even if names are the same and no picture has metadata.
cp -r out first
expect 0 "earlier sweep's pictures" "${sweep[@]}" jade --vary seed=1,2 --no-metadata -o out
lists out 0000-1.png 0001-2.png contact-sheet.png earlier-1 earlier-2 "${reports[@]}"
diff -r --exclude='.*' --exclude=earlier-1 first out/earlier-2

# So does the same command, once its scene or a file of that has changed.
echo 'extends: part.yaml' >scene.yaml
echo 'volume.color_b: teal' >part.yaml
expect 0 Saved "${sweep[@]}" scene.yaml --vary seed=1 -o edits
cp edits/0000-1.png teal.png
echo 'volume.color_b: orange' >part.yaml
expect 0 "earlier sweep's pictures" "${sweep[@]}" scene.yaml --vary seed=1 -o edits
cmp teal.png edits/earlier-1/0000-1.png

# A sweep whose hidden manifest was not copied is known by its page.
mkdir copied && cp first/*.* copied
expect 0 "earlier sweep's pictures" "${sweep[@]}" --vary seed=1 -o copied
lists copied 0000-1.png contact-sheet.png earlier-1 "${reports[@]}"
diff -r --exclude='.*' --exclude=earlier-1 first copied/earlier-1

# A sweep that was killed can be started again.
mkfifo lines
"$marbler" "${sweep[@]}" --vary seed=1..5000 -o killed >lines &
exec 3<lines
read -r <&3
kill -9 $!
wait $! || true
exec 3<&-
expect 0 "earlier sweep's pictures" "${sweep[@]}" --vary seed=1 -o killed
lists killed 0000-1.png contact-sheet.png earlier-1 "${reports[@]}"

# What a sweep reads is neither replaced nor moved, even if an earlier sweep wrote it.
mkdir tables && printf 'time,level\n0,0.2\n1,0.8\n' >tables/sweep.csv
refuses tables "scene's own files" "${sweep[@]}" --set 'volume.depth={csv: tables/sweep.csv}' --vary seed=1,2 -o tables
refuses tables 'the list of seeds' "${sweep[@]}" --seeds tables/sweep.csv -o tables
refuses out 'the reference' "${sweep[@]}" --vary seed=1,2 --reference out/0001-2.png -o out
ln -s out/contact-sheet.png link.png
refuses out "scene's own files" "${sweep[@]}" --vary maps.height=teal.png,link.png -o out
refuses out "scene's own files" "${sweep[@]}" --vary background.type=color,image --vary background.image=teal.png,link.png -o out
cp out/0001-2.png input.png
for _ in 1 2; do expect 0 Saved "${sweep[@]}" --set maps.height=out/0001-2.png --vary seed=a -o out; done
lists out 0000-a.png 0001-2.png contact-sheet.png earlier-{1,2,3} "${reports[@]}"
cmp input.png out/0001-2.png

# An atlas guards the files of all its scenes.
mkdir atlas
expect 0 Saved "${sweep[@]}" --frames 0 --vary seed=1,2 -o atlas/a.json
refuses atlas "scene's own files" "${sweep[@]}" --frames 0 --vary maps.height=teal.png,atlas/a.png -o atlas/a.json
echo alice >atlas/seeds.json
refuses atlas 'the list of seeds' "${sweep[@]}" --frames 0 --seeds atlas/seeds.json -o atlas/seeds.json

# A folder of heat maps replaces only heat maps.
mkdir a b c && cp teal.png a/x.png && cp input.png b/x.png && cp teal.png c/x.png
refuses c "'c/x.png' is in the way" diff a b -o c
refuses b 'an image that it compares' diff a b -o b
for _ in 1 2; do expect 0 PSNR diff a b -o heat; done
lists heat x.png

mkdir results && cp "$root/tests/data/bench-1.json" results
refuses results 'the baseline' bench --size 8 --baseline results/bench-1.json --json=results/bench-1.json

# An export keeps edits to the files that it replaces.
if has_feature exr; then
    for seed in a b; do expect 0 Saved export "${quick[@]}" --seed $seed -o live; done
    [ ! -e live/earlier-1 ] || fail 'an untouched export was moved'
    echo '// mine' | tee -a live/marble.js >>live/page.js
    expect 0 "moved to 'live/earlier-1/'" export "${quick[@]}" -o live
    lists live/earlier-1 marble.js
    has live/earlier-1/marble.js '// mine'
    has live/page.js '// mine'
    rm live/.marbler-export.json
    expect 0 Saved export "${quick[@]}" -o live
    has live/page.js '// mine'
fi

# A sheet is replaced only while it is as Marbler wrote it, with or without metadata.
for flag in --padding=2 --no-metadata; do
    sheets=(render "${quick[@]}" --size 16 --frames 0-3 --columns 1 --max-sheet 48 "$flag" -o sheets/a.json)
    for seed in a b; do expect 0 Saved "${sheets[@]}" --seed $seed; done
    cp sheets/a.png sheets/a-1.png
    refuses sheets "'sheets/a-1.png' is in the way: it has changed" "${sheets[@]}"
    rm sheets/a-1.png
    expect 0 Saved "${sheets[@]}"
    ffmpeg -v error -i sheets/a.png -vf negate repainted.png
    mv repainted.png sheets/a.png
    refuses sheets "'sheets/a.png' is in the way: it has changed" "${sheets[@]}"
    jq 'del(.meta.checksum)' sheets/a.json >unchecked.json
    mv unchecked.json sheets/a.json
    refuses sheets "'sheets/a.png' is in the way" "${sheets[@]}"
    rm -r sheets
done
