#!/usr/bin/env bash
# `marbler bench`: what it reports, and never how fast anything is. usage: bench.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

quick=(bench "${quick[@]}" --size 48x48 --seconds 0 --repeats 3)

expect 0 'Fewest steps that reach 30 dB: ' "${quick[@]}" --iterations 2,16,64 --target-psnr 30 \
    --quality normal --reference 256 --json=steps.json --csv=steps.csv --svg steps.svg
for heading in ms/frame spread frames/s Mpx/s 'peak MiB' shade threads isa; do has said "$heading"; done
holds steps.json '[.cases[].iterations] == [2, 16, 64]'
holds steps.json '[.cases[].psnr_db] | .[0] < .[1] and .[1] < .[2] and .[0] < 30'
holds steps.json '[.cases[] | select(.fewest_for_target)] == [first(.cases[] | select(.psnr_db >= 30))]'
holds steps.json '.cases[0] | .frame_ms.median == (.frame_ms.repeats | sort[1])'
holds steps.json '.cases[0].stages_ms | .march > 0 and .png > 0 and .bloom == 0 and .light == 0'
[ "$(awk -F, '{print NF}' steps.csv | uniq -c | awk '{print $1}')" = 4 ] || fail 'a ragged CSV'
[ "$(grep -c '<circle' steps.svg)" = 6 ] || fail 'expected three points in each of two panels'

holds steps.json 'all(.cases[]; .cpu_ms > 0)'

# A plot has both qualities, and marks the count that each needs. Its lines run from left to right.
"$marbler" "${quick[@]}" --iterations 64,2,16 --target-psnr 30 --reference 256 --svg both.svg --json >both.json
holds both.json '[.cases[].quality] == ["normal", "normal", "normal", "exact", "exact", "exact"]'
has both.svg "normal: 30 dB from a count of $(jq '.cases[0].fewest_iterations' both.json)<"
has both.svg "exact: 30 dB from a count of $(jq '.cases[3].fewest_iterations' both.json)<"
[ "$(grep -c "points='64.0,[0-9.]* 439.6,[0-9.]* 690.0," both.svg)" = 4 ] || fail 'expected four lines over 2, 16 and 64 steps'

# The search finds a count that was not asked for, and the one before it falls short.
fewest=$(jq '.cases[0].fewest_iterations' steps.json)
"$marbler" "${quick[@]}" --iterations "$((fewest - 1))..$fewest,8..64:3" --target-psnr 30 --reference 256 --json >range.json
holds range.json '[.cases[].iterations][2:] == [8, 36, 64] and .cases[0].psnr_db < 30 and .cases[1].psnr_db >= 30'

"$marbler" "${quick[@]}" --threads 1,3 --quality draft,exact --isa baseline --json >sweep.json
holds sweep.json '[.cases[] | [.quality, .threads, .isa] | join(" ")] ==
    ["draft 1 baseline", "draft 3 baseline", "exact 1 baseline", "exact 3 baseline"]'

# A frame's PSNR is the one that diff gives.
for steps in 16:normal 256:exact; do
    expect 0 Saved render "${quick[@]:1:6}" --size 48x48 --set "volume.iterations=${steps%:*}" --quality "${steps#*:}" -o "${steps%:*}.png"
done
"$marbler" diff 16.png 256.png --json >diff.json
holds steps.json ".cases[1].frame_psnr_db - $(jq .psnr_db diff.json) | fabs < 0.01"

# A report that cannot be written whole leaves the old one.
cp steps.json kept.json
(trap '' XFSZ && ulimit -f 12 && expect 1 "kept.json': File too large" "${quick[@]}" --size 4x4 --repeats 1 --threads "$(seq -s, 8)" --quality draft,normal,exact --json=kept.json)
cmp steps.json kept.json

# A scene's name stays text.
name='=1+"<b>&".yaml'
echo 'seed: 1' >"$name"
expect 0 "$name" "${quick[@]}" "$name" "$root/scenes/lagoon.yaml" --reference 8 --csv=names.csv --svg names.svg
has names.csv "\"'=1+\"\"<b>&\"\".yaml\","
has names.svg '=1+&#34;&#60;b&#62;&#38;&#34;.yaml'

# A stored result still opens. Its times are far from any real one, either way.
# One repeat has no spread, so the verdicts do not depend on how busy the machine is.
expect 0 'faster' "${quick[@]}" --repeats 1 --iterations 8,16,24 --reference 8 --baseline "$root/tests/data/bench-1.json"
has said 'slower'
has said 'not in the baseline'
has said 'another CPU'
jq '.cases[].frame_ms.spread = 1e9' "$root/tests/data/bench-1.json" >noisy.json
expect 0 'within noise' "${quick[@]}" --iterations 8 --reference 8 --baseline noisy.json
jq '.version = 2' steps.json >newer.json
"$marbler" "${quick[@]}" --repeats 1 --set volume.iterations=8 --json >single.json
expect 0 'Its iterations differed: 8, not 9' "${quick[@]}" --repeats 1 --set volume.iterations=9 --baseline single.json
expect 2 'needs a newer Marbler' bench --baseline newer.json
expect 2 'steps.csv:1: not JSON' bench --baseline steps.csv

expect 2 "got 'many'" bench --iterations 8,many
expect 2 'only one report' bench --json --csv
expect 1 "cannot write 'gone/a.json'" bench --json=gone/a.json

# The default thread count.
OMP_NUM_THREADS=5 expect 0 'threads 5,' "${quick[@]}"
first_cpu=$(taskset -pc $$ | grep -oE '[0-9]+' | sed -n 2p)
env -u OMP_NUM_THREADS taskset -c "$first_cpu" "$marbler" "${quick[@]}" >said
has said 'threads 1,'
