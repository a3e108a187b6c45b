#!/usr/bin/env bash
# Sound that drives keys, and that goes into videos. usage: sound.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

quick+=(--size 16 --set animation.fps=10)

make_sound() { ffmpeg -nostdin -v error -y "$@"; }

# synthesize FILE SECONDS EXPRESSION_OF_t [FLAG...]
synthesize() { make_sound -f lavfi -i "aevalsrc='$3':s=48000:d=$2" "${@:4}" "$1"; }

# Half a second each: silence, a bass note, one at half its level, and a high note.
notes='sin(2*PI*t*if(lt(t,1.5),200,4000))*if(lt(t,0.5),0,if(between(t,1,1.5),0.2,0.4))'
synthesize 'a;b %d.wav' 2 "$notes" -ar 44100
make_sound -i 'a;b %d.wav' -ac 2 -ar 22050 a.flac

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

# A band from 0 has no lower edge, and does not drift in a long sound.
synthesize long.flac 30 '0.4*sin(2*PI*100*t)*lt(mod(t,1),0.5)'
follows 'audio: long.flac, band: [0, 300], release: 0' 294 1
follows 'audio: long.flac, band: [0, 300], release: 0' 299 0
follows 'audio: a.flac, band: [0, 300], release: 0' 19 0

# Sides of opposite phase do not cancel in a band.
synthesize opposed.wav 2 "$notes|-$notes"
follows 'audio: opposed.wav, band: [2000, 8000]' 19 1

# An offset is not loud, even at the start.
synthesize offset.wav 2 "0.3+$notes/4"
for frame_and_level in '1 0' '4 0' '9 1' '14 0.5'; do
    follows 'audio: offset.wav, release: 0' "${frame_and_level% *}" "${frame_and_level#* }"
done

# Knocks do not set the full level. A short word does, and so do a beat and a lone clap.
knock() { echo "gte(t,$1)*$2*exp(-abs(t-$1)/0.03)*sin(2*PI*120*t)"; }
synthesize knocks.wav 2 "$notes/8+$(knock 0.08 0.9)+$(knock 1.7 0.4)"
follows 'audio: knocks.wav, release: 0' 9 1
follows 'audio: knocks.wav, release: 0' 14 0.5
follows 'audio: knocks.wav, attack: 0' 1 1
synthesize stop.wav 1 'sin(2*PI*400*t)*(0.8*between(t,0.1,0.18)+0.2*between(t,0.55,0.7))' # a vowel, then a consonant
follows 'audio: stop.wav, attack: 0, release: 0' 6 0.25
synthesize beat.wav 4 'sin(2*PI*400*t)*if(lt(mod(t,0.5),0.08),0.8,0.2)'
follows 'audio: beat.wav, release: 0' 14 0.25
synthesize clap.wav 2 "0.01*(2*random(0)-1)+$(knock 0.5 0.9)"
follows 'audio: clap.wav, release: 0' 15 0

# sounds_like VIDEO LEVEL...: the root mean square of each tenth of a second, in tenths of full scale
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

# plays_as SOUND LEVEL...: all of a soundtrack that is made of it, and so its length too
plays_as() {
    expect 0 Saved render "${quick[@]}" --set "animation.audio=$1" -o "$1.mov"
    sounds_like "$1.mov" "${@:2}"
}

# Mono keeps its level whatever its label, and five equal channels do not add up past it.
synthesize word.wav 0.4 '0.2828*sin(2*PI*400*t)*between(t,0.1,0.3)' -fflags +bitexact
word=(0 2 2 0)
plays_as word.wav "${word[@]}"
make_sound -i word.wav -af 'pan=FL|c0=c0' labelled.wav
plays_as labelled.wav "${word[@]}"
make_sound -i word.wav -af 'pan=5.1|c0=c0|c1=c0|c2=c0|c4=c0|c5=c0' surround.flac
plays_as surround.flac "${word[@]}"

# Streams, whose headers are written before their lengths are known.
for kind in wav caf flac; do
    make_sound -i word.wav -f $kind - | cat >streamed.$kind
    plays_as streamed.$kind "${word[@]}"
done
for length in '\0\0\0\0' '\0\360\377\177' '\0\10\0\0'; do # none, nearly 2 GiB, and the first block's
    { printf 'RIFF%b' "$length" && head -c 40 word.wav | tail -c 32 && printf %b "$length" && tail -c +45 word.wav; } >stated.wav
    plays_as stated.wav "${word[@]}"
