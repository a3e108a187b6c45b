#!/usr/bin/env bash
# Videos, sheets and pipes. usage: outputs.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

quick+=(--size 65x49 --set camera.fov=90)
flat=(--set background.type=color --set 'background.color=rgb(200, 60, 30)')

# pixels FILE [DECODER_FLAG...]: every frame once, as RGBA
pixels() {
    ffmpeg -nostdin -v error "${@:2}" -i "file:$1" -vf setpts=N/TB -r 1 -sws_flags accurate_rnd+full_chroma_int \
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
expect 2 'at most 16383 pixels a side' render "${quick[@]}" --size 16384x2 -o wide.webp
! grep Frame said || fail 'a frame was rendered for a WebP that cannot be'

# Tags tell the pixels' own curve, and NTSC's rates are exact.
for kind in mp4 webm mov; do
    [ "$(probe ./*.$kind stream=color_transfer)" = iec61966-2-1 ] || fail "$kind is not tagged sRGB"
done
expect 0 Saved render "${quick[@]}" --set film.pass=volume --frames 0-1 -o data.mp4
[ "$(probe data.mp4 stream=color_transfer)" = linear ] || fail 'data is not tagged linear'
for rate in 23.976=24000/1001 23.98=24000/1001 29.97=30000/1001 59.94=60000/1001 30=30/1 29.9=299/10 999=999/1; do
    expect 0 Saved render "${quick[@]}" --set "animation.fps=${rate%=*}" --frames 0-5 -o rate.mov
    [ "$(probe rate.mov stream=avg_frame_rate)" = "${rate#*=}" ] || fail "not $rate"
done

clear=("${quick[@]}" --set background.type=transparent --frames 0-4)
for kind in mp4 webm mov gif apng webp; do expect 0 Saved render "${clear[@]}" -o "clear.$kind"; done
pixels clear.webm -c:v libvpx-vp9 >webm.raw
for kind in mov gif apng mp4; do pixels "clear.$kind" >"$kind.raw"; done
for kind in webm mov gif apng; do starts_near "$kind.raw" - - - 0; done
starts_near mp4.raw 0 0 0 255
[ "$(grep -aoF ANMF clear.webp | wc -l)" = 5 ] || fail 'the WebP has not 5 frames'

# A marble that fills the first frame and then recedes leaves nothing behind.
opaque() { pixels "$1" | od -An -v -tu1 -w4 | awk '{print ($4 > 127)}'; }
for kind in gif apng; do
    expect 0 Saved render "${clear[@]}" --set 'camera.position={0: [0, 0, 1.02], 0.1: [0, 0, 6]}' -o ghost.$kind
done
cmp <(opaque ghost.gif) <(opaque ghost.apng) || fail 'the GIF has a ghost'

# With fewer colours, ffmpeg may give the first frame a palette of its own.
for quality in 0 80; do
    expect 0 Saved render "${clear[@]}" --lossy $quality -o few.gif
    cmp <(opaque few.gif) <(opaque clear.gif) || fail "a GIF of quality $quality has another outline"
done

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
holds 'a "b".json' '.meta.scale == "1" and .meta.frameRate == 30'
expect 0 Saved render "${clear[@]}" --set animation.fps=29.97 -o a@b@1.5x.json
holds a@b@1.5x.json '.meta.scale == "1.5" and .meta.frameRate == 29.97'
expect 2 'only in UTF-8' render "${clear[@]}" -o $'\xff.json'
expect 2 'past the limit of 16384' render --size 4000 --set film.quality=exact -o huge.json

# Closed descriptors are not taken for files or pipes.
for output in apng json; do "$marbler" render "${clear[@]}" -o closed.$output <&- >&- 2>&-; done
cmp closed.apng clear.apng
holds closed.json '.frames | length == 5'
"$marbler" render "${clear[@]}" -o - >&- 2>said && fail 'frames went to a closed output'
has said 'cannot write to the standard output'

# EXR is linear: sRGB 200, 60 and 30 are 147, 12 and 3 of 255.
if has_feature exr; then
    expect 0 Saved render "${quick[@]}" "${flat[@]}" --set background.image="$(printf 'é%.0s' {1..300}).png" -o light.exr
    pixels light.exr >exr.raw
    starts_near exr.raw 147 12 3 255
    expect 0 "$(printf 'é%.0s' {1..300})" info light.exr
fi

# An ffmpeg that is missing or fails.
PATH=/nowhere "$marbler" render "${quick[@]}" -o bad/a.mp4 >said 2>&1 && fail 'no ffmpeg was needed'
has said 'need the ffmpeg program'
real=$(command -v ffmpeg)
mkdir bin
# with_ffmpeg SCRIPT COMMAND...
with_ffmpeg() {
    printf '#!/bin/bash\n%s\n' "$1" >bin/ffmpeg
    chmod +x bin/ffmpeg
    PATH=$PWD/bin:$PATH "${@:2}"
}
printf '#!/bin/bash\ntrap "" CHLD\nexec %q "$@"\n' "$marbler" >ignoring_children
chmod +x ignoring_children
for program in "$marbler" ./ignoring_children; do
    while IFS='|' read -r script message; do
        marbler=$program with_ffmpeg "$script" expect 1 "$message" render "${clear[@]}" -o bad/a.mp4
    done <<END
echo out of tape >&2; exit 3|ffmpeg failed: out of tape
cat >/dev/null; echo out of tape >&2; exit 3|ffmpeg failed: out of tape
cat >/dev/null|gave no reason
$real "\$@"; exit 1|gave no reason
$real "\$@"; kill -KILL \$\$|ffmpeg failed
END
    marbler=$program expect 0 Saved render "${clear[@]}" -o good.mp4
done
for kind in mp4 webm mov gif apng webp json; do
    (ulimit -f 2 && expect 1 'cannot write' render "${quick[@]}" --frames 0-30 -q -o "bad/a.$kind")
done
[ -z "$(ls -A bad)" ] || fail "left behind: $(ls -A bad)"

# OpenMP's binding of threads does not reach ffmpeg.
OMP_PROC_BIND=true with_ffmpeg "grep Cpus_allowed: /proc/self/status >cpus; exec $real \"\$@\"" \
    expect 0 Saved render "${clear[@]}" -o bound.mp4
has cpus "$(grep Cpus_allowed: /proc/self/status)"

# A frame that is replaced after `encode` has checked them all. One is too large for the pipe to hold.
large=("${quick[@]}" --size 800x600 --quality draft)
expect 0 Saved render "${large[@]}" --frames 0-2 -o 'g/#.png'
expect 0 Saved render "${large[@]}" --frames 2 --seed other -o other.png
with_ffmpeg "mv other.png g/2.png; exec $real \"\$@\"" expect 2 'is stale' encode 'g/#.png' --frames 0-2 -o mixed.mp4

# peak_for FRAMES: the most KiB that an ffmpeg has held for a GIF
peak_for() {
    rm -f peaks
    with_ffmpeg "exec time -f %M -a -o peaks $real \"\$@\"" \
        expect 0 Saved render "${quick[@]}" --size 320x240 --set camera.position=0,0,30 --frames "1-$1" -o long.gif
    sort -n peaks | tail -1
}
short=$(peak_for 10) long=$(peak_for 150)
((long - short < 150 * 320 * 240 * 4 / 1024 / 4)) || fail "a GIF's memory grew from $short to $long KiB"
