#!/usr/bin/env bash
# The server refuses a request that passes its estimate of the work but really takes too much time or
# memory, and then goes on serving. usage: allowance.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"
# shellcheck source=tests/support/server.sh
source "$root/tests/support/server.sh"

quick=()
peak_mib() { awk '/^VmHWM/ {print int($2 / 1024)}' "/proc/$server/status"; }

# After a refusal, each kind of worker still draws the right picture.
is_healthy() {
    for size in 32 520; do
        get 200 '' "render.png?size=$size"
        [ -e "$size.png" ] || expect 0 Saved render avatar --size "$size" -o "$size.png"
        expect 0 identical diff got "$size.png"
    done
}

# These are minutes of work, though one step of the march makes them look cheap.
slow='scene=hundred&volume.iterations=1&camera.aperture=0.05&quality=exact&surface.dispersion=0.2'
start avatar --threads 2 --max-seconds 0.01 --max-memory 100000
get 400 'limit of 0.01 s' "render.png?$slow&size=512"
get 400 'limit of 0.01 s' "render.png?$slow&size=2048"
get 400 'limit of 2.4 s' "export.png?$slow&size=2048" -X POST
[ -z "$(ls -A scratch)" ] || fail "left behind: $(ls -A scratch)"
stop

# A sound is decoded again for each attack, so these are minutes of work too.
ffmpeg -v error -f lavfi -i anullsrc=r=8000:cl=mono -t 1200 long.flac
start avatar --threads 2 --max-seconds 3 --max-memory 100000
get 200 id 'upload.json?data' --data-binary @long.flac
followers=$(printf '{volume.depth:+{audio:+long.flac,from:+0,to:+1,attack:+0.%d}},' {101..340})
get 400 'tables and sounds' "render.png?size=8&file=upload:$(jq -r .id got):long.flac&marbles=[$followers]"
stop

# Each nebula has maps and a grid of light of its own. Together these would take over 300 MiB.
start avatar --threads 2 --max-seconds 1000 --max-memory 64
for size in 512 600; do
    get 400 'limit of 64 MiB' "render.png?scene=nebula&scatter.count=240&volume.iterations=1&size=$size"
    is_healthy
done

# This upload is under 1 MiB, and unpacks to over 500.
python3 - >bomb.png <<'END'
import struct, sys, zlib
def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
side = 16384
head = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
rows = chunk(b"IDAT", zlib.compress(bytes((side // 8 + 1) * side)))
sys.stdout.buffer.write(b"\x89PNG\r\n\x1a\n" + head + rows + chunk(b"IEND", b""))
END
get 400 '64 MiB; send a smaller' upload.json --data-binary @bomb.png
get 400 '64 MiB; send a smaller' 'upload.json?data' --data-binary @bomb.png
get 200 id upload.json --data-binary @32.png

# Each marble keeps keyframes of its own. From one small table, these would take over 500 MiB.
seq 0 50000 | sed 's/$/,0.5/; 1i time,level' >long.csv
get 200 id 'upload.json?data' --data-binary @long.csv
table="size=8&file=upload:$(jq -r .id got):long.csv"
follower='{volume.depth:+{csv:+long.csv}}'
get 200 '' "render.png?$table&marbles=[$follower]"
for route in render.png state.json; do
    get 400 'tables and sounds' "$route?$table&frame=0&marbles=[$(printf "$follower,%.0s" {1..240})]"
done
# A table that the marbles share is read once.
get 200 '' "state.json?$table&frame=0&volume.depth={csv:+long.csv}&marbles=[$(printf '{},%.0s' {1..240})]"
is_healthy
[ "$(peak_mib)" -lt 250 ] || fail "the server grew to $(peak_mib) MiB"
stop
