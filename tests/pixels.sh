#!/usr/bin/env bash
# Ties the renderer's revision to what it draws. The revision is a digest of src/pixel-hashes.txt, and
# this test fails unless that file holds the hashes of the pictures below. So a change to their
# pixels cannot pass without a new revision. usage: pixels.sh MARBLER [--print]
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

# One picture on each line, as arguments of `marbler render`.
pictures() {
    local scene quality pass
    for scene in $("$marbler" scenes | cut -d ' ' -f 1); do
        # With 16 bits, a change shows even if it is too small to move an 8-bit code at this size.
        echo "$scene --size 48x36 --frames 17 --set film.bit_depth=16"
    done
    for scene in default nebula cats-eye potion handful; do
        for quality in draft exact; do echo "$scene --size 32x24 --frames 5 --quality $quality"; done
    done
    for scene in lantern handful; do
        for pass in reflection interior floor glow background mask depth normal volume; do
            echo "$scene --size 32x24 --frames 5 --pass $pass"
        done
    done
    # Spokes and the lattice are used only in larger pictures.
    for scene in default nebula cats-eye; do
        for quality in draft normal; do echo "$scene --size 320x256 --frames 5 --quality $quality"; done
    done
    # The coarse look and some other shortcuts need 700 rows.
    for scene in ink bubbles handful; do echo "$scene --size 160x704 --frames 5 --set camera.fov_fit=0"; done
    cat <<'END'
default --size 27x48 --frames 5
avatar --size 32 --frames 0 --seed someone@example.com
toybox --size 32 --frames 0 --seed 1
toybox --size 32 --frames 0 --seed 2
toybox --size 32 --frames 0 --seed 3
lantern --size 32 --frames 5 --set background.type=transparent
roll --size 32x24 --frames 5 --set animation.shutter=0.5
click --size 32 --frames 110 --set animation.loop=true
ease.yaml --size 32 --frames 9
format-1/classic.yaml --size 32 --frames 9
format-1/glass.yaml --size 32 --frames 9
END
}

# Without metadata, a PNG of Marbler's holds its pixels and nothing else that can vary.
hashes() {
    local arguments hash
    cp -r "$root/tests/data/format-1" .
    echo '{volume.depth: 1, film.exposure: 2}' >end.yaml
    echo 'ease_to: end.yaml' >ease.yaml
    pictures | while read -ra arguments; do
        hash=$("$marbler" render "${arguments[@]}" --no-metadata --quiet -o - 2>said | sha256sum) ||
            fail "${arguments[*]}: $(cat said)"
        echo "${hash:0:16} ${arguments[*]}"
    done
}

hashes >drawn.txt
if [ "${2:-}" = --print ]; then
    cat drawn.txt
    exit
fi
diff "$root/src/pixel-hashes.txt" drawn.txt || fail 'pixels have changed; if that is meant, run scripts/update-pixel-hashes'
revision=$(sha256sum <drawn.txt | cut -c 1-12)
expect 0 "renderer revision: $revision" --version

# A frame carries the revision, and one of another revision is neither kept nor mixed with these.
job=(render format-1/classic.yaml --size 16 --frames 0-1 -o 'frames/#.png' --resume)
expect 0 Saved "${job[@]}"
has frames/0.png "# Revision $revision"
expect 0 Kept "${job[@]}"
python3 - frames/0.png "$revision" <<'END'
import sys, zlib
png = bytearray(open(sys.argv[1], "rb").read().replace(sys.argv[2].encode(), b"0" * 12))
start = png.index(b"iTXt")
end = start + 4 + int.from_bytes(png[start - 4:start], "big")
png[end:end + 4] = zlib.crc32(png[start:end]).to_bytes(4, "big")
open(sys.argv[1], "wb").write(png)
END
expect 0 '# Frame 0' info frames/0.png
expect 2 'is stale' encode 'frames/#.png' --frames 0-1 -o sheet.json
expect 0 "Saved: 'frames/0.png'" "${job[@]}"
has said "Kept: 'frames/1.png'"
expect 0 Saved encode 'frames/#.png' --frames 0-1 -o sheet.json