done

# Tags and padding.
for kind in mp3 flac opus aiff; do make_sound -i word.wav word.$kind; done
tag() { printf 'TAG%-125s' 'A title'; }
for kind in wav mp3 flac; do
    { cat word.$kind && tag; } >tagged.$kind
    { cat word.$kind && head -c 5000 /dev/zero; } >padded.$kind
    plays_as tagged.$kind "${word[@]}"
    plays_as padded.$kind "${word[@]}"
done

# Files that were joined end to end, in one format or in two.
make_sound -i word.wav -c:a alac word.m4a
make_sound -i word.wav -ar 16000 -af 'pan=stereo|c0=c0|c1=c0' other.wav
make_sound -i other.wav other.mp3
for pair in word.{wav,flac,opus,aiff,m4a} streamed.wav tagged.flac 'word.wav other.wav' 'padded.mp3 other.mp3'; do
    cat "${pair% *}" "${pair#* }" >"joined-$pair"
    plays_as "joined-$pair" "${word[@]}" "${word[@]}"
done
# MP3s of one format are one stream, in which the encoder's padding stays: 40 ms here.
cat word.mp3 word.mp3 >joined.mp3
cat padded.mp3 tagged.mp3 >joined-padded.mp3
for sound in joined.mp3 joined-padded.mp3; do plays_as $sound "${word[@]}" 0 2 2 1 0; done
for _ in {1..1001}; do cat word.flac; done >many.flac
expect 2 'past the limit of 1000' render --set animation.audio=many.flac -o none.mp4

# Gaps, and sound that starts after its video.
make_sound -i word.wav -af "asetnsamples=480,asetpts='PTS+gte(T,0.195)*0.3/TB'" -c:a pcm_s16le gap.mka
plays_as gap.mka 0 2 0 0 0 2 0
for video in late.{mkv,mov}; do
    make_sound -f lavfi -i color=s=16x16:d=0.7 -itsoffset 0.3 -i word.wav -c:a pcm_s16le "$video"
    plays_as "$video" 0 0 0 "${word[@]}"
done
follows 'audio: late.mkv, release: 0' 2 0
follows 'audio: late.mkv, release: 0' 5 1
make_sound -i word.wav -af "asetpts='PTS+gte(T,0.2)*100000/TB'" -c:a pcm_s16le endless.mka
expect 2 'past the limit of two hours' render --set animation.audio=endless.mka -o none.mp4

# Real damage is still refused: a file that is cut short, or has other bytes in its middle.
for kind in wav flac aiff aac mka mp3 ogg; do make_sound -i 'a;b %d.wav' whole.$kind; done
for kind in wav flac aiff aac mka; do
    head -c $(($(stat -c %s whole.$kind) * 3 / 4 & ~1)) whole.$kind >short.$kind
    expect 2 'cut short' render --set animation.audio=short.$kind -o none.mp4
done
for kind in flac aac mp3 ogg; do
    for filler in '\0' x; do
        cp whole.$kind holed.$kind
        head -c 700 /dev/zero | tr '\0' $filler |
            dd of=holed.$kind bs=1 seek=$(($(stat -c %s whole.$kind) * 3 / 4)) conv=notrunc status=none
        expect 2 damaged render --set animation.audio=holed.$kind -o none.mp4
    done
done
head -c $(($(stat -c %s whole.mp3) / 2)) whole.mp3 >short.mp3
expect 0 '"total": 10,' render "${quick[@]}" --set animation.audio=short.mp3 --progress json -o 'short/#.png'

expect 0 '"total": 20,' render "${quick[@]}" --set animation.audio=a.flac --progress json -o 'frames/#.png'
expect 0 '5 of 5' render "${quick[@]}" --set animation.audio=a.flac --set animation.duration=0.5 -o short.gif
expect 0 Saved encode 'frames/#.png' --frames 4-6 -o encoded.mp4
sounds_like encoded.mp4 0 2 2

head -c 20 'a;b %d.wav' >cut.wav
expect 2 "cannot read 'cut.wav'" render --set animation.audio=cut.wav -o none.mp4
expect 2 'it has no sound' render --set 'volume.depth={audio: level.png, from: 0, to: 1}' -o none.png
