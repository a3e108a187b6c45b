#!/usr/bin/env bash
# Outputs that must be small: --lossy, --max-bytes, --no-metadata and --max-sheet. usage: shipping.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

quick+=(--size 96x64 --seed ann@example.org)

size() { stat -c %s "$1"; }

# Stills need no ffmpeg, and tell their scene.
expect 0 Saved render "${quick[@]}" -o a.png
for name in a.jpg a.webp; do
    PATH=/nowhere "$marbler" render "${quick[@]}" --frames 0 -q -o $name
    expect 0 marbler-seed: info $name
    expect 0 Saved render "${quick[@]}" --frames 0 --lossy 30 --no-metadata -o "rough-$name"
    expect 0 PSNR diff a.png "rough-$name" --threshold 25
    expect 1 'too much' diff a.png "rough-$name" --threshold 40
    head -c 300 "rough-$name" >"cut-$name"
    expect 2 "cannot read 'cut-$name'" render --set "maps.height=cut-$name" -o none.png
done
expect 0 identical diff a.png a.webp
expect 0 PSNR diff a.png a.jpg --threshold 35
expect 2 'is a lossless kind' render --lossy 50 -o none.png

for kind in png jpg webp json mp4 gif; do
    expect 0 Saved render "${quick[@]}" --no-metadata --frames 0 -o "bare/$kind.$kind"
done
! grep -r example.org bare || fail 'a seed was left in'
expect 2 'has no scene' info bare/png.png

# A still gets the very best quality that fits.
for kind in jpg webp; do
    expect 0 Saved render "${quick[@]}" --frames 0 --no-metadata --lossy 71 -o goal.$kind
    expect 0 Saved render "${quick[@]}" --frames 0 --no-metadata --max-bytes "$(size goal.$kind)" -o fitted.$kind
    (($(size fitted.$kind) <= $(size goal.$kind) && $(size fitted.$kind) * 100 > $(size goal.$kind) * 97)) ||
        fail "$(size fitted.$kind) bytes of $(size goal.$kind)"
done
for kind in mp4 webm webp gif; do
    expect 0 Saved render "${quick[@]}" --frames 0-7 --lossy 60 -o goal.$kind
    expect 0 Saved render "${quick[@]}" --frames 0-7 --max-bytes "$(size goal.$kind)" -o fitted.$kind
    (($(size fitted.$kind) <= $(size goal.$kind) && $(size fitted.$kind) * 100 > $(size goal.$kind) * 80)) ||
        fail "$kind: $(size fitted.$kind) bytes of $(size goal.$kind)"
done
for kind in png jpg webp mp4 json; do
    expect 2 'nothing fits in 100 bytes' render "${quick[@]}" --frames 0 --max-bytes 0.1K -o none/a.$kind
done
[ -z "$(ls -A none)" ] || fail "left behind: $(ls -A none)"
expect 2 'a size such as' render --max-bytes lots

# A player that ignores alpha shows black round the marble.
expect 0 Saved render avatar "${quick[@]}" --frames 0-1 -o clear.webm
(($(ffmpeg -nostdin -v error -i clear.webm -vf crop=2:2:0:0,format=rgb24 -f rawvideo - | od -An -v -tu1 -w1 | sort -n | tail -1) < 8)) ||
    fail 'the corner has a colour'

# Six frames fit on a sheet, so fourteen take three.
expect 0 Saved render "${quick[@]}" --frames 0-13 --max-sheet 210 -o split/a.json
jq -s . split/*.json >all.json
holds all.json 'length == 3 and all(.[].meta.size[]; . <= 210) and ([.[].frames | keys[]] | unique | length) == 14'
holds split/a.json '(.animations.a | length) == 14 and (.meta.related_multi_packs | length) == 2'
last=split/$(jq -r '.meta.related_multi_packs[1]' split/a.json)
expect 0 Saved render "${quick[@]}" --frames 13 -o last.png
cmp <(ffmpeg -nostdin -v error -i last.png -f rawvideo -pix_fmt rgb24 -) <(ffmpeg -nostdin -v error \
    -i "split/$(jq -r .meta.image "$last")" -pix_fmt rgb24 -f rawvideo \
    -vf "$(jq -r '.frames["a-0013.png"].frame | "crop=\(.w):\(.h):\(.x):\(.y)"' "$last")" -)
expect 2 'limit of 64 pixels' render "${quick[@]}" --max-sheet 64 -o none/a.json

expect 0 Saved sweep "${quick[@]}" --frames 0-2 --vary volume.color_b=red,teal -o states.json
holds states.json '.animations | keys == ["red", "teal"] and all(.[]; length == 3)'
holds states.json '[.frames[].frame] | unique | length == 6'

expect 0 Saved sweep "${quick[@]}" --vary volume.depth=0.3,0.6 --format webp --reference a.png -o judged
expect 0 identical diff a.png judged/0001-0.6.webp
"$marbler" diff a.png judged/0000-0.3.webp --json >diff.json
holds diff.json ".psnr_db - $(awk -F, 'NR == 2 {print $NF + 0}' judged/sweep.csv) | fabs < 0.01"
