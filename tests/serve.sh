#!/usr/bin/env bash
# `marbler serve` over HTTP. usage: serve.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"
# shellcheck source=tests/support/server.sh
source "$root/tests/support/server.sh"

echo 'volume: {color_b: teal}' >scene.yaml
start scene.yaml --max-seconds 1000 --max-memory 100000 # allowance.sh tests those limits
get 200 '<canvas' ''
get 200 '' catalogue.json
holds got '.served == "scene.yaml" and (.params[] | select(.key == "volume.depth").max) == 2'
get 404 '' scene.yml
get 404 '' ../scene.yaml --path-as-is
get 405 $'Allow: GET, HEAD\r' render.png -X DELETE --include
get 405 $'Allow: GET, HEAD\r' health -X POST --include
get 405 $'Allow: POST\r' upload.json --include
get 404 '' nothing -X POST
get 501 '' render.png -X BREW
get 400 'needs a Host' render.png -H Host:
get 200 ok '' --request-target "$address/health"
get 200 '' 'render.png?size=8' -X GET -d 'a body that means nothing'

get 200 '' 'render.png?seed=al+%C3%A9%26&size=64&volume.depth=0.8&frame=7'
cp got served.png
expect 0 Saved render scene.yaml "${quick[@]}" --seed 'al é&' --size 64x64 --set volume.depth=0.8 --frames 7 -o own.png
expect 0 identical diff served.png own.png
if has_feature webp && has_feature jpeg; then
    for kind in jpg webp; do
        get 200 '' "render.$kind?size=64&lossy=70"
        expect 0 Saved render scene.yaml "${quick[@]}" --size 64 --frames 0 --lossy 70 -o "own.$kind"
        expect 0 identical diff got "own.$kind"
    done
    get 200 'image/webp' 'render.webp?size=8' --head
fi
get 200 '' 'scene.yaml?scene=default&volume.depth=0.8'
printf 'version: 1\nvolume:\n  depth: 0.8\n' | diff - got

# A scene that leaves the server renders the frame that was asked for.
for route in scene.yaml scene.zip command.txt; do
    get 200 '' "$route?seed=al+%C3%A9%26&size=64&volume.depth=0.8&frame=7"
    case $route in
    *.yaml) expect 0 Saved render got -o marble.png ;;
    *.zip) unzip -p got marble.yaml | expect 0 Saved render /dev/stdin -o marble.png ;;
    *.txt) bash got >/dev/null ;;
    esac
    expect 0 identical diff served.png marble.png
    rm marble.png
done

# No way of spelling a path gets through, and a file does not stand in for a built-in scene.
echo 'not a scene' >jade
get 200 '' 'render.png?scene=jade&size=8'
get 400 'no built-in' 'render.png?scene=scene.yaml'
get 400 'but no file' 'render.png?maps.height=own.png'
get 400 'but no file' 'render.png?Environment.Map=%22own.png%22'
get 400 'unknown key' 'render.png?maps={height:+own.png}'
get 400 'but no file' 'render.png?volume.depth=%22csv%22:+a.csv'
for yaml in extends:+scene.yaml ease_to:+scene.yaml 'marbles:+[like:+scene.yaml]' 'marbles:+[inlay.image:+own.png]' \
    "maps.height:+$PWD/own.png" 'maps.height:+a%5Cb.png'; do
    get 400 'but no file' "render.png?yaml=$yaml"
done
get 400 'but no file' 'render.png?volume.depth={csv:+a.csv}'
get 400 'no longer has' 'render.png?maps.height=upload:1:own.png'
get 400 '' 'render.png?extends=scene.yaml'
get 400 '' 'render.png?ease_to=scene.yaml'
get 400 'but no file' 'render.png?animation.audio=own.png'
get 400 'but no file' 'render.png?volume.depth={audio:+a.wav,from:+0,to:+1}'
get 400 NUL 'render.png?seed=a%00b'

