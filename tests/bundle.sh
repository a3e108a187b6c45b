#!/usr/bin/env bash
# Builds the bundle, and tries it in an empty chroot and in a container. It needs root. usage: bundle.sh MARBLER
set -euo pipefail
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"
# shellcheck source=tests/support/server.sh
source "$root/tests/support/server.sh"
# shellcheck source=tests/support/examples.sh
source "$root/tests/support/examples.sh"

run_example Bundle
same_as_program alice.png toybox --seed alice --size 128
name=$(basename dist/marbler-*.tar.gz .tar.gz)

for library in "$name"/lib/*.so*; do
    package=$(awk -v file="${library##*/}" '$1 == file {print $2}' "$name/licences/README.txt")
    [ -s "$name/licences/$package.txt" ] || fail "$library has no licence"
done
has "$name/licences/fonts-dejavu-core.txt" Bitstream

# start_with COMMAND...: as `start` does, for a whole command that serves on port 0.
start_with() {
    rm -f lines && mkfifo lines
    "$@" >lines &
    server=$!
    trap 'kill "$server" 2>/dev/null; rm -rf "$work"' EXIT
    read -r _ _ address <lines
    address=${address%/*}
}

serves_avatars() {
    get 200 '' 'alice.png?size=64'
    cp got served.png
    same_as_program served.png avatar --seed alice --size 64
    get 200 WEBP alice.webp
    get 200 '' alice.jpg
}

# The editor checks an upload by running the program again. Here the bundle is reached by a link.
ln -s "$name/marbler" link
start_with ./link serve --port 0
get 200 '"id"' upload.json --data-binary @alice.png
stop

mkdir empty && cp -r "$name" empty/bundle
mkdir -m 777 empty/files
inside=(chroot --userspec=65532:65532 empty /bundle/marbler)
"${inside[@]}" --version >said
if grep 'features:.* -' said; then fail 'the bundle lacks a feature'; fi
printf 'time,depth\n0,0.3\n1,0.9\n' | iconv -t UTF-16 >empty/files/table.csv
echo '{extends: earth, film.size: 64, volume.depth: {csv: table.csv, column: depth}}' >empty/files/scene.yaml
for kind in png jpg webp exr; do "${inside[@]}" render /files/scene.yaml --frames 9 --quiet -o "/files/a.$kind"; done
same_as_program empty/files/a.png empty/files/scene.yaml --frames 9
start_with "${inside[@]}" serve avatar --public --port 0
serves_avatars
stop

# These settings need no daemon, no overlay file system and no network of the container's own.
printf '[storage]\ndriver = "vfs"\ngraphroot = "%s"\nrunroot = "%s"\n' "$work/images" "$work/run" >storage.conf
export CONTAINERS_STORAGE_CONF=$work/storage.conf BUILDAH_ISOLATION=chroot
if ! unshare --mount true; then
    echo 'The container was not tried: buildah needs a mount namespace, and this machine gives none.' >&2
    exit
fi
run_example Container
buildah inspect --type image marbler | jq .Docker.config >config.json
holds config.json '.User == "65532:65532" and .Healthcheck.Test[0] == "CMD"'
mapfile -t service < <(jq -r '.Entrypoint[], .Cmd[]' config.json)
mapfile -t health_check < <(jq -r '.Healthcheck.Test[1:][]' config.json)
container=$(buildah from --pull-never marbler)
start_with buildah run "$container" -- "${service[@]}" --listen 127.0.0.1 --port 0
serves_avatars
health_check+=(--port "${address##*:}")
buildah run "$container" -- "${health_check[@]}"
# buildah does not pass a signal on, so this finds the server itself.
process=$(ss -Hltnp "sport = :${address##*:}" | grep -oP 'pid=\K[0-9]+')
has "/proc/$process/status" $'Uid:\t65532'
kill "$process"
wait "$server"
trap 'rm -rf "$work"' EXIT
if buildah run "$container" -- "${health_check[@]}" 2>said; then fail 'the health check passes with no server'; fi
has said 'no healthy server'
