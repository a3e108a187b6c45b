#!/usr/bin/env bash
# Input past a limit is refused within 300 MiB and 5 s of CPU. usage: limits.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

head -c 1100000 /dev/zero | tr '\0' '#' >long.yaml
{ printf 'seed: ' && head -c 500000 /dev/zero | tr '\0' '['; } >deep.yaml
echo 'volume: &a {stops: &b [*b, *b], depth: *a}' >cycle.yaml
for i in {1..14}; do echo "    - &a$i [$(printf "*a$((i - 1)), %.0s" {1..9})]"; done |
    sed '1i volume:\n  stops:\n    - &a0 [1]' >laughs.yaml
{ echo 'volume: {depth: {' && seq -f '%g: 1,' 9000 && echo '}}'; } >keys.yaml
printf '#?RADIANCE\n\n-Y 20000 +X 20000\n' >wide.hdr
truncate -s 20G wide.hdr

export OMP_NUM_THREADS=2
ulimit -v 307200 -t 5

expect 2 'at most 1 MiB' render long.yaml
expect 2 'at most 1 MiB' render /dev/zero
expect 2 'past 16 levels' render deep.yaml
expect 2 'volume.stops: expected' render cycle.yaml
expect 2 'volume.stops: expected' render laughs.yaml
expect 2 'at most 8000 keyframes' render keys.yaml
expect 2 'limit of 16 MiB' render --set 'volume.depth={csv: /dev/zero}'
expect 2 '268 megapixels' render --set maps.height=wide.hdr
expect 2 '268 megapixels' diff wide.hdr wide.hdr
expect 2 'from 1 to 16384' render --size 16385x1
expect 2 '16384' bake noise2d --size 1x16385 -o a.png
expect 2 'from 1 to 4096' render --set volume.iterations=4097
expect 2 'from 0 to 1024' render --threads 1025
expect 2 'at most a million' render --size 8 --frames 0-99999999
expect 2 'at most a million' render --size 8 --set animation.duration=86400
expect 1 'out of memory' render --size 8 --set maps.displacement.width=16384
[ -z "$(find . -name '*.png')" ] || fail 'a refused run saved a frame'
