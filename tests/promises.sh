#!/usr/bin/env bash
# What earlier releases stored and offered still works. usage: promises.sh MARBLER LIBRARY
# Add to the files in tests/data/; never take from them.
set -euo pipefail
library=$(realpath "$2")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"

# The margin is for a different choice of grid, which is within 48 dB of exact either way.
for folder in "$root"/tests/data/format-*; do
    cp -r "$folder" .
    folder=$(basename "$folder")
    for scene in "$folder"/*.yaml; do
        expect 0 Saved render "$scene" --frames 9 -o fresh.png
        expect 0 '' diff fresh.png "${scene%.yaml}.png" --threshold 48
        "$marbler" info "${scene%.yaml}.png" >embedded.yaml
        expect 0 Saved render embedded.yaml -o again.png
        expect 0 identical diff fresh.png again.png
    done
    # What these were rendered from would now give another picture, but the frames keep theirs.
    for frame in "$folder"/frames/*.png; do
        "$marbler" info "$frame" >embedded.yaml
        expect 0 Saved render embedded.yaml -o again.png
        expect 0 '' diff again.png "$frame" --threshold 48
    done
    # Users also kept what `marbler info` printed.
    for listing in "$folder"/frames/*.yaml; do
        expect 0 Saved render "$listing" -o again.png
        expect 0 '' diff again.png "${listing%.yaml}.png" --threshold 48
    done
done

{
    nm -D --defined-only "$library" | awk '$2 == "T" || $3 !~ /^_/ {print "symbol", $3}'
    for command in $("$marbler" --help | awk '/^  [a-z]/ {print $1}'); do
        "$marbler" "$command" --help | sed '/^examples/,$d' | grep -oE -- '--[a-z][a-z-]*' | sed "s/^/flag $command /" || true
        echo "command $command"
    done
    "$marbler" params | awk '/^[a-z]/ {print "key", $0}'
    "$marbler" scenes | awk '{print "scene", $1}'
} | LC_ALL=C sort -u >interface.txt
diff "$root/tests/data/interface.txt" interface.txt || fail 'a line with < is a break; add those with > to the list'

# The program takes each flag that its help lists.
while read -r _ command flag; do
    [ "$command" != bake ] || continue
    "$marbler" "$command" --help "$flag" 1 >said 2>&1 || fail "$command $flag: $(cat said)"
done < <(grep '^flag' interface.txt)