get 200 '' upload.json --data-binary @own.png
upload="maps.height=upload:$(jq -r .id got):own.png"
get 200 'height: "own.png"' "scene.yaml?$upload"
get 200 '' "render.png?size=64&$upload"
expect 0 Saved render scene.yaml "${quick[@]}" --size 64 --set maps.height=own.png -o mapped.png
expect 0 identical diff got mapped.png
expect 0 '"own.png"' info got

# Two uploads of one name, which is also a built-in map's, come back apart in an archive.
get 200 '' upload.json --data-binary @mapped.png
twins="size=64&${upload/own.png/earth}&maps.displacement=upload:$(jq -r .id got):earth"
get 200 '' "scene.zip?$twins"
unzip -q got -d unpacked
get 200 '' "render.png?$twins"
expect 0 Saved render unpacked/marble.yaml -o unpacked.png
expect 0 identical diff got unpacked.png
cmp unpacked/earth own.png
cmp unpacked/2-earth mapped.png

# The server unpacks an archive for the page, and gives it no file but the soundtrack.
get 200 '' "scene.zip?$twins"
mv got twins.zip
get 200 checksum 'upload.json?data' --data-binary @twins.zip
archive="file=upload:$(jq -r .id got):twins.zip"
get 200 '"earth", "2-earth", "marble.yaml"' "entries.json?$archive"
get 200 '' "entry.bin?$archive&item=1"
cmp got mapped.png
get 400 'no entry 3' "entry.bin?$archive&item=3"
get 400 'expected one upload' entries.json
get 400 'no ZIP file' "entries.json?file=${upload#*=}"
get 400 'no soundtrack' soundtrack.bin
get 400 'but no file' 'soundtrack.bin?animation.audio=scene.yaml'

# An export is what the command line saves, and leaves nothing behind.
get 405 '' 'export.png'
get 200 '' 'export.png?size=2100x8&animation.still=3' -X POST
expect 0 Saved render scene.yaml "${quick[@]}" --size 2100x8 --frames 3 -o wide.png
expect 0 identical diff got wide.png
get 200 '' 'export.png?size=2100x8&frame=3' -X POST
expect 0 identical diff got wide.png
get 200 '' 'export.zip?size=8&animation.duration=0.1' -X POST
unzip -q got -d sheet
holds sheet/marble.json '.frames | length == 3'
get 400 'limit of 8192' 'export.png?size=8193x1' -X POST
get 400 'limit of 1800' 'export.mp4?size=8&animation.duration=61' -X POST
[ -z "$(ls -A scratch)" ] || fail "left behind: $(ls -A scratch)"

get 403 Host '' -H 'Host: localhost.example'
get 403 Host '' -H 'Host: localhost:1@example'
get 403 Origin render.png -H 'Origin: http://localhost:1'
get 403 Origin upload.json -H 'Origin: null' -d x
get 200 '' '' -H 'Host: localhost:9' -H 'Origin: http://localhost:9'
for past in size=2049x1 volume.iterations=513 film.samples=17 'size=2048&volume.iterations=512&film.samples=2'; do
    get 400 "server's limit" "render.png?$past"
done
get 413 '64 MiB' upload.json -H 'Content-Length: 67108865' -d x

get 400 "server's limit" 'render.png?size=8&surface.scratches.count=20000&surface.scratches.length=2'
get 400 "server's limit" 'render.png?scene=glass&size=2048&bubbles.count=1000'

printf '\223NUMPY\1\0\106\0%-70s%08d' "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 2, 2), }" 0 >grid.npy
get 200 '' upload.json --data-binary @grid.npy
get 200 '' "render.png?scene=glass&size=16&smoke.grid=upload:$(jq -r .id got):grid.npy"
head -c -1 grid.npy >cut.npy
get 400 'cut short' upload.json --data-binary @cut.npy

# What is not an image takes no good upload's place.
for _ in {1..9}; do get 400 '' upload.json -d 'no image'; done
get 200 '' "render.png?size=8&$upload"

