#!/usr/bin/env bash
# Sound that drives keys, and that goes into videos. usage: sound.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

quick+=(--size 16 --set animation.fps=10)

# Half a second each: silence, a bass note, one at half its level, and a high note.
ffmpeg -nostdin -v error -f lavfi -i \
    "aevalsrc='sin(2*PI*t*if(lt(t,1.5),200,4000))*if(lt(t,0.5),0,if(between(t,1,1.5),0.2,0.4))':d=2" 'a;b %d.wav'
ffmpeg -nostdin -v error -i 'a;b %d.wav' -ac 2 -ar 22050 a.flac

# follows KEYS FRAME LEVEL: a background that they drive is within 0.04 of that in light
follows() {
    expect 0 Saved render "${quick[@]}" --frames "$2" --set camera.position=0,0,1000 --set background.type=color \
        --set "background.color={from: black, to: white, $1}" -o level.png
    local code
    code=$(ffmpeg -nostdin -v error -i level.png -f rawvideo - | od -An -tu1 -w1 | sed -n 1p)
    awk "BEGIN {exit ((($code / 255 + 0.055) / 1.055) ^ 2.4 - $3) ^ 2 > 0.04 ^ 2}" || fail "$1 gave $code, not $3"
}
for sound in 'a;b %d.wav' a.flac; do
    follows "audio: '$sound'" 4 0
    follows "audio: '$sound'" 9 1
    follows "audio: '$sound', release: 0" 11 0.5
done
follows 'audio: a.flac, attack: 0.3' 8 0.62
follows 'audio: a.flac, release: 0.3' 13 0.69
follows 'audio: a.flac, band: [2000, 8000]' 9 0
follows 'audio: a.flac, band: [2000, 8000]' 19 1

# sounds_like VIDEO LEVEL...: the root mean square of each tenth of a second, in halves of the loudest
sounds_like() {
    local found
    found=$(ffmpeg -nostdin -v error -i "$1" -ac 1 -ar 12000 -f s16le - | od -An -v -td2 -w2 |
        awk '{sum += $1 * $1} NR % 1200 == 0 {printf "%d ", sqrt(sum / 1200) / 32768 / 0.1 + 0.5; sum = 0}')
    [ "$found" = "${*:2} " ] || fail "$1 sounds like $found"
}
for kind in mp4 webm mov; do
    expect 0 Saved render "${quick[@]}" --set animation.audio=a.flac --frames 4,5,10-11,25 -o "part.$kind"
    sounds_like "part.$kind" 0 2 1 1 0
done

expect 0 '"total": 20,' render "${quick[@]}" --set animation.audio=a.flac --progress json -o 'frames/#.png'
expect 0 '5 of 5' render "${quick[@]}" --set animation.audio=a.flac --set animation.duration=0.5 -o short.gif
expect 0 Saved encode 'frames/#.png' --frames 4-6 -o encoded.mp4
sounds_like encoded.mp4 0 2 2

head -c 20 'a;b %d.wav' >cut.wav
expect 2 "cannot read 'cut.wav'" render --set animation.audio=cut.wav -o none.mp4
expect 2 'it has no sound' render --set 'volume.depth={audio: level.png, from: 0, to: 1}' -o none.png
