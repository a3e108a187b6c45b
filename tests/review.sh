#!/usr/bin/env bash
# `marbler sweep` and `marbler diff`. usage: review.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

quick+=(--size 40x30)

# The commands on a sweep's page make its pictures, byte for byte.
commands_hold() {
    local picture count=0
    mkdir "$1-again"
    grep -oP '(?<=<code>).*(?=</code>)' "$1/index.html" |
        sed "s/&#39;/'/g; s/&#34;/\"/g; s/&#60;/</g; s/&#62;/>/g; s/&#38;/\&/g" >commands
    (cd "$1-again" && PATH=$(dirname "$marbler"):$PATH bash -e ../commands >/dev/null)
    for picture in "$1"/0*; do
        cmp "$picture" "$1-again/${picture##*/}" || fail "no command makes $picture: $(cat commands)"
        count=$((count + 1))
    done
    [ "$count" = "$(wc -l <commands)" ] || fail "$count pictures for: $(cat commands)"
}

expect 0 "Saved: 'grid/0011-" sweep jade "${quick[@]}" --frames 3 --vary 'volume.color_b=teal,[1, 0, 0]' \
    --vary seed=09..10 --vary volume.phase=-0.2..1:3 -o grid
has grid/sweep.csv 'file,volume.color_b,seed,volume.phase,setup_ms,render_ms'
has grid/sweep.csv '0000-teal-09--0.2.png,"teal","09",-0.2,'
has grid/sweep.csv '"[1, 0, 0]","10",0.4,'
commands_hold grid

# A varied scene lies under the flags, and a varied key over them.
expect 0 Saved sweep "${quick[@]}" --seed bob --set volume.color_b=teal --set volume.depth=0.1 --quality draft \
    --vary volume.depth=0.4,0.9 --vary extends=jade,avatar,hero --vary animation.still=0,30 -o layered
commands_hold layered
expect 0 Saved render jade "${quick[@]}" --seed bob --set volume.color_b=teal --set volume.depth=0.4 --quality draft -o bob.png
expect 0 identical diff bob.png layered/0000-*
expect 0 Saved sweep "${quick[@]}" --no-metadata --pass normal --vary camera.position='[0, 0, 3],[0, 1, 4]' -o bare
commands_hold bare
if has_feature jpeg && has_feature webp; then
    expect 0 Saved sweep "${quick[@]}" --format jpg --lossy 20 --vary seed=a,b -o rough
    commands_hold rough
    expect 0 Saved sweep "${quick[@]}" --size 96 --format webp --max-bytes 1K --no-metadata --vary seed=a,b -o small
    commands_hold small
fi

# shellcheck disable=SC2016 # it must stay as typed
printf '\xef\xbb\xbfalice\r\n\r\n../../up\r\n=1+1\r\n<i>"&\x27$(touch x)\r\n%%04d ##\r\nZoë\r\n' >names.txt
expect 0 "Saved: 'names/0005-Zoë.png'" sweep avatar "${quick[@]}" --seeds names.txt -o names
[ "$(find names -name '000*.png' | wc -l)" = 6 ] || fail "expected six pictures in: $(ls names)"
has names/sweep.csv "\"'=1+1\""
! grep -F '<i>' names/index.html || fail 'a seed became markup'
commands_hold names
expect 0 Saved render avatar "${quick[@]}" --seed alice -o alice.png
expect 0 identical diff alice.png names/0000-alice.png

expect 0 "earlier sweep's pictures" sweep avatar "${quick[@]}" --vary seed=x,y -o names
[ "$(echo names/000*.png names/earlier-1/0005*)" = 'names/0000-x.png names/0001-y.png names/earlier-1/0005-Zoë.png' ] ||
    fail "two sweeps are mixed: $(ls names)"

expect 2 'one frame' sweep --frames 0-3 --vary seed=a,b -o none
expect 2 "got '9'" sweep --vary volume.depth=1,9 -o none
expect 2 'FROM..TO:COUNT' sweep --vary volume.depth=0..1 -o none
expect 2 'at most 100000' sweep --vary volume.depth=0..1:1000 --vary seed=1..1e15 -o none
expect 2 'varied twice' sweep --vary seed=a --seeds names.txt -o none
printf 'Zo\xeb\n' >latin.txt
expect 2 "cannot open 'no, such.png'" sweep --vary 'maps.height=alice.png,"no, such.png"' -o none
expect 2 'latin.txt:1: not UTF-8' sweep --seeds latin.txt -o none
[ ! -e none ] || fail 'a refused sweep saved something'

# Two flat pictures that are 6 levels apart in one channel: 10 log10(255^2 / 12) dB.
for red in 100 106; do
    expect 0 Saved render "${quick[@]}" --set camera.position=0,0,1000 --set camera.fov=179 --set background.type=color \
        --set "background.color=rgb($red, 0, 0)" -o "$red/a.png"
done
expect 0 'PSNR 37.34 dB, largest error 6 of 255' diff 100/a.png 106/a.png -o heat.png
expect 0 PSNR diff heat.png 100/a.png
expect 0 PSNR diff 100 106 --threshold 37 --max-error 6 -o heat
cmp heat.png heat/a.png
expect 1 'differ too much' diff 100 106 --threshold 38
expect 1 'differ too much' diff 100 106 --max-error 5
cp alice.png '106/"b".png'
"$marbler" diff 100 106 --json >diff.json 2>said && fail 'an image without a partner passed'
holds diff.json '.passed == false and .max_error == 6 and ([.images[].only_in] | sort) == [null, "106"]'
expect 2 'would replace' diff 100 106 -o 100
expect 2 'their sizes are' diff alice.png grid/contact-sheet.png

# Lists, in a sweep, in a frame and on resuming.
echo 'volume: {color_b: teal}' >part.yaml
echo 'marbles: [{like: part.yaml}, {marble: {position: [1.5, 0, -1], radius: 0.5}}]' >pair.yaml
expect 0 '' sweep pair.yaml --size 32 --vary marbles.1.surface.ior=1.2,2 -o pairs
has pairs/sweep.csv marbles.1.surface.ior
expect 0 Saved render pair.yaml --size 32 --frames 0 -o 'pair/#.png'
"$marbler" info pair/0.png >stored.yaml
expect 0 '"kept"' render pair.yaml --size 32 --frames 0 -o 'pair/#.png' --resume --progress json
cp pair/0.png teal.png
echo 'volume: {color_b: gold}' >part.yaml
expect 0 '"saved"' render pair.yaml --size 32 --frames 0 -o 'pair/#.png' --resume --progress json
expect 0 Saved render stored.yaml -o stored.png
expect 0 identical diff stored.png teal.png

# A frame holds all of its parent, and resuming sees a change in that.
echo 'extends: part.yaml' >child.yaml
expect 0 Saved render child.yaml "${quick[@]}" --frames 0 -o 'child/#.png'
expect 0 '#ffd700' info child/0.png
expect 0 Kept render child.yaml "${quick[@]}" --frames 0 -o 'child/#.png' --resume
echo 'volume: {color_b: teal}' >part.yaml
expect 0 Saved render child.yaml "${quick[@]}" --frames 0 -o 'child/#.png' --resume

# Two seeds that make no difference to the picture still get different labels.
for seed in a b; do
    expect 0 Saved sweep "${quick[@]}" --size 128 --set maps.height=earth --set volume.displacement=0 --vary seed=$seed -o "label-$seed"
done
expect 0 identical diff label-a/0000-a.png label-b/0000-b.png
expect 1 'too much' diff label-{a,b}/contact-sheet.png --max-error 100
