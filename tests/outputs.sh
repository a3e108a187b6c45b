#!/usr/bin/env bash
# Videos, sheets and pipes. usage: outputs.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

quick+=(--size 65x49 --set camera.fov=90)
flat=(--set background.type=color --set 'background.color=rgb(200, 60, 30)')

# pixels FILE [DECODER_FLAG...]: every frame as RGBA
pixels() {
    ffmpeg -nostdin -v error "${@:2}" -i "file:$1" -fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int \
        -f rawvideo -pix_fmt rgba -
}

# starts_near RAW_FILE R G B A, where - is any
starts_near() {
    local found wanted=("${@:2}") i
    read -ra found < <(od -An -tu1 -N4 "$1")
    for i in 0 1 2 3; do
        [ "${wanted[i]}" = - ] || (((found[i] - wanted[i]) ** 2 <= 4)) || fail "$1 starts with ${found[*]}"
    done
}

probe() { ffprobe -v error -count_frames -show_entries "$2" -of csv=p=0 "file:$1"; }

for kind in mp4 webm mov gif apng; do
    name="-a b:%d#\$(x).$kind"
    expect 0 "Saved: '$name'" render "${quick[@]}" "${flat[@]}" --frames 0-10 -o "$name"
    [ "$(probe "$name" stream=nb_read_frames)" = 11 ] || fail "$kind has not 11 frames"
    pixels "$name" >"$kind.raw"
    starts_near "$kind.raw" 200 60 30 255
done
[ "$(probe ./*.mp4 stream=width,height,color_space)" = 66,50,bt709 ] || fail 'a wrong MP4'
[ "$(probe ./*.webm stream=width,height,color_space)" = 65,49,bt709 ] || fail 'a wrong WebM'
[ "$(probe ./*.gif format=duration)" = 0.370000 ] || fail "the GIF lasts $(probe ./*.gif format=duration)"
expect 2 'plays right at' render "${quick[@]}" --set animation.fps=60 -o fast.gif

clear=("${quick[@]}" --set background.type=transparent --frames 0-4)
for kind in mp4 webm mov gif apng webp; do expect 0 Saved render "${clear[@]}" -o "clear.$kind"; done
pixels clear.webm -c:v libvpx-vp9 >webm.raw
for kind in mov gif apng mp4; do pixels "clear.$kind" >"$kind.raw"; done
for kind in webm mov gif apng; do starts_near "$kind.raw" - - - 0; done
starts_near mp4.raw 0 0 0 255
[ "$(grep -aoF ANMF clear.webp | wc -l)" = 5 ] || fail 'the WebP has not 5 frames'

# A pipe, an encoded video and a sheet all hold the saved frames' pixels.
expect 0 Saved render "${clear[@]}" -o 'f/%02d.png'
"$marbler" render "${clear[@]}" -o - 2>said | ffmpeg -v error -f image2pipe -i - -f rawvideo - | cmp - apng.raw
has said 'Frame 4: 5 of 5'
expect 0 Saved encode 'f/##.png' --frames 0-4 -o encoded.apng
cmp encoded.apng clear.apng
expect 0 "Saved: 'a \"b\".json'" render "${clear[@]}" --columns 3 --padding 1 -o 'a "b".json'
holds 'a "b".json' '.meta.size == {w: 201, h: 102} and .meta.image == "a \"b\".png" and (.frames | length) == 5'
holds 'a "b".json' '.frames[.animations[][4]].frame == {x: 68, y: 52, w: 65, h: 49}'
ffmpeg -v error -i 'a "b".png' -vf crop=65:49:68:52 -f rawvideo - | cmp - <(pixels f/04.png)
expect 2 'past the limit of 16384' render --size 4000 --set film.quality=exact -o huge.json

# EXR is linear: sRGB 200, 60 and 30 are 147, 12 and 3 of 255.
if has_feature exr; then
    expect 0 Saved render "${quick[@]}" "${flat[@]}" --seed "$(printf 'é%.0s' {1..300})" -o light.exr
    pixels light.exr >exr.raw
    starts_near exr.raw 147 12 3 255
    expect 0 "$(printf 'é%.0s' {1..300})" info light.exr
fi

# An ffmpeg that is missing or fails.
PATH=/nowhere "$marbler" render "${quick[@]}" -o bad/a.mp4 >said 2>&1 && fail 'no ffmpeg was needed'
has said 'need the ffmpeg program'
mkdir bin
for script in 'echo out of tape >&2; exit 3' 'cat >/dev/null; echo out of tape >&2; exit 3'; do
    printf '#!/bin/sh\n%s\n' "$script" >bin/ffmpeg
    chmod +x bin/ffmpeg
    PATH=$PWD/bin:$PATH expect 1 'ffmpeg failed: out of tape' render "${quick[@]}" -o bad/a.mp4
done
for kind in mp4 webm mov gif apng webp json; do
    (ulimit -f 2 && expect 1 'cannot write' render "${quick[@]}" --frames 0-30 -q -o "bad/a.$kind")
done
[ -z "$(ls -A bad)" ] || fail "left behind: $(ls -A bad)"