get 200 ok health -H 'Host: balancer'
get 200 'Cache-Control: public, max-age' 'render.png?scene=avatar&seed=a&size=16' --head
tag=$(grep -oP '(?<=ETag: )".*"' got)
known='render.png?scene=avatar&seed=a&size=16'
get 304 "ETag: $tag" "$known" -H "If-None-Match: $tag" --include
! grep -iE '^(Content-Length|Content-Type|Transfer-Encoding)' got || fail 'a 304 describes a body'
get 304 '' "$known" -H 'If-None-Match: "other"' -H "If-None-Match: \"more\", W/$tag"
get 200 '' "$known" -H "If-Match: \"other\", $tag"
get 412 '' "$known" -H "If-Match: W/$tag"
get 200 '' 'render.png?scene=avatar&seed=b&size=16' -H "If-None-Match: $tag"
get 200 'no-cache' 'render.png?size=16' --head
tag=$(grep -oP '(?<=ETag: )".*"' got)

# Small pictures pass a slow one, however many clients there are.
slow="$address/render.png?size=2048&quality=exact&volume.iterations=512&surface.model=glass"
curl -s --noproxy '*' -o slow0 "$slow" &
first=$!
crowd=(curl -s --noproxy '*' --parallel --parallel-immediate --parallel-max)
"${crowd[@]}" 64 --fail --fail-early -o 'small#1' "$address/render.png?size=16&seed=[1-64]" 2>said || fail 'a client was refused'

# Slow requests fill the queue. Once their clients have gone, none of them is rendered.
"${crowd[@]}" 140 -o 'slow#1' "$slow&seed=[1-140]" 2>said &
until grep -qs 'too many requests' slow*; do sleep 0.05; done
kill "$first" $!
get 200 '' 'render.png?size=600&volume.iterations=2' --retry 5
! grep -l IEND slow* || fail 'a dropped request was rendered'

echo 'volume: {dept: 1}' >scene.yaml
get 200 "scene.yaml:1: unknown key" revision.json
get 200 '"#008080"' state.json
echo 'environment: {map: typo.png}' >scene.yaml
get 200 typo.png revision.json
get 200 '' 'render.png?size=8'
expect 0 Saved bake noise2d --size 16x8 -o typo.png
get 200 '"mistake": ""' revision.json
truncate -s 50 typo.png
get 200 typo.png revision.json
echo 'volume: {color_b: navy}' >scene.yaml
get 200 '"mistake": ""' revision.json
get 200 '"#000080"' state.json
get 200 '' 'render.png?size=16&scene=handful&marbles.1.like=jade&marbles.1.surface.ior=2'
get 400 'but no file' 'render.png?size=16&marbles.0.like=scene.yaml'
get 400 'but no file' 'render.png?size=16&marbles.0.maps.height=typo.png'
get 400 'limit of 250' 'render.png?size=16&scatter.count=251'
get 400 'the marbles, maps' 'render.png?size=16&scatter.count=250&animation.shutter=1'
get 200 '' 'render.png?size=16' -H "If-None-Match: $tag"
echo 'volume: {iterations: {0: 8, 100: 4000}}' >scene.yaml
get 400 "server's limit" 'render.png?size=2048&film.samples=4'
expect 1 'cannot listen' serve "${quick[@]}" --port "${address##*:}"
stop

expect 2 'needs a --token' serve --listen 0.0.0.0
expect 2 'a token is 16' serve --token short
token=0123456789abcdef
start --token $token --no-metadata
get 403 token 'render.png?size=8'
get 403 token "?token=${token%f}e"
get 200 '' "?token=$token" -c jar
get 200 '' 'render.png?size=8&seed=private' -b jar
! grep -q private got || fail 'a seed was left in'
for scheme in Bearer bearer 'BEARER  '; do get 200 '' 'render.png?size=8' -H "Authorization: $scheme $token"; done
get 403 token 'render.png?size=8' -H "Authorization: Basic $token"
stop
